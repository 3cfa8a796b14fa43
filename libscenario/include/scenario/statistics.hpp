#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace scenario {

struct Interval {
    double low{};
    double high{};
};

/// Independent observations of one figure, such as a metric on each of several days.
class Sample {
public:
    enum class Kind : std::uint8_t {
        any,     ///< Such as the difference between two runs.
        amount,  ///< Such as a count. It is taken never to be negative, unless an observation is.
    };

    Sample() = default;
    /// range90() is of the first `kept` observations, which bounds the memory.
    explicit Sample(Kind kind, std::uint32_t kept = usually_kept) : m_kept{kept}, m_kind{kind} {}

    void add(double value);

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] std::optional<double> mean() const;
    /// Student's 95% interval for the mean. That of an amount starts at 0 or above, and reaches higher if the amount is
    /// mostly 0. Absent for fewer than two observations.
    [[nodiscard]] std::optional<Interval> ci95() const;
    /// The 5th and the 95th percentile, interpolated linearly. Absent for fewer than two observations.
    [[nodiscard]] std::optional<Interval> range90() const;

private:
    static constexpr std::uint32_t usually_kept = 1'000'000;

    std::size_t m_size{};
    std::size_t m_zeros{};
    double m_mean{};
    double m_squared_deviations{};
    double m_largest{};
    std::vector<double> m_values;
    std::uint32_t m_kept{usually_kept};
    Kind m_kind{};
};

}  // namespace scenario
