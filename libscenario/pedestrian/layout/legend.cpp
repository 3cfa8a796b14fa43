#include "libscenario/pedestrian/layout/legend.hpp"

namespace scenario::layout {

Legend default_legend() {
    return {.objects = {{{248, 206, 204}, "restaurant"},
                        {{218, 232, 252}, "shop"},
                        {{213, 232, 212}, "general"},
                        {{225, 213, 231}, "services"},
                        {{204, 204, 204}, "route"},
                        {{245, 245, 245}, "checkin"},
                        {{204, 0, 204}, "toilets", false},
                        {{153, 255, 255}, "info"},
                        {{0, 76, 153}, "rest-space", false}},
            .items = {{{221, 221, 221}, "lines"}, {{0, 0, 0}, "planes", false, 170'000, 200'000}},
            .gates = {{204, 0, 0}, "gates"},
            .objects_eps = 0.0001,
            .items_eps = 0};
}

Layer layer_for(const LegendEntry& entry) {
    return {.name = entry.name, .colour = entry.colour, .fill = entry.fill};
}

}  // namespace scenario::layout
