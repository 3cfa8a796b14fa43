#pragma once

#include <string_view>
#include <vector>

#include "formats/io/table/table.hpp"

// A table of `minutes,share`, in which each row has the share of the people for the period that ends at its minutes.

namespace scenario {

struct RunningShare {
    double minutes{};
    double share{};  ///< Of all periods up to there.
};

/// It runs from a share of 0 at 0 minutes to a share of 1. `who` is such as "passengers who come".
[[nodiscard]] std::vector<RunningShare> read_running_shares(const Source& source, const Headings& minutes_headings,
                                                            double most_minutes, std::string_view who,
                                                            Reporter& reporter);

}  // namespace scenario
