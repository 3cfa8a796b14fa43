#include "formats/pedestrian/crowd/study.hpp"

#include <scenario/evacuation/metrics.hpp>

#include "formats/pedestrian/crowd/results.hpp"
#include "formats/report/study/estimates.hpp"

namespace scenario::crowd {

CrowdStudy::CrowdStudy() {
    tool = "crowdsim";
    metrics.assign(crowd_metric_names.begin(), crowd_metric_names.end());
    first_metrics = 9;
    times_to_reach.assign(evacuation::share_times.begin(), evacuation::share_times.end());
    tables.push_back({"counts", {count_names.begin(), count_names.end()}});
}

void CrowdStudy::add_town_metrics() {
    m_is_town = true;
    metrics.insert(metrics.end(), evacuation::metric_names.begin(),
                   evacuation::metric_names.begin() + evacuation::metric("delay"));
}

void CrowdStudy::write_record(std::ostream& out, std::string_view form, const study::Record& record) const {
    if (form == "arrivals") {
        out << (record.replication == 1 ? arrivals_header : "") << record.text;
    }
}

void CrowdStudy::write_summary(std::ostream& out, std::string_view form, const study::Summary& summary) const {
    if (form != "report") {
        return;
    }
    Json report{{"format-version", 1}, {"replications", replications}, {"seed", seed}};
    study::add_metrics(report, *this, summary);
    const study::Breakdown& lines = tables.front();
    for (std::size_t line = 0; line < lines.rows.size(); ++line) {
        for (std::size_t column = 0; column < lines.columns.size(); ++column) {
            report["counts"][lines.rows[line]][lines.columns[column]] =
                study::estimate_json(summary.cell(0, line, column));
        }
    }
    report["inputs"] = inputs;
    report["assumed"] = assumed;
    write_json(out, report);
}

Json CrowdStudy::store() const {
    return {{"people", m_is_town ? "town" : "table"}, {"header", arrivals_header}};
}

void CrowdStudy::restore(const Json& facts) {
    if (member(facts, "people") == "town") {
        add_town_metrics();
    }
    arrivals_header = member(facts, "header", "replication,id,time\n").get<std::string>();
}

}  // namespace scenario::crowd
