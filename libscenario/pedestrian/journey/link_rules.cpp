#include "libscenario/pedestrian/journey/link_rules.hpp"

#include <algorithm>
#include <cmath>

#include "libscenario/pedestrian/field/link_graph.hpp"

namespace scenario::journey {
namespace {

// The SFPE hydraulic model: the speed along the slope is k (1 - a D), where D is persons on a square metre.
constexpr double sfpe_k = 1.077;  // For steps of 280 by 180 mm.
constexpr double sfpe_a = 0.266;
constexpr double free_density = 0.54;
constexpr double best_density = 1 / (2 * sfpe_a);
constexpr double boundary_layers = 0.3;
/// Fruin's speed up a stair, as a share of that down.
constexpr double upward_share = 0.77;
constexpr double stored_density = 2.5;

constexpr double escalator_speed = 0.5;
constexpr double escalator_step_depth = 0.4;
constexpr double escalator_lane_width = 0.5;
/// The share of the places on an escalator that a queue fills.
constexpr double escalator_load = 0.6;
constexpr double walkway_speed = 0.65;

}  // namespace

LinkRules::LinkRules(const Link& link, bool belts_run, double door_flow)
    : m_link{&link}, m_runs{belts_run && link.kind != LinkKind::stairs} {
    double places = stored_density * link.width * link.length;
    if (link.kind == LinkKind::walkway) {
        m_flow = door_flow * link.width;
    } else if (m_runs) {
        const double abreast = std::max(1.0, std::floor(link.width / escalator_lane_width + 1e-9));
        m_flow = escalator_load * abreast * escalator_speed / escalator_step_depth;
        places = abreast * link.length / escalator_step_depth;
    } else {
        m_flow = sfpe_k / (4 * sfpe_a) * std::max(link.width - boundary_layers, link.width / 2);
    }
    m_storage = static_cast<std::size_t>(std::clamp(places, 2.0, 1e9));
}

bool LinkRules::admits(LinkEnd end) const {
    return field::admits(*m_link, end) || (m_link->kind != LinkKind::stairs && !m_runs);
}

Seconds LinkRules::seconds(LinkEnd end, double free_speed, std::size_t others) const {
    if (m_link->kind == LinkKind::walkway) {
        return m_link->length / (free_speed + (m_runs ? walkway_speed : 0));
    }
    if (m_runs) {
        return m_link->length / escalator_speed;
    }
    const double own =
        sfpe_k * (1 - sfpe_a * free_density) * free_speed / adult_speed * (end % 2 == 0 ? upward_share : 1);
    // Above the density of the greatest flow, the rest stand in a queue, and their wait is counted at the far end.
    const double density = std::min(static_cast<double>(others) / (m_link->width * m_link->length), best_density);
    return m_link->length / (density > free_density ? std::min(own, sfpe_k * (1 - sfpe_a * density)) : own);
}

Turnstile::Turnstile(double flow, double width, Seconds time_step) : m_headway{1 / flow} {
    constexpr double lane_width = 0.6;
    m_credit = std::max(time_step, (std::floor(width / lane_width) - 1) * m_headway);
}

void Turnstile::pass(Seconds now) {
    m_next = std::max(m_next, now - m_credit) + m_headway;
}

}  // namespace scenario::journey
