#include "tools/crowdsim/evacuation.hpp"

#include <scenario/formats/rescue.hpp>

#include <fmt/core.h>

#include "formats/evacuation/report.hpp"

namespace scenario::crowdsim {

TownOptions::TownOptions(cli::Tool& tool)
    : m_tool{tool},
      m_map{tool.optional({"map", "DIR", "evacuate this RoboCupRescue map"}, cli::text())},
      m_gisini{tool.optional({"gisini", "FILE", "its scenario, as gisini.txt or scenario.xml"}, cli::text())},
      m_reaction{tool.option({"reaction", "MIN-MAX", "seconds before a civilian sets off"},
                             fmt::format("{}-{}", m_options.least_reaction_seconds, m_options.most_reaction_seconds),
                             cli::range(0, 86'400))} {
    tool.bind({"stairs", "S", "seconds to go down one floor at 1.34 m/s"}, m_options.storey_seconds, 0, 600);
}

bool TownOptions::is_wanted() const {
    if (!m_map) {
        m_tool.refuse({"gisini", "reaction", "stairs"}, "needs --map DIR");
    } else if (!m_gisini) {
        throw cli::UsageError{"--map needs --gisini FILE, which has the civilians"};
    }
    return m_map.has_value();
}

Participants TownOptions::load(const Field& field, std::uint64_t seed) const {
    auto input = read_town_scenario(*m_map, read_source(*m_gisini), m_tool.terminal());
    if (input.scenario.civilians.empty()) {
        m_tool.terminal().warn({*m_gisini}, "the scenario has no civilians");
    }
    EvacuationOptions options = m_options;
    options.least_reaction_seconds = m_reaction.min;
    options.most_reaction_seconds = m_reaction.max;
    options.seed = seed;
    Evacuation evacuation = plan_evacuation(input.town, input.scenario, field, options);
    Participants participants{{evacuation.trips}};
    participants.extend_report = [input = std::move(input), evacuation = std::move(evacuation)](
                                     Json& report, const RunResult& result) {
        report["evacuation"] = evacuation_report(input.town, input.scenario, evacuation, result);
    };
    return participants;
}

}  // namespace scenario::crowdsim
