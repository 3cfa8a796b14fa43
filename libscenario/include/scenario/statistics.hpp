#pragma once

#include <cstddef>
#include <optional>

namespace scenario {

struct Interval {
    double low{};
    double high{};
};

/// Independent observations of one figure, such as a metric on each of several days.
class Sample {
public:
    void add(double value);

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] std::optional<double> mean() const;
    /// Student's 95% interval for the mean. Absent for fewer than two observations.
    [[nodiscard]] std::optional<Interval> ci95() const;

private:
    std::size_t m_size{};
    double m_mean{};
    double m_squared_deviations{};
};

}  // namespace scenario
