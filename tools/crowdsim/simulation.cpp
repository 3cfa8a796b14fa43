#include "tools/crowdsim/simulation.hpp"

#include <cmath>
#include <vector>

#include "formats/crowd/density.hpp"
#include "formats/crowd/results.hpp"
#include "formats/crowd/tracks.hpp"

namespace scenario::crowdsim {
namespace {

constexpr double trajectory_fps = 10;
constexpr double viewer_fps = 1;
constexpr double density_fps = 2;

std::string density_path(std::string_view typed) {
    std::ignore = density_format_of(typed);
    return std::string{typed};
}

}  // namespace

Simulation::Simulation(cli::Tool& tool)
    : m_tool{tool},
      m_format{tool.choice<Format>("format",
                                   {{"report", Format::report},
                                    {"arrivals", Format::arrivals},
                                    {"trajectories", Format::trajectories},
                                    {"frames", Format::frames}},
                                   "JSON totals, CSV times, PedPy's text, or a stream for simview")},
      m_fps{tool.optional<double>({"fps", "N", "frames a simulated second (default 10 for trajectories, 1 for frames)"},
                                  cli::number(0.001, 1000))},
      m_density_path{tool.optional<std::string>(
          {"density", "FILE", "also map the peak density and levels of service, as .png or .tif"}, density_path)},
      m_max_time{tool.optional<double>({"max-time", "S", "stop after this many simulated seconds (default never)"},
                                       cli::number(0, 1e9))},
      m_seed{tool.seed()},
      m_force_options{tool} {}

void Simulation::prepare() {
    if (m_format == Format::report || m_format == Format::arrivals) {
        m_tool.refuse({"fps"}, "needs --format trajectories or frames");
    }
    m_forces = m_force_options.forces();
    m_out = &m_tool.output();
    if (m_density_path) {
        m_density_out = &m_tool.outputs().open(*m_density_path, Content::binary);
    }
}

std::function<void(const Crowd&)> Simulation::frame_observer(const Field& field, const AgentNames& names) {
    if (m_format == Format::frames) {
        const double fps = m_fps.value_or(viewer_fps);
        return sample_frames(fps, m_forces.time_step, viewer_sink(*m_out, field.layout(), names, fps));
    }
    if (!names.numeric()) {
        m_tool.terminal().note({}, "PedPy's IDs are whole numbers, so the agents are numbered from 1 in their order");
    }
    const double fps = m_fps.value_or(trajectory_fps);
    return sample_frames(fps, m_forces.time_step, trajectory_sink(*m_out, names, fps));
}

void Simulation::run(const Field& field, const Participants& participants) {
    std::vector<std::function<void(const Crowd&)>> observers;
    if (m_format == Format::trajectories || m_format == Format::frames) {
        observers.push_back(frame_observer(field, participants.agents.names));
    }
    std::optional<crowd::PeakDensity> density;
    if (m_density_path) {
        density.emplace(field);
        observers.push_back(sample_frames(density_fps, m_forces.time_step,
                                          [&](std::uint64_t, auto agents) { density->record(agents); }));
    }
    const auto observe = [&](const Crowd& crowd) {
        for (const auto& observer : observers) {
            observer(crowd);
        }
    };
    const RunResult result =
        run_crowd(field, participants.agents.trips, {m_forces, m_seed, m_max_time, observe}, m_tool.terminal());
    m_tool.terminal().clear_progress();
    warn_of_stranded(field, participants.agents, result, m_tool.terminal());

    if (density) {
        write_density(*m_density_out, *density, density_format_of(*m_density_path));
    }
    if (m_format == Format::arrivals) {
        write_arrivals(*m_out, participants.agents, result);
    } else if (m_format == Format::report) {
        Json report = crowd_report(field, participants.agents, result);
        if (density) {
            report["peak_density"] = std::round(density->highest() * 100.0) / 100;
        }
        if (participants.extend_report) {
            participants.extend_report(report, result);
        }
        write_json(*m_out, report);
    }
}

}  // namespace scenario::crowdsim
