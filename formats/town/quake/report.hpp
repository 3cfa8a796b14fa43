#pragma once

#include <ostream>
#include <string>

#include "libscenario/base/study/study.hpp"

namespace scenario::quake {

/// The study's `facts` setting is a JSON object, and its `files` label a JSON array. Both go into the report.
void write_report(std::ostream& out, const study::Study& study, const study::Summary& summary);

/// The main figures in one line, for a picture.
[[nodiscard]] std::string headline(const study::Study& study, const study::Summary& summary);

}  // namespace scenario::quake
