#include "tools/common/town_options/people_options.hpp"

#include <scenario/formats/mapdata.hpp>

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "formats/io/text/input.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/population/thinning.hpp"

namespace scenario::cli {
namespace {

const EvacuationOptions usual;
/// People set off far later ahead of a tsunami than after a fire alarm.
constexpr Range reaction_to_hazard{300, 900};

double ratio_above_zero(std::string_view typed) {
    const double ratio = number(0, 1)(typed);
    if (ratio == 0) {
        throw Error{fmt::format("{} is not above 0", in_quotes(typed)),
                    "write 0.1 if the civilians are one in ten of the people"};
    }
    return ratio;
}

/// No result rests on this file, so it is not listed among the inputs, and its faults are passed over.
double ratio_in_census(const std::filesystem::path& path) {
    if (std::error_code absent; std::filesystem::file_size(path, absent) > mapdata_limit_bytes) {
        return 1;
    }
    std::ostringstream text;
    text << std::ifstream{path}.rdbuf();
    try {
        Reporter silent;
        return read_mapdata({path, text.str()}, silent).civilian_reduction_ratio.value_or(1);
    } catch (const Error&) {
        return 1;
    }
}

}  // namespace

ThinningOptions::ThinningOptions(Tool& tool)
    : m_tool{tool},
      m_ratio{tool.optional<double>(
          {"reduction-ratio", "R", "the share of the people that the civilians are (default the scenario's own)"},
          ratio_above_zero)},
      m_as_placed{tool.flag("as-placed", "count only the scenario's civilians, even if it is thinned")} {}

void ThinningOptions::apply(Scenario& scenario, const std::string& file,
                            const std::filesystem::path& map_folder) const {
    std::optional<double>& ratio = scenario.reduction_ratio;
    if (m_as_placed) {
        m_tool.refuse({"reduction-ratio"}, "does not go with --as-placed");
        ratio = 1;
    } else if (m_ratio) {
        if (ratio.value_or(1) < 1 && ratio != m_ratio) {
            m_tool.terminal().warn({file}, fmt::format("--reduction-ratio replaces this scenario's own {}", *ratio));
        }
        ratio = m_ratio;
    } else if (!ratio && !scenario.civilians.empty()) {
        if (const double of_map = ratio_in_census(map_folder / "mapdata.txt"); of_map > 0 && of_map < 1) {
            m_tool.terminal().warn(
                {file}, "this scenario does not say whether it is thinned, so each civilian counts as one person",
                fmt::format("if it was made from the map's mapdata.txt, give --reduction-ratio {}; if not, --as-placed",
                            of_map));
        }
    }
    static_cast<void>(in_file(file, [&] { return Thinning{scenario}; }));
}

EvacueeOptions::EvacueeOptions(Tool& tool)
    : m_tool{tool},
      m_who{tool.optional(
          {"who", "all|needed", "who sets off (default needed with quakesim's table or a hazard, else all)"},
          one_of<Who>({{"all", Who::all}, {"needed", Who::needed}}))},
      m_reaction{tool.option({"reaction", "MIN-MAX", "seconds before a person sets off"},
                             fmt::format("{}-{}", usual.least_reaction_seconds, usual.most_reaction_seconds),
                             range(0, 86'400))},
      m_stairs{tool.option({"stairs", "S", "seconds to go down one floor at 1.34 m/s"},
                           fmt::format("{}", usual.storey_seconds), number(0, 600))},
      m_thinning{tool} {}

EvacuationOptions EvacueeOptions::read(const quake::Damage& quake, std::uint64_t seed) const {
    const bool has_hazard = m_tool.given("hazard");
    const Range reaction = has_hazard && !m_tool.given("reaction") ? reaction_to_hazard : m_reaction;
    if (m_who == Who::needed && !m_tool.given("damage") && !has_hazard) {
        m_tool.terminal().warn({}, "with no --damage, nobody needs to leave");
    }
    return {static_cast<double>(reaction.min), static_cast<double>(reaction.max), m_stairs, seed,
            m_who.value_or(quake.is_simulated || has_hazard ? Who::needed : Who::all)};
}

}  // namespace scenario::cli
