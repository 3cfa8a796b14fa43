#pragma once

#include <scenario/airport.hpp>
#include <scenario/diagnostic.hpp>

#include <string>
#include <vector>

#include "formats/io/table/table.hpp"

namespace scenario {

[[nodiscard]] std::vector<std::string> distance_headings();

/// `known`, which may be empty, with the walks of a table `from,to,metres` in place of its own. A place is a gate,
/// `entrance` or `exit`. A walk that is given one way only serves both. Throws Error for a walk that neither has.
[[nodiscard]] Walks read_distances(const Table& table, const std::vector<Gate>& gates, const Walks& known,
                                   Reporter& reporter);

}  // namespace scenario
