#pragma once

#include "formats/io/text/json.hpp"

// Brings the lines of shards of the format versions 1 and 2 into today's form. Both functions throw Error or
// Json::exception for a damaged line.

namespace scenario::study {

/// Up to version 2, a header kept a tool's facts among the study's, and most of them as text.
void upgrade_header(Json& header);

/// Version 1, which only gatesim wrote, kept its figures by position.
void name_first_figures(Json& line);

}  // namespace scenario::study
