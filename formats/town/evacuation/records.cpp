#include "formats/town/evacuation/records.hpp"

#include <scenario/evacuation/metrics.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace scenario::evacuation {
namespace {

void add_to_curve(study::Figures& curve, const Result& result, std::size_t column) {
    for (const Arrival& arrival : result.people) {
        if (arrival.outcome == Outcome::safe) {
            const auto row = static_cast<std::size_t>(std::ceil(arrival.time / curve_seconds));
            curve.resize(std::max(curve.size(), 2 * row + 2), 0.0);
            *curve[2 * row + column] += 1;
        }
    }
}

/// 1 for a building in which anybody is cut off, so that the mean is a share of the replications.
study::Figures cut_off_in_buildings(const Setting& setting, const Result& result) {
    study::Figures marks(setting.town.buildings.size(), 0.0);
    for (std::size_t person = 0; person < result.people.size(); ++person) {
        if (const auto [kind, place] = setting.places[person];
            kind == Setting::Place::Kind::building && result.people[person].outcome == Outcome::cut_off) {
            marks[place] = 1;
        }
    }
    return marks;
}

}  // namespace

std::vector<ShelterFigures> shelter_figures(const EvacuationStudy& study, const study::Summary& summary) {
    std::vector<ShelterFigures> figures;
    figures.reserve(study.shelters.size());
    for (std::size_t row = 0; row < study.shelters.size(); ++row) {
        const auto cell = [&](ShelterColumn column) -> const Sample& {
            return summary.cell(shelters_table, row, column);
        };
        figures.push_back({&study.shelters[row], cell(shelter_people).mean(), cell(shelter_turned_away).mean(),
                           static_cast<double>(cell(shelter_full_at).size()) / static_cast<double>(study.replications),
                           cell(shelter_full_at).mean(), cell(shelter_destroyed).mean(),
                           study.hazard ? study.hazard->shelters_reached[row] : std::nullopt});
    }
    return figures;
}

study::Record make_record(const EvacuationStudy& study, const Evacuees& evacuees, const Result& result,
                          const Result* compared) {
    study::Record record;
    record.metrics = metrics_of(result);
    if (compared != nullptr) {
        record.difference = study::difference(record.metrics, metrics_of(*compared));
    }
    record.tables.resize(study.tables.size());
    for (const ShelterUse& use : result.shelters) {
        auto& table = record.tables[shelters_table];
        table.insert(table.end(), {use.people, use.turned_away, use.full_at, use.destroyed ? 1 : 0});
    }
    if (study.roads.empty()) {
        return record;
    }
    for (std::size_t road = 0; road < result.roads.size(); ++road) {
        const RoadUse& use = result.roads[road];
        const bool blocked = evacuees.aftermath().widths[road] == 0 && evacuees.setting().widths[road] > 0;
        auto& table = record.tables[roads_table];
        table.insert(table.end(), {use.people, use.peak_density, use.delay, blocked ? 1 : 0});
    }
    record.tables[buildings_table] = cut_off_in_buildings(evacuees.setting(), result);
    add_to_curve(record.tables[curve_table], result, 0);
    if (compared != nullptr) {
        add_to_curve(record.tables[curve_table], *compared, 1);
    }
    return record;
}

std::string arrival_rows(const std::string& prefix, const Thinning& thinning, const Result& result,
                         std::span<const Shelter> shelters) {
    std::string rows;
    for (std::size_t person = 0; person < result.people.size(); ++person) {
        const Arrival& arrival = result.people[person];
        const std::size_t id = thinning.civilian_of(person) + 1;
        const bool is_safe = arrival.outcome == Outcome::safe;
        rows += fmt::format("{}{},{},{},{}\n", prefix, id,
                            is_safe || arrival.outcome == Outcome::caught ? fmt::format("{:.2f}", arrival.time) : "",
                            is_safe ? shelter_id(shelters[arrival.shelter]) : "",
                            outcome_names.at(static_cast<std::size_t>(arrival.outcome)));
    }
    return rows;
}

}  // namespace scenario::evacuation
