#include <fmt/core.h>

#include <unordered_map>

#include "libscenario/base/core/disjoint_sets.hpp"
#include "libscenario/town/conversion/box_index.hpp"
#include "libscenario/town/conversion/conversion.hpp"
#include "libscenario/town/conversion/passability.hpp"
#include "libscenario/town/conversion/polygons.hpp"

namespace scenario::conversion {

namespace {

class Validator {
public:
    explicit Validator(const ModernMap& map) : m_building_count{map.buildings.size()} {
        for (const auto* areas : {&map.buildings, &map.roads}) {
            for (const auto& area : *areas) {
                m_indices.try_emplace(area.id, m_areas.size());
                m_areas.push_back(&area);
                Polygon& ring = m_rings.emplace_back();
                for (const auto& side : area.sides) {
                    ring.push_back(rounded(side.start * metre));
                }
            }
        }
    }

    std::vector<std::string> run(Faults faults) && {
        std::vector<Box> boxes(m_areas.size());
        DisjointSets parts{m_areas.size()};
        for (std::size_t i = 0; i < m_areas.size(); ++i) {
            if (faults != Faults::of_shapes) {
                check_neighbours(i, parts);
            }
            if (faults == Faults::of_links) {
                continue;
            }
            if (is_valid(m_rings[i])) {
                boxes[i] = bounding_box(m_rings[i]);
                check_passage(i);
            } else {
                add(i, "has an outline that crosses or touches itself");
            }
        }
        check_overlaps(boxes);
        if (faults != Faults::of_shapes) {
            check_reach(parts);
        }
        return std::move(m_problems);
    }

private:
    [[nodiscard]] std::string name_of(std::size_t shape) const {
        return fmt::format("{} {}", shape < m_building_count ? "building" : "road", m_areas[shape]->id);
    }

    void add(std::size_t shape, std::string_view fault) {
        m_problems.push_back(fmt::format("{} {}", name_of(shape), fault));
    }

    [[nodiscard]] bool opens(std::size_t shape, const Segment& side, PlaceId to) const {
        for (std::size_t i = 0; i < m_rings[shape].size(); ++i) {
            const Segment own = side_of(m_rings[shape], i);
            if (m_areas[shape]->sides[i].neighbour == to &&
                ((own.from == side.to && own.to == side.from) || (own.from == side.from && own.to == side.to))) {
                return true;
            }
        }
        return false;
    }

    void check_neighbours(std::size_t shape, DisjointSets& parts) {
        const auto& area = *m_areas[shape];
        for (std::size_t i = 0; i < area.sides.size(); ++i) {
            const auto id = area.sides[i].neighbour;
            if (!id) {
                continue;
            }
            if (!m_indices.contains(*id)) {
                add(shape, fmt::format("names the neighbour {}, which is not in the map", *id));
            } else if (*id == area.id) {
                add(shape, "names itself as a neighbour");
            } else if (!opens(m_indices.at(*id), side_of(m_rings[shape], i), area.id)) {
                add(shape, fmt::format("names the neighbour {}, which does not name it on the same edge", *id));
            } else {
                parts.join(shape, m_indices.at(*id));
            }
        }
    }

    void check_passage(std::size_t shape) {
        std::vector<bool> open;
        for (const auto& side : m_areas[shape]->sides) {
            open.push_back(side.neighbour.has_value());
        }
        const auto fault = find_fault(m_rings[shape], open);
        if (!fault) {
            return;
        }
        const PlaceId neighbour = m_areas[shape]->sides[fault->side].neighbour.value_or(0);
        if (fault->kind == ShapeFault::Kind::centre_outside) {
            add(shape, "does not contain its own centroid");
        } else if (fault->kind == ShapeFault::Kind::hidden_opening) {
            add(shape, fmt::format("has no line of sight from its centroid to its edge with {}", neighbour));
        } else if (fault->kind == ShapeFault::Kind::narrow_opening) {
            add(shape, fmt::format("has less than 1 m of room at its edge with {}", neighbour));
        } else if (shape >= m_building_count) {
            add(shape, fmt::format("narrows to less than 1 m near its edge with {}", neighbour));
        }
    }

    void check_overlaps(const std::vector<Box>& boxes) {
        const BoxIndex index{boxes};
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            index.each(boxes[i], [&](std::size_t other) {
                if (other > i && share_area(m_rings[i], m_rings[other])) {
                    add(i, "overlaps " + name_of(other));
                }
            });
        }
    }

    void check_reach(DisjointSets& parts) {
        std::vector<std::size_t> sizes(m_areas.size());
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            ++sizes[parts.find(i)];
        }
        const auto largest = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            if (parts.find(i) != largest) {
                add(i, "cannot be reached from the rest of the map");
            }
        }
    }

    std::size_t m_building_count;
    std::vector<const ModernMap::Area*> m_areas;
    std::vector<Polygon> m_rings;
    std::unordered_map<PlaceId, std::size_t> m_indices;
    std::vector<std::string> m_problems;
};

}  // namespace

std::vector<std::string> validator_problems(const ModernMap& map, Faults faults) {
    return Validator{map}.run(faults);
}

}  // namespace scenario::conversion
