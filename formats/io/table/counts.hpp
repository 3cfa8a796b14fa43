#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace scenario {

/// A whole number as a published list writes it, such as `60`, `1,200`, `60.0`, `ca. 60 Personen` or `約60人`.
struct WrittenCount {
    std::uint32_t number{};
    std::string unit;  ///< The words after the number.

    [[nodiscard]] bool is_of_people() const;
};

/// Absent for a number over 999,999, a date, a telephone number, or a code with zeros in front.
[[nodiscard]] std::optional<WrittenCount> parse_count(std::string_view cell);

}  // namespace scenario
