#pragma once

#include "formats/town/evacuation/study.hpp"
#include "tools/evacsim/inputs.hpp"

// What a run with a hazard adds to the study. It works out only what the outputs will show.

namespace scenario::evacsim {

void describe_hazard(evacuation::EvacuationStudy& study, const Options& options, const Inputs& inputs);

void record_hazard(study::Record& record, const evacuation::EvacuationStudy& study, const Inputs& inputs,
                   std::size_t replication, const evacuation::QueueModel& model, const evacuation::Result& result);

}  // namespace scenario::evacsim
