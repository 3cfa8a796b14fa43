#include "libscenario/conversion/survey.hpp"

#include <fmt/core.h>

#include <map>

#include "libscenario/conversion/box_index.hpp"
#include "libscenario/conversion/legacy_builder.hpp"
#include "libscenario/conversion/network.hpp"
#include "libscenario/conversion/polygons.hpp"
#include "libscenario/core/disjoint_sets.hpp"
#include "libscenario/core/parallel.hpp"
#include "libscenario/geometry/region.hpp"

namespace scenario {

namespace conversion {
namespace {

constexpr double entrance_width = 2 * metre;
constexpr double smallest_building = 2 * square_metre;

/// Turns metres into whole millimetres from the south-west corner, and gives that corner.
Point move_to_grid(Survey& survey) {
    const auto each_point = [&](const auto& visit) {
        for (auto& street : survey.streets) {
            std::ranges::for_each(street.points, visit);
        }
        for (auto& outline : survey.outlines) {
            std::ranges::for_each(outline.ring, visit);
        }
    };
    Box box;
    each_point([&](Point point) { box.include(point); });
    if (!(std::hypot(box.width(), box.height()) < 2'147'000)) {
        throw Error{fmt::format("the source spans {:.0f} by {:.0f} km, which is too large for 32-bit millimetres",
                                box.width() / 1000, box.height() / 1000),
                    "choose a part under 2,147 km from corner to corner with --bbox"};
    }
    const Point origin{std::floor(box.min.x) - 1, std::floor(box.min.y) - 1};
    each_point([&](Point& point) { point = rounded((point - origin) * metre); });
    return origin;
}

class MapBuilder {
public:
    explicit MapBuilder(Survey survey) : m_survey{std::move(survey)}, m_result{.origin = move_to_grid(m_survey)} {}

    SurveyedMap run(Reporter& reporter) && {
        m_network = join_streets(m_survey.streets);
        keep_largest_part();
        repair_outlines();
        drop_covered_outlines();
        std::vector<bool> usable;
        usable.reserve(m_network.links.size());
        for (const auto& link : m_network.links) {
            usable.push_back(m_survey.streets[link.street].takes_entrances);
        }
        if (std::ranges::count(usable, true) == 0) {
            usable.flip();
        }
        m_entrances = find_entrances(m_network, usable, m_outlines, reporter);
        add_buildings();
        add_roads();
        link_nodes(m_result.map);
        return std::move(m_result);
    }

private:
    void drop(std::size_t outline, std::string reason, std::string detail = {}) {
        m_outlines[outline].clear();
        m_result.findings.push_back({Finding::Kind::building, m_survey.outlines[outline].source,
                                     Finding::Action::dropped, std::move(reason), std::move(detail)});
    }

    void keep_largest_part() {
        if (m_network.links.empty()) {
            throw Error{"the source has no roads of any length", "check that its coordinates are what its CRS says"};
        }
        DisjointSets parts{m_network.nodes.size()};
        for (const auto& link : m_network.links) {
            parts.join(link.head, link.tail);
        }
        std::vector<double> lengths(m_network.nodes.size());
        for (const auto& link : m_network.links) {
            lengths[parts.find(link.head)] += distance(m_network.nodes[link.head], m_network.nodes[link.tail]);
        }
        const auto largest = static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
        std::vector<const char*> faults(m_survey.streets.size(), "it has no length, or lies along another road");
        for (const auto& link : m_network.links) {
            faults[link.street] =
                parts.find(link.head) == largest ? nullptr : "it is not joined to the largest network";
        }
        std::erase_if(m_network.links, [&](const auto& link) { return parts.find(link.head) != largest; });
        for (std::size_t i = 0; i < faults.size(); ++i) {
            const auto& street = m_survey.streets[i];
            if (faults[i] != nullptr) {
                m_result.findings.push_back({Finding::Kind::road, street.source, Finding::Action::dropped, faults[i]});
            } else {
                m_result.findings.insert(m_result.findings.end(), street.findings.begin(), street.findings.end());
            }
        }
    }

    void repair_outlines() {
        m_outlines.resize(m_survey.outlines.size());
        parallel_for(m_outlines.size(), 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                auto& outline = m_survey.outlines[i];
                m_outlines[i] = repaired(outline.ring);
                const auto note = [&](const char* repair) {
                    outline.findings.push_back(
                        {Finding::Kind::building, outline.source, Finding::Action::repaired, repair});
                };
                if (signed_area(m_outlines[i]) != std::abs(signed_area(outline.ring))) {
                    note("its outline crosses itself, so the largest loop is kept");
                } else if (!outline.ring.empty() && outline.ring.front() != outline.ring.back()) {
                    note("its outline is open, so its ends are joined");
                }
                if (outline.built_share < 1) {
                    note("its courtyard is filled in, but does not count as floor space");
                }
            }
        });
        for (std::size_t i = 0; i < m_outlines.size(); ++i) {
            if (signed_area(m_outlines[i]) < smallest_building) {
                drop(i, "its outline encloses less than 2 square metres");
            }
        }
    }

