#include "formats/study/estimates.hpp"

namespace scenario::study {

Json estimate_json(const Sample& sample) {
    const auto mean = sample.mean();
    const auto interval = sample.ci95();
    return {{"mean", mean ? Json(*mean) : Json{}},
            {"ci95", interval ? Json::array({interval->low, interval->high}) : Json{}}};
}

Json metrics_json(const Study& study, const std::vector<Sample>& samples) {
    Json estimates = Json::object();
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        estimates[study.metrics[metric]] = estimate_json(samples[metric]);
    }
    return estimates;
}

}  // namespace scenario::study
