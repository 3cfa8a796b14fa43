#pragma once

#include <scenario/evacuation/queue_model.hpp>

#include <ostream>
#include <span>
#include <string>

#include "formats/town/evacuation/records.hpp"

// evacsim's outputs.

namespace scenario::evacuation {

void write_report(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary);
void write_roads(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary);
void write_shelters(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary);

/// These two need the figures of the roads.
void write_picture(std::ostream& out, const Town& town, const EvacuationStudy& study, const study::Summary& summary);
void write_page(std::ostream& out, const Town& town, const EvacuationStudy& study, const study::Summary& summary);

/// Runs one replication as a stream for simview.
void write_frames(std::ostream& out, const QueueModel& model, std::span<const Shelter> shelters, double frame_seconds);

}  // namespace scenario::evacuation
