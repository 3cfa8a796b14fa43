#pragma once

#include <fmt/core.h>

#include <vector>

#include "formats/pedestrian/crowd/density.hpp"
#include "formats/report/page/page.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::crowd {

/// Fruin's levels from A to F, with their persons/m², for every page that maps crowding.
[[nodiscard]] inline std::vector<page::KeyEntry> crowding_key() {
    std::vector<page::KeyEntry> key;
    for (std::size_t band = 0; band < service_colours.size(); ++band) {
        const bool last = band == fruin_square_metres.size();
        key.push_back({hex_text(service_colours.at(band)),
                       fmt::format("{}: {} {:.2f}", static_cast<char>('A' + band), last ? "over" : "up to",
                                   1 / fruin_square_metres.at(last ? band - 1 : band))});
    }
    return key;
}

}  // namespace scenario::crowd
