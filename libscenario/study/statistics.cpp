#include <scenario/statistics.hpp>

#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace scenario {

void Sample::add(double value) {
    // Welford's update, which keeps a constant figure exact.
    const double deviation = value - m_mean;
    m_mean += deviation / static_cast<double>(++m_size);
    m_squared_deviations += deviation * (value - m_mean);
}

std::optional<double> Sample::mean() const {
    return m_size > 0 ? std::optional{m_mean} : std::nullopt;
}

std::optional<Interval> Sample::ci95() const {
    if (m_size < 2) {
        return std::nullopt;
    }
    // `long double` differs between processors.
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const auto size = static_cast<double>(m_size);
    const double t = quantile(boost::math::students_t_distribution<double, InDoubles>{size - 1}, 0.975);
    const double half_width = t * std::sqrt(m_squared_deviations / (size - 1) / size);
    return Interval{m_mean - half_width, m_mean + half_width};
}

}  // namespace scenario
