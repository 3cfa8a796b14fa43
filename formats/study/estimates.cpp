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

Json stored_json(const std::map<std::string, std::string>& texts, const std::string& key) {
    return try_parse_json(texts.contains(key) ? texts.at(key) : "").value_or(Json{});
}

Output table_or_report(std::string_view format, std::string_view header,
                       void (*write_report)(std::ostream&, const Study&, const Summary&)) {
    Output output;
    output.each = [=](std::ostream& out, const Study& study, const Record& record) {
        if (study.format == format) {
            out << (record.replication == 1 ? header : "") << record.text;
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
