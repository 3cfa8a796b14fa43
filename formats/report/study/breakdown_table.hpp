#pragma once

#include <scenario/statistics.hpp>

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "libscenario/base/study/study.hpp"

// The means of a study's breakdown, as CSV.

namespace scenario::study {

/// A figure's mean over the replications that have it. A time to reach has one only if all do.
[[nodiscard]] std::optional<double> cell_mean(const Study& study, const Summary& summary, std::size_t table,
                                              std::size_t row, std::size_t column);

/// The means of one row, each after a comma.
[[nodiscard]] std::string mean_cells(const Study& study, const Summary& summary, std::size_t table, std::size_t row);

/// The breakdown's rows that have a name. One without a name counts too, if any of its figures is not 0.
[[nodiscard]] std::vector<std::size_t> shown_rows(const Study& study, const Summary& summary, std::size_t table);

/// Those rows, with their names under `heading`.
void write_breakdown(std::ostream& out, const Study& study, const Summary& summary, std::size_t table,
                     const std::string& heading);

}  // namespace scenario::study
