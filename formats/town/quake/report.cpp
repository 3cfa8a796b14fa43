#include "formats/town/quake/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/json.hpp"
#include "formats/report/study/estimates.hpp"
#include "formats/report/study/stored_values.hpp"
#include "formats/town/quake/damage_table.hpp"

namespace scenario::quake {

QuakeStudy::QuakeStudy() {
    tool = "quakesim";
    metrics = metric_names();
    first_metrics = 14;
}

void QuakeStudy::write_record(std::ostream& out, std::string_view form, const study::Record& record) const {
    if (form == "damage") {
        const std::string_view header = has_first_table ? first_table_header : table_header;
        out << (record.replication == 1 ? header : "") << record.text;
    }
}

void QuakeStudy::write_summary(std::ostream& out, std::string_view form, const study::Summary& summary) const {
    if (form == "damage" && !has_first_table) {
        out << end_row(replications);
    } else if (form == "report") {
        Json report{{"format-version", 1}, {"seed", seed}, {"replications", replications}, {"metrics", nullptr}};
        if (compared && !against_baseline) {
            report["compared"] = *compared;
        }
        study::add_metrics(report, *this, summary);
        report["inputs"] = inputs;
        report.update(facts_json());
        report["assumed"] = assumed;
        write_json(out, report);
    }
}

Json QuakeStudy::facts_json() const {
    Json counts{{"buildings", town.buildings}, {"roads", town.roads}};
    if (town.civilians) {
        counts["civilians"] = *town.civilians;
        counts["reduction_ratio"] = town.reduction_ratio;
    }
    counts["people"] = town.people;
    counts["indoors"] = town.indoors;
    Json facts{{"town", counts},
               {"pga", {{"min", pga.min}, {"mean", pga.mean}, {"max", pga.max}}},
               {"fragility", {{"table", fragility}, {"code", code}, {"buildings", types}}}};
    if (debris) {
        facts["debris"] = {debris->least, debris->most};
    }
    return facts;
}

Json QuakeStudy::store() const {
    Json facts = facts_json();
    facts["header"] = table_header;
    return facts;
}

void QuakeStudy::restore(const Json& facts) {
    const auto count = study::stored_integer<std::size_t>;
    const Json& counts = facts.at("town");
    town.buildings = count(counts.at("buildings"));
    town.roads = count(counts.at("roads"));
    if (counts.contains("civilians")) {
        town.civilians = count(counts.at("civilians"));
        town.reduction_ratio = counts.at("reduction_ratio").get<double>();
    }
    town.people = count(counts.at("people"));
    town.indoors = count(counts.at("indoors"));
    const Json& shaking = facts.at("pga");
    pga = {shaking.at("min").get<double>(), shaking.at("mean").get<double>(), shaking.at("max").get<double>()};
    const Json& table = facts.at("fragility");
    fragility = table.at("table").get<std::string>();
    if (!table.at("code").is_null()) {
        code = table.at("code").get<std::string>();
    }
    for (const auto& [type, buildings] : table.at("buildings").items()) {
        types[type] = count(buildings);
    }
    if (const Json* reach = find_member(facts, "debris")) {
        debris = DebrisReach{reach->at(0).get<double>(), reach->at(1).get<double>()};
    }
    has_first_table = !facts.contains("header");
}

std::string headline(const study::Study& study, const study::Summary& summary) {
    const auto figure = [&](const char* name) {
        const double mean =
            summary.metrics.at(std::ranges::find(study.metrics, name) - study.metrics.begin()).mean().value_or(0);
        return fmt::format("{:.{}f}", mean, study.replications > 1 && mean < 100 ? 1 : 0);
    };
    return fmt::format("{} buildings destroyed, {} roads blocked; {} dead, {} injured, {} trapped", figure("destroyed"),
                       figure("roads_blocked"), figure("dead"), figure("injured"), figure("trapped"));
}

}  // namespace scenario::quake
