#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/layout.hpp>

#include <ostream>

namespace scenario {

/// Reads layout.json, ours or airport-ai's, and pairs its planes with its gates. Throws Error for a fault, and warns
/// of keys that it does not know.
[[nodiscard]] Layout read_layout(const Source& source, Reporter& reporter);

void write_layout(std::ostream& out, const Layout& layout);

}  // namespace scenario
