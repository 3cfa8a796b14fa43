#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "formats/crowd/agents.hpp"
#include "formats/text/json.hpp"
#include "tools/cli/tool.hpp"
#include "tools/force_options/force_options.hpp"

namespace scenario::crowdsim {

/// The people of a run, wherever they came from.
struct Participants {
    Agents agents;
    /// Adds the source's own keys to the report. It may be empty.
    std::function<void(Json& report, const RunResult& result)> extend_report;
};

/// The options that do not depend on where the people come from, and the run that they describe.
class Simulation {
public:
    explicit Simulation(cli::Tool& tool);

    /// Checks the options and opens the outputs. Call it before any long work.
    void prepare();
    void run(const Field& field, const Participants& participants);

    [[nodiscard]] std::uint64_t seed() const { return m_seed; }

private:
    enum class Format { report, arrivals, trajectories, frames };

    [[nodiscard]] std::function<void(const Crowd&)> frame_observer(const Field& field, const AgentNames& names);

    cli::Tool& m_tool;
    const Format& m_format;
    const std::optional<double>& m_fps;
    const std::optional<std::string>& m_density_path;
    const std::optional<double>& m_max_time;
    const std::uint64_t& m_seed;
    cli::ForceOptions m_force_options;
    Forces m_forces;
    std::ostream* m_out{};
    std::ostream* m_density_out{};
};

}  // namespace scenario::crowdsim
