#include "formats/town/gis/osm/osm.hpp"

#include <stdexcept>

#include "tests/fuzz/targets/readers.hpp"

namespace scenario::fuzz {

void osm_file(const Source& input) {
    for (const auto& near : {std::optional<Box>{}, std::optional{Box{{3, 0}, {3.001, 0.011}}}}) {
        gis::osm::read_features(input, {[](const gis::osm::Tags&) { return true; }, near},
                                [](const gis::osm::Feature& feature) {
                                    for (const gis::osm::Area& area : feature.areas) {
                                        if (area.outline.size() < 4 || area.outline.front() != area.outline.back()) {
                                            throw std::logic_error{"a ring is not closed"};
                                        }
                                    }
                                });
    }
}

}  // namespace scenario::fuzz
