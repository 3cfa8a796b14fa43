#include "libscenario/conversion/sites.hpp"

#include "libscenario/conversion/box_index.hpp"
#include "libscenario/conversion/polygons.hpp"
#include "libscenario/core/parallel.hpp"
#include "libscenario/geometry/region.hpp"

namespace scenario::conversion {
namespace {

constexpr double smallest_building = 2 * square_metre;

class SiteFinder {
public:
    SiteFinder(std::vector<Survey::Outline>& sources, std::vector<Finding>& dropped)
        : m_sources{sources}, m_dropped{dropped} {}

    std::vector<Site> run(const Network& network, const std::vector<bool>& usable, Reporter& reporter) && {
        repair_outlines();
        drop_covered_outlines();
        const auto entrances = find_entrances(network, usable, m_outlines, reporter);
        std::vector<Site> sites;
        for (std::size_t i = 0; i < m_outlines.size(); ++i) {
            if (entrances[i]) {
                sites.push_back({i, m_outlines[i], m_sources[i].built_share, *entrances[i]});
            } else if (!m_outlines[i].empty()) {
                drop(i, "it is enclosed, so every straight entrance would cross another building");
            }
        }
        return sites;
    }

private:
    void drop(std::size_t outline, std::string reason, std::string detail = {}) {
        m_outlines[outline].clear();
        m_dropped.push_back({Finding::Kind::building, m_sources[outline].source, Finding::Action::dropped,
                             std::move(reason), std::move(detail)});
    }

    void repair_outlines() {
        m_outlines.resize(m_sources.size());
        parallel_for(m_outlines.size(), 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                auto& outline = m_sources[i];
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
                if (!outline.courtyards.empty()) {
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
                    drop(i, "it lies within another building or its courtyard", m_sources[other].source);
                }
                return covered;
            });
        }
    }

    std::vector<Survey::Outline>& m_sources;
    std::vector<Finding>& m_dropped;
    std::vector<Polygon> m_outlines;  ///< Empty for those that are dropped.
};

}  // namespace

std::vector<Site> find_sites(std::vector<Survey::Outline>& outlines, const Network& network,
                             const std::vector<bool>& usable, std::vector<Finding>& dropped, Reporter& reporter) {
    return SiteFinder{outlines, dropped}.run(network, usable, reporter);
}

}  // namespace scenario::conversion
