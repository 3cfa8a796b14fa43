#include "formats/airport/report.hpp"

#include "formats/text/json.hpp"

namespace scenario {
namespace {

Json estimate_json(const Sample& sample) {
    const auto interval = sample.ci95();
    return {{"mean", sample.mean() ? Json(*sample.mean()) : Json{}},
            {"ci95", interval ? Json::array({interval->low, interval->high}) : Json{}}};
}

Json estimates_json(const MetricSamples& samples) {
    Json estimates;
    for (std::size_t metric = 0; metric < metric_names.size(); ++metric) {
        estimates[std::string{metric_names[metric]}] = estimate_json(samples[static_cast<Metric>(metric)]);
    }
    return estimates;
}

}  // namespace

void write_study_report(std::ostream& out, const Study& study, const StudySummary& summary) {
    Json report{{"format-version", study_format_version},
                {"model", study.model},
                {"policy", study.policy},
                {"seed", study.seed},
                {"replications", study.replications},
                {"flights", study.flights},
                {"agent_steps", summary.agent_steps},
                {"metrics", estimates_json(summary.metrics)}};
    if (study.compared) {
        report["difference"] = estimates_json(summary.difference);
    }
    Json gates = Json::array();
    for (std::size_t gate = 0; gate < study.gates.size(); ++gate) {
        Json& figures = gates.push_back(Json{{"gate", study.gates[gate]}});
        for (std::size_t column = 0; column < gate_columns.size(); ++column) {
            figures[std::string{gate_columns[column].name}] = estimate_json(summary.gates[gate][column]);
        }
    }
    report["gates"] = std::move(gates);
    write_json(out, report);
}

std::string score_line(const MetricSamples& metrics, std::size_t violations) {
    Json line = estimates_json(metrics);
    line["violations"] = violations;
    line["format-version"] = study_format_version;
    return json_text(line);
}

}  // namespace scenario
