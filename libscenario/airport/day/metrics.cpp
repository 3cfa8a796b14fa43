#include <scenario/airport.hpp>

namespace scenario {

Metrics operator-(const Metrics& plan, const Metrics& other) {
    Metrics difference;
    for (std::size_t metric = 0; metric < metric_names.size(); ++metric) {
        if (plan.values[metric] && other.values[metric]) {
            difference.values[metric] = *plan.values[metric] - *other.values[metric];
        }
    }
    return difference;
}

void MetricSamples::add(const Metrics& day) {
    for (std::size_t metric = 0; metric < metric_names.size(); ++metric) {
        if (day.values[metric]) {
            m_samples[metric].add(*day.values[metric]);
        }
    }
}

}  // namespace scenario
