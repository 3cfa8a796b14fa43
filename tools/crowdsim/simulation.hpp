#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/pedestrian/crowd/tracks.hpp"
#include "libscenario/pedestrian/crowd/counting_lines.hpp"
#include "libscenario/pedestrian/crowd/density.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/common/force_options/force_options.hpp"
#include "tools/common/study_options/study_options.hpp"
#include "tools/crowdsim/participants.hpp"

namespace scenario::crowdsim {

/// The options that do not depend on where the people come from, and the run that they describe.
class Simulation {
public:
    Simulation(cli::Tool& tool, const std::optional<std::string>& operand);

    /// True if the user asked for shards to be merged, which is then done.
    [[nodiscard]] bool merge_if_asked() const;
    /// Checks the options and opens the outputs. Call it before any long work.
    void prepare();
    void run(const Field& field, const Participants& people);

    [[nodiscard]] std::uint64_t seed() const { return m_seed; }

private:
    enum class Format { report, arrivals, trajectories, frames, replications, html };

    struct TypedLine {
        crowd::CountingLine line;
        std::optional<std::string> level;
    };

    [[nodiscard]] static TypedLine counting_line(std::string_view typed);
    void place_lines(const Field& field);

    [[nodiscard]] bool is_study() const;
    /// Of a format that a study has.
    [[nodiscard]] const char* format_name() const;
    [[nodiscard]] crowd::FrameSampler track_sampler(const Field& field, const Participants& people);
    /// Gives what was walked, and the count of each line.
    [[nodiscard]] std::pair<Walked, std::vector<crowd::LineCount>> replicate(
        const Participants& people, std::size_t replication, std::vector<crowd::FrameSampler>& samplers) const;
    void run_once(const Field& field, const Participants& people);
    void run_study(const Field& field, const Participants& people) const;
    /// Adds a sampler that feeds it.
    void follow_density(crowd::Crowding& crowding, std::vector<crowd::FrameSampler>& samplers) const;

    cli::Tool& m_tool;
    const Format& m_format;
    const std::optional<double>& m_fps;
    const std::optional<std::string>& m_density_path;
    const std::vector<TypedLine>& m_typed_lines;
    const std::vector<std::string>& m_closed;
    const std::optional<bool>& m_belts_run;
    const std::optional<double>& m_max_time;
    const std::uint64_t& m_seed;
    cli::StudyOptions m_study;
    cli::ForceOptions m_force_options;
    Forces m_forces;
    Egress m_egress;
    std::vector<crowd::CountingLine> m_lines;
    Json m_assumed = Json::object();
    std::ostream* m_density_out{};
};

}  // namespace scenario::crowdsim
