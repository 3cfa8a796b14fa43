#include <scenario/statistics.hpp>

#include <boost/math/distributions/gamma.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace scenario {
namespace {

// `long double` differs between processors.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// The upper end of Fay and Feuer's (1997) gamma interval for a rare event. It allows for one more event, which would
/// add `step` to the mean.
double rare_event_bound(double mean, double variance_of_mean, double step) {
    const double scale = (variance_of_mean + step * step) / (mean + step);
    if (!std::isnormal(scale)) {
        return mean;
    }
    return quantile(boost::math::gamma_distribution<double, InDoubles>{(mean + step) / scale, scale}, 0.975);
}

}  // namespace

void Sample::add(double value) {
    // Welford's update, which keeps a constant figure exact.
    const double deviation = value - m_mean;
    m_mean += deviation / static_cast<double>(++m_size);
    m_squared_deviations += deviation * (value - m_mean);
    m_zeros += value == 0 ? 1 : 0;
    m_largest = std::max(m_largest, value);
    m_kind = value < 0 ? Kind::any : m_kind;
    if (m_values.size() < m_kept) {
        m_values.push_back(value);
    }
}

std::optional<double> Sample::mean() const {
    return m_size > 0 ? std::optional{m_mean} : std::nullopt;
}

std::optional<Interval> Sample::ci95() const {
    if (m_size < 2) {
        return std::nullopt;
    }
    const auto size = static_cast<double>(m_size);
    const double t = quantile(boost::math::students_t_distribution<double, InDoubles>{size - 1}, 0.975);
    const double variance_of_mean = m_squared_deviations / (size - 1) / size;
    const double half_width = t * std::sqrt(variance_of_mean);
    Interval interval{m_mean - half_width, m_mean + half_width};
    if (m_kind == Kind::amount) {
        interval.low = std::max(interval.low, 0.0);
        if (2 * m_zeros > m_size) {
            const double one_more = m_zeros < m_size ? m_largest : 1;
            interval.high = std::max(interval.high, rare_event_bound(m_mean, variance_of_mean, one_more / size));
        }
    }
    return interval;
}

std::optional<Interval> Sample::range90() const {
    if (m_values.size() < 2) {
        return std::nullopt;
    }
    std::vector<double> sorted = m_values;
    std::ranges::sort(sorted);
    const auto percentile = [&](std::size_t percent) {
        const std::size_t hundredths = (sorted.size() - 1) * percent;
        const double below = sorted[hundredths / 100];
        return below + (sorted[hundredths / 100 + 1] - below) * static_cast<double>(hundredths % 100) / 100;
    };
    return Interval{percentile(5), percentile(95)};
}

}  // namespace scenario
