#include "formats/town/quake/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/json.hpp"
#include "formats/report/study/breakdown_table.hpp"
#include "formats/report/study/estimates.hpp"
#include "formats/report/study/stored_values.hpp"
#include "formats/town/quake/damage_table.hpp"
#include "formats/town/quake/place_results.hpp"

namespace scenario::quake {

QuakeStudy::QuakeStudy() {
    tool = "quakesim";
    metrics = metric_names();
    first_metrics = 14;
    tables.push_back({"districts", metrics, {}, true, true});
    tables.push_back({"buildings", {"p_destroyed", "dead", "injured", "trapped"}, {}, true, true});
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
    } else if (form == "buildings") {
        write_buildings(out, *this, summary);
    } else if (form == "districts") {
        study::write_breakdown(out, *this, summary, districts_table, "district");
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
    if (earthquake) {
        facts["earthquake"] = {{"magnitude", earthquake->magnitude},
                               {"mechanism", earthquake->mechanism},
                               {"distance", {{"min", earthquake->nearest}, {"max", earthquake->farthest}}},
                               {"scatter", earthquake->scatter}};
    }
    if (debris) {
        facts["debris"] = {debris->least, debris->most};
    }
    return facts;
}

Json QuakeStudy::store() const {
    Json facts = facts_json();
    facts["header"] = table_header;
    for (const ListedBuilding& each : buildings) {
        facts["buildings"].push_back(Json::array({each.id, each.name, each.district, each.people, each.pga}));
    }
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
    for (const auto& [type, number] : table.at("buildings").items()) {
        types[type] = count(number);
    }
    if (const Json* reach = find_member(facts, "debris")) {
        debris = DebrisReach{reach->at(0).get<double>(), reach->at(1).get<double>()};
    }
    if (const Json* source = find_member(facts, "earthquake")) {
        earthquake = Earthquake{source->at("magnitude").get<double>(), source->at("mechanism").get<std::string>(),
                                source->at("distance").at("min").get<double>(),
                                source->at("distance").at("max").get<double>(), source->at("scatter").get<double>()};
    }
    for (const Json& each : member(facts, "buildings", Json::array())) {
        buildings.push_back({each.at(0).get<std::string>(), each.at(1).get<std::string>(),
                             each.at(2).get<std::string>(), count(each.at(3)), each.at(4).get<double>()});
    }
    has_first_table = !facts.contains("header");
}

std::string headline(const QuakeStudy& study, const std::function<double(std::size_t)>& mean) {
    const auto figure = [&](const char* name) {
        const double value = mean(std::ranges::find(study.metrics, name) - study.metrics.begin());
        return fmt::format("{:.{}f}", value, study.replications > 1 && value < 100 ? 1 : 0);
    };
    std::string text = figure("destroyed") + " buildings destroyed";
    if (study.town.roads > 0) {
        text += fmt::format(", {} roads blocked", figure("roads_blocked"));
    }
    if (study.town.people > 0) {
        text += fmt::format("; {} dead, {} injured, {} trapped", figure("dead"), figure("injured"), figure("trapped"));
    }
    return text;
}

}  // namespace scenario::quake
