#include "libscenario/town/conversion/borders.hpp"

#include <algorithm>
#include <unordered_map>

#include "libscenario/town/conversion/passability.hpp"
#include "libscenario/town/conversion/polygons.hpp"

namespace scenario::conversion {

namespace {

using Sides = std::vector<ModernMap::Side>;

bool is_sound(const Sides& sides) {
    Polygon ring;
    std::vector<bool> open;
    for (const auto& side : sides) {
        ring.push_back(rounded(side.start * metre));
        open.push_back(side.neighbour.has_value());
    }
    return signed_area(ring) > 0 && is_valid(ring) && !find_fault(ring, open);
}

/// With each bent border to the neighbour replaced by its chord. If both shapes stay valid, they share the same ground.
Sides with_chords(const Sides& sides, PlaceId neighbour) {
    Sides kept;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (sides[i].neighbour != neighbour || sides[(i + sides.size() - 1) % sides.size()].neighbour != neighbour) {
            kept.push_back(sides[i]);
        }
    }
    return kept;
}

/// With walls for all sides to the neighbour but the one that starts at `start`.
Sides with_one_opening(Sides sides, PlaceId neighbour, Point start) {
    for (auto& side : sides) {
        if (side.neighbour == neighbour && side.start != start) {
            side.neighbour.reset();
        }
    }
    return sides;
}

/// The sides to a neighbour, longest first.
std::vector<Segment> openings_to(const Sides& sides, PlaceId neighbour) {
    std::vector<Segment> openings;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (sides[i].neighbour == neighbour) {
            openings.push_back({sides[i].start, sides[(i + 1) % sides.size()].start});
        }
    }
    std::ranges::stable_sort(openings, {}, [](const Segment& side) { return -distance(side.from, side.to); });
    return openings;
}

void straighten(ModernMap::Area& a, ModernMap::Area& b) {
    const auto adopt = [&](Sides of_a, Sides of_b) {
        const bool sound = is_sound(of_a) && is_sound(of_b);
        if (sound) {
            a.sides = std::move(of_a);
            b.sides = std::move(of_b);
        }
        return sound;
    };
    adopt(with_chords(a.sides, b.id), with_chords(b.sides, a.id));
    const std::vector<Segment> openings = openings_to(a.sides, b.id);
    for (std::size_t i = 0; openings.size() > 1 && i < openings.size(); ++i) {
        const auto [from, to] = openings[i];
        if (adopt(with_one_opening(a.sides, b.id, from), with_one_opening(b.sides, a.id, to))) {
            return;
        }
    }
}

}  // namespace

void straighten_borders(std::vector<ModernMap::Area>& roads) {
    std::unordered_map<PlaceId, ModernMap::Area*> by_id;
    for (auto& road : roads) {
        by_id.emplace(road.id, &road);
    }
    // A border that is in the way of another may be straight by the second pass.
    for (int pass = 0; pass < 2; ++pass) {
        for (auto& road : roads) {
            for (const auto& side : Sides{road.sides}) {
                if (side.neighbour > road.id &&
                    std::ranges::count(road.sides, side.neighbour, &ModernMap::Side::neighbour) > 1) {
                    straighten(road, *by_id.at(*side.neighbour));
                }
            }
        }
    }
}

}  // namespace scenario::conversion
