#pragma once

#include <scenario/formats/rescue.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "libscenario/town/conversion/conversion.hpp"
#include "libscenario/town/conversion/survey.hpp"

// What mapconv tells of a map and of what it did.

namespace scenario::mapconv {

using conversion::Finding;
using conversion::IdChange;
using conversion::ModernConversion;

/// The JSON of --info.
void write_info(std::ostream& out, const MapFolder& content);

/// The faults for which a simulator would refuse the map.
[[nodiscard]] std::vector<std::string> problems_of(const MapFolder& content);

void write_findings(std::ostream& out, const std::vector<Finding>& findings);
void write_id_changes(std::ostream& out, const std::vector<IdChange>& changes);

/// A note for each reason, with the buildings dropped for it.
void summarise(const std::vector<Finding>& findings, Reporter& reporter);
void summarise(const std::vector<IdChange>& changes, Reporter& reporter);

}  // namespace scenario::mapconv
