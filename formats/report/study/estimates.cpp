#include "formats/report/study/estimates.hpp"

#include <algorithm>

namespace scenario::study {
namespace {

Json interval_json(const std::optional<Interval>& interval) {
    return interval ? Json::array({interval->low, interval->high}) : Json{};
}

}  // namespace

Json estimate_json(const Sample& sample) {
    return {
        {"mean", sample.mean()}, {"ci95", interval_json(sample.ci95())}, {"range90", interval_json(sample.range90())}};
}

Json metrics_json(const Study& study, const std::vector<Sample>& samples) {
    Json estimates = Json::object();
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        const Sample& sample = samples[metric];
        Json& estimate = estimates[study.metrics[metric]] = estimate_json(sample);
        if (std::ranges::count(study.times_to_reach, study.metrics[metric]) > 0) {
            estimate = sample.size() < study.replications ? estimate_json({}) : estimate;
            estimate["reached"] = static_cast<double>(sample.size()) / static_cast<double>(study.replications);
        }
    }
    return estimates;
}

Json stored_json(const std::map<std::string, std::string>& texts, const std::string& key) {
    return try_parse_json(texts.contains(key) ? texts.at(key) : "").value_or(Json{});
}

Output table_or_report(std::string_view format, std::string_view header,
                       void (*write_report)(std::ostream&, const Study&, const Summary&)) {
    Output output;
    output.each = [=](std::ostream& out, const Study& study, const Record& record) {
        if (study.format == format) {
            const std::string_view own =
                study.settings.contains("header") ? std::string_view{study.settings.at("header")} : header;
            out << (record.replication == 1 ? own : "") << record.text;
        }
    };
    output.end = [=](std::ostream& out, const Study& study, const Summary& summary) {
        if (study.format == "report") {
            write_report(out, study, summary);
        }
    };
    return output;
}

}  // namespace scenario::study
