#include "formats/town/quake/place_results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/escape.hpp"
#include "formats/io/text/print.hpp"
#include "formats/report/study/breakdown_table.hpp"

namespace scenario::quake {

std::vector<QuakeStudy::ListedBuilding> listed_buildings(const Town& town, const Occupants& occupants,
                                                         const std::vector<double>& accelerations) {
    std::vector<QuakeStudy::ListedBuilding> buildings;
    buildings.reserve(town.buildings.size());
    for (std::size_t i = 0; i < town.buildings.size(); ++i) {
        buildings.push_back({listed_id(town, i), std::string{town.details.building_name(i)},
                             std::string{town.details.building_district(i)}, 0, accelerations[i]});
    }
    for (const Occupants::Occupant& occupant : occupants.all) {
        ++buildings[occupant.building].people;
    }
    return buildings;
}

study::Figures building_figures(const Damage& damage, const Town& town, const Occupants& occupants) {
    enum Column : std::uint8_t { destroyed, dead, injured, trapped, columns };
    study::Figures figures(town.buildings.size() * columns, 0.0);
    for (const Damage::Building& building : damage.buildings) {
        figures[std::size_t{building.index} * columns + destroyed] = is_destroyed(building.state) ? 1 : 0;
    }
    for (const Damage::Person& person : damage.people) {
        const std::size_t row = std::size_t{occupants.building_of(person.index)} * columns;
        *figures[row + (person.injury == Injury::dead ? dead : injured)] += person.injury != Injury::none ? 1 : 0;
        *figures[row + trapped] += person.trapped ? 1 : 0;
    }
    return figures;
}

study::Figures district_figures(const Damage& damage, const Districts& districts, const Occupants& occupants) {
    std::vector<Damage> parts(districts.names.size());
    for (const Damage::Building& building : damage.buildings) {
        parts[districts.of_building[building.index]].buildings.push_back(building);
    }
    for (const Damage::Road& road : damage.roads) {
        parts[districts.of_road[road.index]].roads.push_back(road);
    }
    for (const Damage::Person& person : damage.people) {
        parts[districts.of_building[occupants.building_of(person.index)]].people.push_back(person);
    }
    study::Figures figures;
    for (const Damage& part : parts) {
        std::ranges::copy(metrics_of(part), std::back_inserter(figures));
    }
    return figures;
}

void write_buildings(std::ostream& out, const QuakeStudy& study, const study::Summary& summary) {
    out << "id,name,district,people,pga,p_destroyed,dead,injured,trapped\n";
    for (std::size_t row = 0; row < study.buildings.size(); ++row) {
        const QuakeStudy::ListedBuilding& building = study.buildings[row];
        print(out, "{},{},{},{},{:.6g}{}\n", csv_cell(building.id), csv_cell(building.name),
              csv_cell(building.district), building.people, building.pga,
              study::mean_cells(study, summary, QuakeStudy::buildings_table, row));
    }
}

std::vector<std::string> worst_districts(const QuakeStudy& study, const study::Summary& summary) {
    constexpr std::size_t most_listed = 5;
    constexpr std::size_t table = QuakeStudy::districts_table;
    const auto mean = [&](std::size_t row, std::size_t metric) {
        return study::cell_mean(study, summary, table, row, metric).value_or(0);
    };
    const auto destroyed =
        static_cast<std::size_t>(std::ranges::find(study.metrics, "destroyed") - study.metrics.begin());
    const std::vector<std::string>& names = study.tables[table].rows;
    std::vector<std::size_t> rows = study::shown_rows(study, summary, table);
    std::erase_if(rows, [&](std::size_t row) { return names[row].empty(); });
    std::ranges::stable_sort(rows, std::greater{}, [&](std::size_t row) { return mean(row, destroyed); });
    std::vector<std::string> lines;
    for (std::size_t rank = 0; rank < std::min(rows.size(), most_listed); ++rank) {
        const std::size_t row = rows[rank];
        lines.push_back(fmt::format("District {}: {}.", names[row],
                                    headline(study, [&](std::size_t metric) { return mean(row, metric); })));
    }
    return lines;
}

}  // namespace scenario::quake
