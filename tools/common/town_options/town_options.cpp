#include "tools/common/town_options/town_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/town/evacuation/shelters_table.hpp"
#include "formats/town/quake/damage_table.hpp"
#include "formats/town/rescue/place_tables.hpp"
#include "libscenario/town/evacuation/streets.hpp"
#include "tools/common/cli/id_list.hpp"

namespace scenario::cli {

TownOptions::TownOptions(Tool& tool, const TableFiles& tables, const std::string& map_help)
    : m_tool{tool},
      m_tables{tables},
      m_map{tool.optional({"map", "DIR", map_help}, text())},
      m_gisini{tool.optional({"gisini", "FILE", "its people and refuges, as gisini.txt or scenario.xml"}, text())},
      m_damage{tool.optional({"damage", "FILE", "a damage table, of which the first replication is used"}, text())},
      m_shelters{tool.optional({"shelters", "FILE", "a table of shelters, in place of the refuges"}, text())},
      m_blocked{tool.repeated({"blocked", "IDS|FILE", "close these roads"}, text())} {}

int TownOptions::standard_inputs() const {
    return int{m_gisini == "-"} + int{m_damage == "-"} + int{m_shelters == "-"} +
           static_cast<int>(std::ranges::count(m_blocked, "-"));
}

std::vector<PlaceId> TownOptions::blocked_roads(const std::string& typed, const TownIndex& index) const {
    std::vector<PlaceId> roads;
    for (const auto& [id, where] :
         read_id_list(typed, m_tables, {"id", "road", "road id"}, "road", m_tool.terminal())) {
        if (!index.road(id)) {
            throw Error{where, fmt::format("only roads can be blocked, but {} is {}", id, index.describe(id))};
        }
        roads.push_back(id);
    }
    return roads;
}

TownInput TownOptions::read(Civilians civilians, const std::optional<std::string>& crs) const {
    if (!m_gisini && (civilians == Civilians::read || !m_shelters)) {
        throw UsageError{"--map needs --gisini FILE, which has the civilians and the refuges"};
    }
    if (standard_inputs() > 1) {
        throw UsageError{"only one file can come from standard input"};
    }
    Reporter& reporter = m_tool.terminal();
    TownInput input;
    if (m_gisini) {
        auto [town, scenario] = read_town_scenario(*m_map, read_source(*m_gisini), reporter, civilians);
        input.town = std::move(town);
        input.scenario = std::move(scenario);
        if (civilians == Civilians::read && input.scenario.civilians.empty()) {
            reporter.warn({*m_gisini}, "the scenario has no civilians");
        }
    } else {
        input.town = read_town(*m_map, reporter);
    }
    if (crs && !input.town.georeference.crs.empty()) {
        throw UsageError{"--crs is for a map with no crs.json, and this one has it"};
    }
    input.town.georeference.crs = crs.value_or(input.town.georeference.crs);
    input.details = read_place_details(*m_map, input.town, reporter, m_tables.encoding());
    if (m_damage) {
        const auto* people = civilians == Civilians::read ? &input.scenario.civilians : nullptr;
        input.damage =
            std::move(damage::read_table(*m_damage, input.town, people, reporter, m_tables.encoding()).front());
    }
    for (const std::string& typed : m_blocked) {
        evacuation::block_roads(input.town, blocked_roads(typed, TownIndex{input.town}), input.damage);
    }
    input.shelters = m_shelters
                         ? evacuation::read_shelters(m_tables.read(*m_shelters), input.town, input.details, reporter)
                         : evacuation::refuge_shelters(input.town, input.scenario);
    evacuation::name_shelters(input.shelters, input.details);
    return input;
}

}  // namespace scenario::cli
