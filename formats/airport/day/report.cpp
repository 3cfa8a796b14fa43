#include "formats/airport/day/report.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/airport/day/queues.hpp"
#include "formats/report/study/estimates.hpp"

namespace scenario::airport {

void write_study_report(std::ostream& out, const GateStudy& study, const study::Summary& summary) {
    Json report{{"format-version", study_format_version},
                {"model", to_string(study.model)},
                {"policy", study.policy},
                {"seed", study.seed},
                {"replications", study.replications},
                {"flights", study.flights},
                {"agent_steps", static_cast<std::uint64_t>(std::min(summary.total(steps_table, 0), 0x1p63))}};
    if (study.growth != 1) {
        report["growth"] = study.growth;
    }
    for (const auto& [key, time] : {std::pair{"from", study.period.start}, std::pair{"to", study.period.end}}) {
        if (std::isfinite(time)) {
            report[key] = time;
        }
    }
    study::add_metrics(report, study, summary);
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
    if (study.sizing) {
        report["sizing"] = sizing_json(*study.sizing);
    }
    report["inputs"] = study.input_names();
    report["assumed"] = study.assumed;
    write_json(out, report);
}

std::string score_line(const study::Study& study, const study::Summary& summary, std::size_t violations) {
    Json line = study::metrics_json(study, study::estimates_of(study, summary.metrics));
    line["violations"] = violations;
    line["format-version"] = study_format_version;
    return json_text(line);
}

}  // namespace scenario::airport
