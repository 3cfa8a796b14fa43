#include "formats/town/gis/stretches.hpp"

#include <algorithm>

namespace scenario::gis {

std::vector<osm::Line> stretches_within(osm::Line line, const Box& box) {
    line.nodes.resize(line.points.size());
    std::vector<osm::Line> stretches;
    bool continues = false;
    for (std::size_t i = 1; i < line.points.size(); ++i) {
        const Point from = line.points[i - 1];
        const Point step = line.points[i] - from;
        double enter = 0;
        double leave = 1;
        for (const auto axis : {&Point::x, &Point::y}) {
            const double low = box.min.*axis - from.*axis;
            const double high = box.max.*axis - from.*axis;
            if (step.*axis != 0) {
                enter = std::max(enter, std::min(low / step.*axis, high / step.*axis));
                leave = std::min(leave, std::max(low / step.*axis, high / step.*axis));
            } else if (low > 0 || high < 0) {
                leave = -1;
            }
        }
        if (enter < leave) {
            if (!continues) {
                stretches.push_back({{from + step * enter}, {line.nodes[i - 1]}});
            }
            stretches.back().points.push_back(leave == 1 ? line.points[i] : from + step * leave);
            stretches.back().nodes.push_back(line.nodes[i]);
        }
        continues = enter < leave && leave == 1;
    }
    return stretches;
}

}  // namespace scenario::gis
