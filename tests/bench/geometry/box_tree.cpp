// Prints the seconds that BoxIndex and GEOS's STRtree take for the searches that entrances need, in a town of 10,000
// houses: the first house beside a straight way, and the 8 nearest.

#include <scenario/random.hpp>

#include <fmt/core.h>
#include <geos_c.h>

#include <algorithm>
#include <ctime>
#include <utility>
#include <vector>

#include "libscenario/town/conversion/box_index.hpp"

namespace {

using namespace scenario;
using namespace scenario::conversion;

GEOSGeometry* diagonal_of(const Box& box) {
    GEOSCoordSequence* ends = GEOSCoordSeq_create(2, 2);
    GEOSCoordSeq_setXY(ends, 0, box.min.x, box.min.y);
    GEOSCoordSeq_setXY(ends, 1, box.max.x, box.max.y);
    return GEOSGeom_createLineString(ends);
}

std::vector<const Box*> overlapping(GEOSSTRtree* tree, const Box& box) {
    std::vector<const Box*> found;
    GEOSGeometry* line = diagonal_of(box);
    const auto keep = [](void* item, void* list) {
        static_cast<std::vector<const Box*>*>(list)->push_back(static_cast<const Box*>(item));
    };
    GEOSSTRtree_query(tree, line, keep, &found);
    GEOSGeom_destroy(line);
    return found;
}

template <typename Search>
void report(const char* name, const std::vector<Segment>& ways, const Search& search) {
    const std::clock_t start = std::clock();
    const auto hits = std::ranges::count_if(ways, search);
    fmt::print("{} {} {}\n", name, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, hits);
}

}  // namespace

int main() {
    initGEOS(nullptr, nullptr);
    Random random{1, "town"};
    const auto anywhere = [&](double size) { return Point{random.uniform(0, size), random.uniform(0, size)}; };
    std::vector<Box> boxes(10'000);
    GEOSSTRtree* tree = GEOSSTRtree_create(10);
    for (Box& box : boxes) {
        box.min = anywhere(1500);
        box.max = box.min + Point{10, 10};
        GEOSSTRtree_insert(tree, diagonal_of(box), &box);
    }
    const BoxIndex index{boxes};
    std::vector<Segment> ways(200'000);
    for (Segment& way : ways) {
        way.from = anywhere(1500);
        way.to = way.from + anywhere(120) - Point{60, 60};
    }
    const auto blocks = [](const Box& box, const Segment& way) { return gap(way, Segment{box.min, box.max}) < 0.75; };
    report("ours along", ways, [&](const Segment& way) {
        return index.any_along(way, 0.75, [&](std::size_t i) { return blocks(boxes[i], way); });
    });
    report("geos along", ways, [&](const Segment& way) {
        return std::ranges::any_of(overlapping(tree, box_of(way, 0.75)),
                                   [&](const Box* box) { return blocks(*box, way); });
    });
    report("ours nearest", ways,
           [&](const Segment& way) { return index.nearest({way.from, way.from}, 8).size() == 8; });
    // GEOS finds only the one nearest, so the search widens until it has enough.
    report("geos nearest", ways, [&](const Segment& way) {
        std::vector<const Box*> found;
        for (double reach = 15; found.size() < 16; reach *= 2) {
            found = overlapping(tree, box_of({way.from, way.from}, reach));
        }
        std::ranges::partial_sort(found, found.begin() + 8, {},
                                  [&](const Box* box) { return distance(box->min, way.from); });
        return true;
    });
}
