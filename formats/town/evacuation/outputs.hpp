#pragma once

#include <ostream>
#include <span>
#include <string>

#include "formats/town/evacuation/records.hpp"

// evacsim's outputs. A study has the settings `assumed` and perhaps `suggested`, and the label `files`, as JSON.

namespace scenario::evacuation {

inline constexpr std::string_view arrivals_header = "replication,id,time,shelter,outcome\n";

/// What the user left to the defaults, and the model's constants.
struct Assumed {
    const EvacuationOptions& options;
    bool reaction{};
    bool stairs{};
    bool no_damage{};
    bool refuges{};
};
[[nodiscard]] Json assumptions_json(const Assumed& assumed);

void write_report(std::ostream& out, const study::Study& study, const study::Summary& summary);
void write_roads(std::ostream& out, const study::Study& study, const study::Summary& summary);
void write_shelters(std::ostream& out, const study::Study& study, const study::Summary& summary);

/// These two need the figures of the roads.
void write_picture(std::ostream& out, const Town& town, const study::Study& study, const study::Summary& summary);
void write_page(std::ostream& out, const Town& town, const study::Study& study, const study::Summary& summary);

/// Runs one replication as a stream for simview.
void write_frames(std::ostream& out, const QueueModel& model, std::span<const Shelter> shelters,
                  const damage::Damage& damage, double frame_seconds);

/// The report's `shelters`, and the `sites` of its `suggested`.
[[nodiscard]] Json shelters_json(const study::Study& study, const study::Summary& summary);
[[nodiscard]] Json suggested_sites(const study::Study& study);

}  // namespace scenario::evacuation
