#include "formats/pedestrian/crowd/study.hpp"

#include <scenario/evacuation/metrics.hpp>

#include <array>
#include <optional>
#include <span>

#include "formats/report/study/estimates.hpp"

namespace scenario::crowd {
namespace {

constexpr std::array crowd_metrics{"agents", "arrived", "unreachable", "stuck", "unfinished", "end_time"};
constexpr std::array travel_metrics{"mean", "median", "max"};
constexpr auto town_metrics = std::span{evacuation::metric_names}.first<evacuation::metric("delay")>();
constexpr std::array count_columns{"people", "forward", "backward", "first", "last", "flow", "flow_per_metre"};

template <typename Keys>
void add_figures(const Json& object, const Keys& keys, study::Figures& figures) {
    for (const std::string_view key : keys) {
        const Json* value = find_member(object, key);
        figures.push_back(value != nullptr && value->is_number() ? std::optional{value->get<double>()} : std::nullopt);
    }
}

void write_study_report(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    Json report{{"format-version", 1}, {"replications", study.replications}, {"seed", study.seed}};
    const bool is_town = study.settings.contains("people") && study.settings.at("people") == "town";
    const Json estimates = study::metrics_json(study, summary.metrics);
    for (std::size_t metric = 0; metric < study.metrics.size() - (is_town ? 0 : town_metrics.size()); ++metric) {
        report["metrics"][study.metrics[metric]] = estimates.at(study.metrics[metric]);
    }
    const study::Breakdown& lines = study.tables.front();
    for (std::size_t line = 0; line < lines.rows.size(); ++line) {
        for (std::size_t column = 0; column < lines.columns.size(); ++column) {
            report["counts"][lines.rows[line]][lines.columns[column]] =
                study::estimate_json(summary.cell(0, line, column));
        }
    }
    for (const char* key : {"inputs", "assumed"}) {
        report[key] = study::stored_json(study.labels, key);
    }
    write_json(out, report);
}

}  // namespace

study::Study blank_crowd_study() {
    study::Study study;
    study.tool = "crowdsim";
    study.metrics.assign(crowd_metrics.begin(), crowd_metrics.end());
    for (const char* key : travel_metrics) {
        study.metrics.push_back(key + std::string{"_travel_time"});
    }
    study.metrics.insert(study.metrics.end(), town_metrics.begin(), town_metrics.end());
    study.times_to_reach.assign(evacuation::share_times.begin(), evacuation::share_times.end());
    study.tables.emplace_back().name = "counts";
    study.tables.front().columns.assign(count_columns.begin(), count_columns.end());
    return study;
}

study::Record crowd_record(const Json& report) {
    study::Record record;
    add_figures(report, crowd_metrics, record.metrics);
    add_figures(report["travel_time"], travel_metrics, record.metrics);
    add_figures(member(report, "evacuation", Json::object()), town_metrics, record.metrics);
    record.tables.emplace_back();
    for (const Json& count : member(report, "counts", Json::object())) {
        add_figures(count, count_columns, record.tables.front());
    }
    return record;
}

study::Output crowd_study_output() {
    return study::table_or_report("arrivals", "replication,id,time\n", write_study_report);
}

}  // namespace scenario::crowd
