#include "formats/airport/day/report.hpp"

#include <algorithm>

#include "formats/airport/day/queues.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/report/study/estimates.hpp"

namespace scenario::airport {

void write_study_report(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    Json report{{"format-version", study_format_version},
                {"model", study.settings.at("model")},
                {"policy", study.settings.at("policy")},
                {"seed", study.seed},
                {"replications", study.replications},
                {"flights", parse_integer(study.settings.at("flights")).value_or(0)},
                {"agent_steps", static_cast<std::uint64_t>(std::min(summary.total(steps_table, 0), 0x1p63))},
                {"metrics", study::metrics_json(study, summary.metrics)}};
    if (study.compared) {
        report["difference"] = study::metrics_json(study, summary.difference);
    }
    const std::vector<std::string>& names = study.tables[gates_table].rows;
    Json gates = Json::array();
    for (std::size_t gate = 0; gate < names.size(); ++gate) {
        Json& figures = gates.emplace_back(Json{{"gate", names[gate]}});
        for (std::size_t column = 0; column < gate_columns.size(); ++column) {
            figures[std::string{gate_columns[column].name}] =
                study::estimate_json(summary.cell(gates_table, gate, column));
        }
    }
    report["gates"] = std::move(gates);
    if (!study.tables[checkpoints_table].rows.empty()) {
        report["checkpoints"] = checkpoints_json(study, summary);
    }
    if (const Json sizing = study::stored_json(study.labels, "sizing"); !sizing.is_null()) {
        report["sizing"] = sizing;
    }
    report["inputs"] = study::stored_json(study.labels, "files");
    report["assumed"] = study::stored_json(study.labels, "assumed");
    write_json(out, report);
}

std::string score_line(const study::Study& study, const study::Summary& summary, std::size_t violations) {
    Json line = study::metrics_json(study, summary.metrics);
    line["violations"] = violations;
    line["format-version"] = study_format_version;
    return json_text(line);
}

}  // namespace scenario::airport