    /// Drops each outline that lies mostly within a larger one, or within an earlier one of its own size.
    void drop_covered_outlines() {
        std::vector<Box> boxes(m_outlines.size());
        std::ranges::transform(m_outlines, boxes.begin(), [](const Polygon& ring) { return bounding_box(ring); });
        const BoxIndex index{boxes};
        for (std::size_t i = 0; i < m_outlines.size(); ++i) {
            if (m_outlines[i].empty()) {
                continue;
            }
            const Point inner = inner_point(m_outlines[i]);
            const double area = signed_area(m_outlines[i]);
            index.any({inner, inner}, [&](std::size_t other) {
                const Polygon& cover = m_outlines[other];
                const bool covered = std::pair{signed_area(cover), i} > std::pair{area, other} &&
                                     contains(cover, inner) &&
                                     Region{cover}.within(Region{m_outlines[i]}).area() > 0.8 * area;
                if (covered) {
                    drop(i, "it lies within another building or its courtyard", m_survey.outlines[other].source);
                }
                return covered;
            });
        }
    }

    void add_buildings() {
        for (std::size_t i = 0; i < m_outlines.size(); ++i) {
            auto& outline = m_survey.outlines[i];
            if (m_entrances[i]) {
                const PlaceId id = ++m_last_id;
                m_result.map.buildings.push_back(legacy_building(
                    id, m_outlines[i], m_entrances[i]->label, outline.floors, outline.material, outline.built_share));
                outline.findings.insert(outline.findings.begin(), {Finding::Kind::building, outline.source});
                for (Finding& finding : outline.findings) {
                    finding.id = id;
                    m_result.findings.push_back(std::move(finding));
                }
            } else if (!m_outlines[i].empty()) {
                drop(i, "it is enclosed, so every straight entrance would cross another building");
            }
        }
        if (m_result.map.buildings.empty()) {
            throw Error{fmt::format("no buildings are left of the source's {}; of the last, {}", m_outlines.size(),
                                    m_result.findings.back().reason),
                        "check that its coordinates are what its CRS says"};
        }
    }

    LegacyMap::Node add_node(Point point) {
        m_result.map.nodes.push_back({.id = ++m_last_id, .position = legacy_position(point)});
        return m_result.map.nodes.back();
    }

    /// The links, split where entrances leave them, and the entrances as roads of their own.
    void add_roads() {
        LegacyMap& map = m_result.map;
        std::vector<std::optional<LegacyMap::Node>> ends(m_network.nodes.size());
        const auto end_node = [&](std::size_t node) {
            ends[node] = ends[node] ? *ends[node] : add_node(m_network.nodes[node]);
            return *ends[node];
        };
        std::vector<std::map<int, LegacyMap::Node>> stations(m_network.links.size());
        auto building = map.buildings.begin();
        for (const auto& entrance : m_entrances) {
            if (!entrance) {
                continue;
            }
            const auto& link = m_network.links[entrance->link];
            const bool at_end = entrance->station == 0 || entrance->station == entrance->last_station;
            if (!at_end && !stations[entrance->link].contains(entrance->station)) {
                stations[entrance->link].emplace(entrance->station, add_node(entrance->foot));
            }
            const LegacyMap::Node foot = at_end ? end_node(entrance->station == 0 ? link.head : link.tail)
                                                : stations[entrance->link].at(entrance->station);
            const LegacyMap::Node door = entrance->door == entrance->foot ? foot : add_node(entrance->door);
            if (door.id != foot.id) {
                map.roads.push_back(legacy_road(++m_last_id, foot, door, entrance_width, 1));
            }
            (building++)->entrances = {door.id};
        }
        for (std::size_t i = 0; i < m_network.links.size(); ++i) {
            const auto& link = m_network.links[i];
            const auto& street = m_survey.streets[link.street];
            LegacyMap::Node head = end_node(link.head);
            stations[i].emplace(std::numeric_limits<int>::max(), end_node(link.tail));
            for (const auto& [station, tail] : stations[i]) {
                map.roads.push_back(legacy_road(++m_last_id, head, tail, street.width * metre, street.lanes_each_way));
                m_result.findings.push_back({.kind = Finding::Kind::road, .source = street.source, .id = m_last_id});
                head = tail;
            }
        }
    }

    Survey m_survey;
    SurveyedMap m_result;
    Network m_network;
    std::vector<Polygon> m_outlines;  ///< Empty for those that are dropped.
    std::vector<std::optional<Entrance>> m_entrances;
    PlaceId m_last_id{};
};

}  // namespace
}  // namespace conversion

SurveyedMap build_map(Survey survey, Reporter& reporter) {
    if (survey.streets.empty() || survey.outlines.empty()) {
        throw Error{survey.streets.empty() ? "the source has no roads" : "the source has no buildings"};
    }
    return conversion::MapBuilder{std::move(survey)}.run(reporter);
}

}  // namespace scenario
