#pragma once

#include <string>

#include "formats/report/frames/reader.hpp"

namespace scenario::view {

/// A frame as the page asks for it, in columns that a browser uses without parsing. frames(5) has the layout.
[[nodiscard]] std::string encode_compact(ParsedFrame frame, double seconds);

}  // namespace scenario::view
