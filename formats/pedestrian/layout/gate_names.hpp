#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/layout.hpp>

#include <string>
#include <vector>

namespace scenario::layout {

/// A name for the gate nearest a pixel.
struct GateName {
    std::string name;
    Point near;
    Location where;
};

/// Reads a table with the columns gate, x and y.
[[nodiscard]] std::vector<GateName> read_gate_names(const Source& source, Reporter& reporter);

/// Throws Error if two names fall on one gate, or two gates would have one ID.
void name_gates(Layer& gates, const std::vector<GateName>& names);

}  // namespace scenario::layout
