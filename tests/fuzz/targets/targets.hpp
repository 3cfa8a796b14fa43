#pragma once

#include <scenario/formats/source.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace scenario::fuzz {

/// One parser, with a little of what the tools do with its result.
struct Target {
    std::string_view name;  ///< Also the name of its folder in tests/fuzz/inputs.
    void (*read)(const Source& input);

    /// The message of the Error that refuses the input, or nothing if it is taken. Any other end is a finding.
    [[nodiscard]] std::optional<std::string> refusal(const Source& input) const;
};

[[nodiscard]] std::span<const Target> targets();

}  // namespace scenario::fuzz
