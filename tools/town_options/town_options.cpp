#include "tools/town_options/town_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/damage/damage_table.hpp"
#include "formats/evacuation/shelters_table.hpp"
#include "formats/rescue/place_tables.hpp"
#include "formats/table/table.hpp"
#include "formats/text/input.hpp"
#include "libscenario/core/words.hpp"
#include "libscenario/evacuation/streets.hpp"

namespace scenario::cli {
namespace {

constexpr std::string_view id_list_characters = "0123456789,:; \t\r\n";

}  // namespace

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
    if (typed.find_first_not_of(id_list_characters) == std::string::npos) {
        return ids()(typed);
    }
    const Source source = m_tables.read(typed);
    std::vector<PlaceId> roads;
    const auto add = [&](PlaceId id, const Location& where) {
        if (!index.road(id)) {
            throw Error{where, fmt::format("only roads can be blocked, but {} is {}", id, index.describe(id))};
        }
        roads.push_back(id);
    };
    const std::string_view bytes =
        std::string_view{source.bytes}.substr(source.bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    if (bytes.find_first_not_of(id_list_characters) == std::string::npos) {
        Location where{source.name};
        for (const std::string_view line : split(bytes, "\n")) {
            ++where.line;
            std::ranges::for_each(in_file(source.name, [&] { return ids()(line); }),
                                  [&](PlaceId id) { add(id, where); });
        }
        return roads;
    }
    const Headings id{"id", "road", "road id"};
    const Table table{source, all_headings({id})};
    const std::size_t column = table.require(id);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto road = table.whole_number(row, column, 0, std::numeric_limits<PlaceId>::max());
        if (!road) {
            throw table.error(row, column, "is not an ID", "each row names one road");
        }
        add(*road, table.location(row));
    }
    table.report(m_tool.terminal());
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
