#include "formats/town/evacuation/outputs.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "formats/io/text/escape.hpp"
#include "formats/io/text/print.hpp"
#include "formats/report/study/estimates.hpp"

namespace scenario::evacuation {
namespace {

std::string shelter_cell(const Json& shelter, std::string_view key) {
    const Json value = member(shelter, key);
    if (value.is_string()) {
        return csv_cell(value.get<std::string>());
    }
    return value.is_null() ? "" : fmt::format("{:.10g}", std::round(value.get<double>() * 100) / 100);
}

}  // namespace

Json shelters_json(const study::Study& study, const study::Summary& summary) {
    Json shelters = Json::array();
    const auto& rows = study.tables[shelters_table].rows;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        Json& shelter = shelters.emplace_back(stored_json(rows[row]));
        const Sample& full_at = summary.cell(shelters_table, row, shelter_full_at);
        shelter["people"] = summary.cell(shelters_table, row, shelter_people).mean();
        shelter["turned_away"] = summary.cell(shelters_table, row, shelter_turned_away).mean();
        shelter["full_share"] = static_cast<double>(full_at.size()) / static_cast<double>(study.replications);
        shelter["full_at"] = full_at.mean();
        shelter["destroyed_share"] = summary.cell(shelters_table, row, shelter_destroyed).mean();
    }
    return shelters;
}

Json suggested_sites(const study::Study& study) {
    const auto found = study.settings.find("suggested");
    return found == study.settings.end() ? Json::array() : Json(stored_json(found->second).at("sites"));
}

void write_report(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    Json report{{"format-version", 1}, {"seed", study.seed}, {"replications", study.replications}};
    if (study.settings.contains("who")) {
        report["who"] = study.settings.at("who");
    }
    report["inputs"] = stored_json(study.labels.at("files"));
    report["assumed"] = stored_json(study.settings.at("assumed"));
    if (has_first_times(study)) {
        report["assumed"]["times"] = "These shards are of release 0.1: t50, t90 and t100 are of the safe alone.";
    }
    report["metrics"] = study::metrics_json(study, summary.metrics);
    if (study.compared) {
        report["difference"] = study::metrics_json(study, summary.difference);
    }
    report["shelters"] = shelters_json(study, summary);
    if (study.settings.contains("suggested")) {
        report["suggested"] = stored_json(study.settings.at("suggested"));
    }
    write_json(out, report);
}

void write_roads(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    out << "id,name,people,peak_density,delay\n";
    const auto& rows = study.tables[roads_table].rows;
    for (std::size_t road = 0; road < rows.size(); ++road) {
        const std::string_view row = rows[road];
        const auto mean = [&](RoadColumn column) { return summary.cell(roads_table, road, column).mean().value_or(0); };
        print(out, "{},{},{:.10g},{:.3f},{:.1f}\n", row.substr(0, row.find(' ')),
              csv_cell(row.substr(row.find(' ') + 1)), std::round(mean(road_people) * 1000) / 1000,
              mean(road_peak_density), mean(road_delay));
    }
}

void write_shelters(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    constexpr std::array columns{"id",         "name",     "kind",           "x",
                                 "y",          "capacity", "people",         "turned_away",
                                 "full_share", "full_at",  "destroyed_share"};
    for (const char* column : columns) {
        out << column << ',';
    }
    out << "suggested\n";
    const auto write_rows = [&](const Json& shelters, const char* suggested) {
        for (const Json& shelter : shelters) {
            for (const char* column : columns) {
                out << shelter_cell(shelter, column) << ',';
            }
            out << suggested << '\n';
        }
    };
    write_rows(shelters_json(study, summary), "no");
    write_rows(suggested_sites(study), "yes");
}

}  // namespace scenario::evacuation
