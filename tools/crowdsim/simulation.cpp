#include "tools/crowdsim/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "formats/pedestrian/crowd/density.hpp"
#include "formats/pedestrian/crowd/results.hpp"
#include "formats/pedestrian/crowd/study.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/crowd/model/constants.hpp"

namespace scenario::crowdsim {
namespace {

constexpr double trajectory_fps = 10;
constexpr double viewer_fps = 1;
constexpr double density_fps = 2;

std::string density_path(std::string_view typed) {
    std::ignore = crowd::density_format_of(typed);
    return std::string{typed};
}

crowd::CountingLine counting_line(std::string_view typed) {
    const std::size_t equals = typed.rfind('=');
    const auto numbers = split(typed.substr(equals + 1), ",");
    if (equals == 0 || equals == std::string_view::npos || numbers.size() != 4) {
        throw Error{fmt::format("{} is not NAME=X1,Y1,X2,Y2", in_quotes(typed)),
                    "the ends are in layout metres, as in door=8,2,8,3"};
    }
    const auto metres = cli::number(-1e8, 1e8);
    const Segment line{Point{metres(numbers[0]), metres(numbers[1])}, Point{metres(numbers[2]), metres(numbers[3])}};
    if (line.from == line.to) {
        throw Error{fmt::format("the line {} has no length", in_quotes(typed))};
    }
    return {std::string{typed.substr(0, equals)}, line};
}

}  // namespace

Simulation::Simulation(cli::Tool& tool, const std::optional<std::string>& operand)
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
      m_lines{tool.repeated<crowd::CountingLine>(
          {"count", "NAME=X1,Y1,X2,Y2", "report the people and the flow across this line; may repeat"}, counting_line)},
      m_max_time{tool.optional<double>({"max-time", "S", "stop after this many simulated seconds (default never)"},
                                       cli::number(0, 1e9))},
      m_seed{tool.seed()},
      m_study{tool, operand, "replications"},
      m_force_options{tool} {}

bool Simulation::merge_if_asked() const {
    m_study.check();
    if (m_study.merging()) {
        m_study.merge(crowd::blank_crowd_study(), m_format == Format::report ? "report" : "arrivals",
                      crowd::crowd_study_output());
    }
    return m_study.merging();
}

void Simulation::prepare() {
    if (m_format == Format::report || m_format == Format::arrivals) {
        m_tool.refuse({"fps"}, "needs --format trajectories or frames");
    } else if (is_study()) {
        m_tool.refuse({"replications", "shard"}, "needs --format report or arrivals");
    }
    if (m_format != Format::report) {
        m_tool.refuse({"count"}, "needs --format report");
    }
    if (is_study()) {
        m_tool.refuse({"density"}, "maps one run, and does not go with --replications or --shard");
    }
    for (const crowd::CountingLine& line : m_lines) {
        if (std::ranges::count(m_lines, line.name, &crowd::CountingLine::name) > 1) {
            throw cli::UsageError{fmt::format("two counting lines are named {}", in_quotes(line.name))};
        }
    }
    m_forces = m_force_options.forces();
    if (!m_tool.given("preset") && !m_tool.given("forces")) {
        m_assumed["preset"] = "design";
    }
    m_tool.output();
    if (m_density_path) {
        m_density_out = &m_tool.outputs().open(*m_density_path, Content::binary);
    }
}

crowd::FrameSampler Simulation::track_sampler(const Field& field, const Participants& people) {
    const crowd::AgentNames& names = people.names;
    if (m_format == Format::frames) {
        const double fps = m_fps.value_or(viewer_fps);
        const auto town = people.watch ? std::optional{people.watch()} : std::nullopt;
        return {fps, m_forces.time_step, crowd::viewer_sink(m_tool.output(), field.layout(), names, fps, town)};
    }
    if (!names.numeric()) {
        m_tool.terminal().note({}, "PedPy's IDs are whole numbers, so the agents are numbered from 1 in their order");
    }
    const double fps = m_fps.value_or(trajectory_fps);
    return {fps, m_forces.time_step, crowd::trajectory_sink(m_tool.output(), names, fps)};
}

Walked Simulation::replicate(const Field& field, const Participants& people, std::size_t replication,
                             std::vector<crowd::FrameSampler>& samplers, Json* report) const {
    crowd::LineCounter counter{m_lines, m_forces.time_step};
    RunOptions options;
    options.forces = m_forces;
    options.seed = replication == 0 ? m_seed : Random{m_seed, "replication"}.fork(replication)();
    options.max_time = m_max_time;
    options.observe = [&](const Crowd& crowd) {
        for (crowd::FrameSampler& sampler : samplers) {
            sampler.observe(crowd);
        }
        if (!m_lines.empty()) {
            counter.observe(crowd);
        }
    };
    Reporter silent;
    Walked walked = people.walk(options, replication, is_study() ? silent : m_tool.terminal());
    std::ranges::for_each(samplers, &crowd::FrameSampler::finish);
    if (report != nullptr) {
        *report = crowd::crowd_report(field, people.listed_names(), *walked.trips, walked.result);
        if (!m_lines.empty()) {
            (*report)["counts"] = crowd::counts_report(m_lines, counter.finish(walked.result));
        }
        if (!walked.evacuation.is_null()) {
            (*report)["evacuation"] = std::move(walked.evacuation);
        }
    }
    return walked;
}

void Simulation::run(const Field& field, const Participants& people) {
    m_assumed.update(people.assumed);
    for (const auto& [name, line] : m_lines) {
        if (!field.on_floor(line.from) && field.in_sight(line.from, line.to)) {
            m_tool.terminal().warn(
                {}, fmt::format("the counting line {} is off the floor", in_quotes(name)),
                fmt::format("its ends are in metres, which are pixels times {}", field.metres_per_pixel()));
        }
    }
    is_study() ? run_study(field, people) : run_once(field, people);
}

void Simulation::run_once(const Field& field, const Participants& people) {
    std::vector<crowd::FrameSampler> samplers;
    if (m_format == Format::trajectories || m_format == Format::frames) {
        samplers.push_back(track_sampler(field, people));
    }
    std::optional<crowd::PeakDensity> density;
    if (m_density_path) {
        density.emplace(field);
        samplers.emplace_back(density_fps, m_forces.time_step,
                              [&](std::uint64_t, auto agents) { density->record(agents); });
    }
    Json report;
    const Walked walked = replicate(field, people, 0, samplers, m_format == Format::report ? &report : nullptr);
    m_tool.terminal().clear_progress();
    crowd::warn_of_stranded(field, people.listed_names(), *walked.trips, walked.result, m_tool.terminal());

    if (density) {
        crowd::write_density(*m_density_out, *density, crowd::density_format_of(*m_density_path));
        report["peak_density"] = std::round(density->highest() * 100.0) / 100;
    }
    if (m_format == Format::arrivals) {
        m_tool.output() << people.arrivals_header << walked.arrival_rows(walked, "");
    } else if (m_format == Format::report) {
        report["inputs"] = m_tool.inputs();
        report["assumed"] = m_assumed;
        write_json(m_tool.output(), report);
    }
}

void Simulation::run_study(const Field& field, const Participants& people) const {
    study::Study study = crowd::blank_crowd_study();
    study.format = m_format == Format::report ? "report" : "arrivals";
    study.seed = m_seed;
    study.settings["people"] = m_tool.given("map") ? "town" : "table";
    study.settings["header"] = "replication," + people.arrivals_header;
    study.labels["inputs"] = json_text(m_tool.inputs());
    study.labels["assumed"] = json_text(m_assumed);
    for (const crowd::CountingLine& line : m_lines) {
        study.tables.front().rows.push_back(line.name);
    }
    study::Work work;
    work.replicate = [&](std::size_t replication) {
        std::vector<crowd::FrameSampler> no_samplers;
        Json report;
        const Walked walked = replicate(field, people, replication, no_samplers, &report);
        study::Record record = crowd::crowd_record(report);
        if (m_format == Format::arrivals) {
            record.text = walked.arrival_rows(walked, fmt::format("{},", replication + 1));
        }
        return record;
    };
    m_study.run(study, work, crowd::crowd_study_output(), [&] {
        study::Digest digest;
        people.describe(digest);
        digest.add(m_max_time, field.cell_metres(), field.options().cost, field.options().clearance_metres);
        for (const Segment& wall : field.walls()) {
            digest.add(wall.from.x, wall.from.y);
        }
        for (const Goal& goal : field.goals()) {
            for (const Polygon& area : goal.areas) {
                std::ranges::for_each(area, [&](Point point) { digest.add(point.x, point.y); });
            }
        }
        for (const auto& [name, line] : m_lines) {
            digest.add(line.from.x, line.from.y, line.to.x, line.to.y);
        }
        for (const crowd::ForceConstant& constant : crowd::force_constants()) {
            digest.add(m_forces.*constant.member);
        }
        return digest.value();
    });
}

}  // namespace scenario::crowdsim
