#pragma once

#include "formats/pedestrian/plan/records.hpp"

namespace scenario::layout {

/// DWG and binary DXF, which are known only so that they can be refused by name.
[[nodiscard]] bool is_binary_drawing(std::string_view bytes);

/// Visits the entities of model space, with each block replaced by what is in it.
void read_dxf(const Source& source, Reporter& reporter, const RecordVisitor& visit);

/// What the drawing's header says. Absent if it names no unit.
[[nodiscard]] std::optional<double> dxf_metres_per_unit(const Source& source);

}  // namespace scenario::layout
