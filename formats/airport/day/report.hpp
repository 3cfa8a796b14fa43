#pragma once

#include <cstddef>
#include <ostream>
#include <string>

#include "formats/airport/day/study.hpp"

namespace scenario::airport {

inline constexpr int study_format_version = 1;

void write_study_report(std::ostream& out, const GateStudy& study, const study::Summary& summary);

/// The answer to one plan under --score, with no line end.
[[nodiscard]] std::string score_line(const study::Study& study, const study::Summary& summary, std::size_t violations);

}  // namespace scenario::airport
