#pragma once

#include <scenario/schedule.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Times as users type them, and as pages name them. `first_day` is Schedule::first_day.

namespace scenario::airport {

/// `7:00`, `31:00` for the second day, `-1:00` for the evening before, or a date and a time. Throws Error otherwise.
[[nodiscard]] Minutes parse_moment(std::string_view text, std::optional<std::int32_t> first_day);

/// `28 Jul`, or `day 1` without dates, where the evening before is on `day 0`.
[[nodiscard]] std::string day_text(std::optional<std::int32_t> first_day, Minutes time);
/// From `0:00` to `23:59`.
[[nodiscard]] std::string time_of_day_text(Minutes time);
/// `28 Jul 7:00`.
[[nodiscard]] std::string day_and_time(std::optional<std::int32_t> first_day, Minutes time);
/// `28 Jul 7:00 to 9:00`. An end that is not finite is left out: `from 28 Jul 7:00`.
[[nodiscard]] std::string period_text(std::optional<std::int32_t> first_day, Period period);
/// The time above its day, for page::Axis.
[[nodiscard]] std::string tick_text(std::optional<std::int32_t> first_day, Minutes time);

/// Where and when a page is about.
struct Occasion {
    Occasion() = default;
    explicit Occasion(const Schedule& schedule);

    /// Such as "SFO, 28 to 29 July 2025". Without an airport it names the field among `inputs`, and without dates the
    /// schedule.
    [[nodiscard]] std::string title(const std::vector<std::string>& inputs, const std::string& schedule,
                                    Period period) const;

    std::string airport;  ///< Empty unless most flights arrive there or leave from there.
    std::optional<std::int32_t> first_day;
    Period flights;  ///< From the first scheduled time to the last.
};

}  // namespace scenario::airport
