#pragma once

#include <scenario/evacuation/queue_model.hpp>

#include <ostream>
#include <span>
#include <string>

#include "formats/town/evacuation/records.hpp"

// evacsim's outputs. A study has the settings `assumed` and perhaps `who` and `suggested`, and the label `files`, as
// JSON.

namespace scenario::evacuation {

inline constexpr std::string_view arrivals_header = "replication,id,time,shelter,outcome\n";

/// Whether the study is from shards of release 0.1, whose t50, t90 and t100 are shares of the safe alone.
[[nodiscard]] inline bool has_first_times(const study::Study& study) {
    return !study.settings.contains("who");
}

void write_report(std::ostream& out, const study::Study& study, const study::Summary& summary);
void write_roads(std::ostream& out, const study::Study& study, const study::Summary& summary);
void write_shelters(std::ostream& out, const study::Study& study, const study::Summary& summary);

/// These two need the figures of the roads.
void write_picture(std::ostream& out, const Town& town, const study::Study& study, const study::Summary& summary);
void write_page(std::ostream& out, const Town& town, const study::Study& study, const study::Summary& summary);

/// Runs one replication as a stream for simview.
void write_frames(std::ostream& out, const QueueModel& model, std::span<const Shelter> shelters, double frame_seconds);

/// The report's `shelters`, and the `sites` of its `suggested`.
[[nodiscard]] Json shelters_json(const study::Study& study, const study::Summary& summary);
[[nodiscard]] Json suggested_sites(const study::Study& study);

}  // namespace scenario::evacuation
