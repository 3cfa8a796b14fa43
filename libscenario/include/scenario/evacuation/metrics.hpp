#pragma once

#include <scenario/evacuation/outcomes.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace scenario::evacuation {

/// The outcomes follow `people` in their own order. The last is the queue model's alone.
inline constexpr std::array<std::string_view, 15> metric_names{
    "people", "safe", "stayed", "cut_off",      "no_room",   "cannot_walk",        "caught", "turned_away",
    "t50",    "t90",  "t100",   "last_arrival", "mean_time", "shelters_destroyed", "delay"};

/// The metrics that are absent if that share of the people is never safe.
inline constexpr std::array<std::string_view, 3> share_times{"t50", "t90", "t100"};

/// The position of a metric in `metric_names`.
[[nodiscard]] consteval std::size_t metric(std::string_view name) {
    std::size_t index = 0;
    while (metric_names.at(index) != name) {
        ++index;
    }
    return index;
}

/// When a group of people reach shelter.
class SafeTimes {
public:
    void add(const Arrival& arrival);

    [[nodiscard]] std::size_t people() const { return m_people; }
    [[nodiscard]] const std::vector<double>& times() const { return m_times; }
    /// When this share are safe, of those who set off and are not cut off. Absent if they never are.
    [[nodiscard]] std::optional<double> time_of(std::size_t percent);

private:
    std::size_t m_people{};
    std::size_t m_set_off{};
    std::vector<double> m_times;
};

/// In the order of `metric_names`.
[[nodiscard]] std::vector<std::optional<double>> metrics_of(const Result& result);

}  // namespace scenario::evacuation
