#include "formats/town/evacuation/place_results.hpp"

#include <scenario/evacuation/metrics.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "formats/io/text/escape.hpp"
#include "formats/io/text/print.hpp"
#include "formats/report/page/page.hpp"
#include "formats/report/study/breakdown_table.hpp"

namespace scenario::evacuation {
namespace {

/// A building's columns are the metrics up to this, which are the people and their outcomes, and then `mean_time`.
constexpr std::size_t counts_of_building = metric("caught") + 1;

/// Somebody at a node is in the district of a road that ends there.
std::size_t district_of(Setting::Place place, const Setting& setting, const Districts& districts) {
    if (place.kind != Setting::Place::Kind::node) {
        return (place.kind == Setting::Place::Kind::building ? districts.of_building : districts.of_road)[place.index];
    }
    std::size_t district = districts.names.size() - 1;
    for (const Index road : setting.graph.roads_at(place.index)) {
        district = std::min<std::size_t>(district, districts.of_road[road]);
    }
    return district;
}

}  // namespace

std::vector<std::string> building_columns() {
    std::vector<std::string> columns{metric_names.begin(), metric_names.begin() + counts_of_building};
    columns.emplace_back("mean_time");
    return columns;
}

std::vector<NamedBuilding> named_buildings(const Town& town) {
    std::vector<NamedBuilding> buildings;
    buildings.reserve(town.buildings.size());
    for (std::size_t i = 0; i < town.buildings.size(); ++i) {
        buildings.push_back({town.buildings[i].id, std::string{town.details.building_name(i)},
                             std::string{town.details.building_district(i)}});
    }
    return buildings;
}

study::Figures building_figures(const Setting& setting, const Result& result) {
    constexpr std::size_t width = counts_of_building + 1;
    study::Figures figures(setting.town.buildings.size() * width, 0.0);
    for (std::size_t person = 0; person < result.people.size(); ++person) {
        if (const auto [kind, building] = setting.places[person]; kind == Setting::Place::Kind::building) {
            const Arrival& arrival = result.people[person];
            const std::size_t row = building * width;
            *figures[row + metric("people")] += 1;
            *figures[row + metric("safe") + static_cast<std::size_t>(arrival.outcome)] += 1;
            *figures[row + counts_of_building] += arrival.outcome == Outcome::safe ? arrival.time : 0;
        }
    }
    for (std::size_t row = 0; row < figures.size(); row += width) {
        const double safe = *figures[row + metric("safe")];
        std::optional<double>& time = figures[row + counts_of_building];
        time = safe > 0 ? std::optional{*time / safe} : std::nullopt;
    }
    return figures;
}

study::Figures district_figures(const Setting& setting, const Districts& districts, std::span<const Shelter> shelters,
                                const Result& result) {
    std::vector<Result> parts(districts.names.size());
    for (std::size_t person = 0; person < result.people.size(); ++person) {
        parts[district_of(setting.places[person], setting, districts)].people.push_back(result.people[person]);
    }
    for (std::size_t i = 0; i < shelters.size(); ++i) {
        if (shelters[i].kind == Shelter::Kind::ground) {
            continue;
        }
        const auto& of_place = shelters[i].kind == Shelter::Kind::building ? districts.of_building : districts.of_road;
        parts[of_place[shelters[i].place]].shelters.push_back(result.shelters[i]);
    }
    for (std::size_t road = 0; road < result.roads.size(); ++road) {
        parts[districts.of_road[road]].roads.push_back(result.roads[road]);
    }
    study::Figures figures;
    for (const Result& part : parts) {
        std::ranges::copy(metrics_of(part), std::back_inserter(figures));
    }
    return figures;
}

void write_buildings(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary) {
    print(out, "id,name,district,{}{}\n", fmt::join(study.tables[outcomes_table].columns, ","),
          study.hazard ? fmt::format(",{}", fmt::join(study.tables[leaving_table].columns, ",")) : "");
    for (std::size_t row = 0; row < study.buildings.size(); ++row) {
        const NamedBuilding& building = study.buildings[row];
        print(out, "{},{},{}{}{}\n", building.id, csv_cell(building.name), csv_cell(building.district),
              study::mean_cells(study, summary, outcomes_table, row),
              study.hazard ? study::mean_cells(study, summary, leaving_table, row) : "");
    }
}

std::string districts_section(const EvacuationStudy& study, const study::Summary& summary) {
    constexpr std::size_t most_districts = 100;
    std::vector<std::size_t> rows = study::shown_rows(study, summary, districts_table);
    if (rows.empty()) {
        return {};
    }
    const auto mean = [&](std::size_t row, std::size_t column) {
        return study::cell_mean(study, summary, districts_table, row, column);
    };
    std::ranges::stable_sort(rows, std::greater{}, [&](std::size_t row) {
        const auto count = [&](std::size_t column) { return mean(row, column).value_or(0); };
        return count(metric("people")) - count(metric("safe")) - count(metric("stayed"));
    });
    const std::size_t all = rows.size();
    rows.resize(std::min(all, most_districts));

    std::vector<std::pair<std::size_t, const char*>> columns{
        {metric("people"), "People"},        {metric("safe"), "Reach a shelter"},    {metric("cut_off"), "Cut off"},
        {metric("no_room"), "Find no room"}, {metric("cannot_walk"), "Cannot walk"}, {metric("caught"), "Caught"}};
    std::erase_if(columns, [&](const auto& column) { return summary.metrics[column.first].mean().value_or(0) == 0; });
    page::Cells headings{"District"};
    std::ranges::transform(columns, std::back_inserter(headings), [](const auto& column) { return column.second; });
    headings.emplace_back("90% arrived, min");
    std::vector<page::Cells> cells;
    for (const std::size_t row : rows) {
        const std::string& name = study.tables[districts_table].rows[row];
        page::Cells& line = cells.emplace_back(1, name.empty() ? "In no district" : name);
        for (const auto& column : columns) {
            line.push_back(page::number(mean(row, column.first)));
        }
        const auto seconds = mean(row, metric("t90"));
        line.push_back(page::number(seconds ? std::optional{*seconds / 60} : std::nullopt, 1));
    }
    return page::section("Districts",
                         fmt::format("People count where they start. The {}districts in which most reach no "
                                     "shelter come first. A dash is a time that is not always reached.",
                                     all > rows.size() ? fmt::format("{} of {} ", rows.size(), all) : "")) +
           page::table(headings, cells);
}

}  // namespace scenario::evacuation
