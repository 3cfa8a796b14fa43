#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <set>

#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario {
namespace {

constexpr std::size_t most_paired = 5000;

/// Matches each of `few` to a different one of `many`, with the least sum of squared distances, by shortest
/// augmenting paths. Squares make the result the same however far all the planes stand to one side of their gates.
class Matching {
public:
    Matching(std::vector<Point> few, std::vector<Point> many)
        : m_few{std::move(few)},
          m_many{std::move(many)},
          m_few_price(m_few.size()),
          m_many_price(m_many.size()),
          m_partner(m_many.size()) {
        for (std::size_t newcomer = 0; newcomer < m_few.size(); ++newcomer) {
            admit(newcomer);
        }
    }

    /// Which of `few` this one of `many` has.
    [[nodiscard]] std::optional<std::size_t> partner(std::size_t index) const { return m_partner[index]; }

private:
    struct Step {
        double cost{std::numeric_limits<double>::infinity()};
        std::optional<std::size_t> from;
        bool settled{};
    };

    /// Tries the steps on from `asker`, reached by way of `from`, and settles the cheapest of all.
    std::size_t advance(std::vector<Step>& steps, std::size_t asker, std::optional<std::size_t> from) const {
        const double so_far = (from ? steps[*from].cost : 0) - m_few_price[asker];
        std::optional<std::size_t> best;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (steps[i].settled) {
                continue;
            }
            const Point apart = m_few[asker] - m_many[i];
            if (const double cost = so_far + dot(apart, apart) - m_many_price[i]; cost < steps[i].cost) {
                steps[i] = {cost, from};
            }
            if (!best || steps[i].cost < steps[*best].cost || (steps[i].cost == steps[*best].cost && !m_partner[i])) {
                best = i;
            }
        }
        steps[*best].settled = true;
        return *best;
    }

    void admit(std::size_t newcomer) {
        std::vector<Step> steps(m_many.size());
        std::size_t end = advance(steps, newcomer, std::nullopt);
        while (m_partner[end]) {
            end = advance(steps, *m_partner[end], end);
        }
        m_few_price[newcomer] = steps[end].cost;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (steps[i].settled && m_partner[i]) {
                m_few_price[*m_partner[i]] += steps[end].cost - steps[i].cost;
                m_many_price[i] -= steps[end].cost - steps[i].cost;
            }
        }
        for (; steps[end].from; end = *steps[end].from) {
            m_partner[end] = m_partner[*steps[end].from];
        }
        m_partner[end] = newcomer;
    }

    std::vector<Point> m_few;
    std::vector<Point> m_many;
    std::vector<double> m_few_price;
    std::vector<double> m_many_price;
    std::vector<std::optional<std::size_t>> m_partner;
};

std::vector<Point> centres_of(const Layer& layer) {
    if (layer.shapes.size() > most_paired) {
        throw Error{fmt::format("there are {} {}, and the limit is {}", layer.shapes.size(), layer.name, most_paired)};
    }
    std::vector<Point> centres;
    centres.reserve(layer.shapes.size());
    for (const auto& shape : layer.shapes) {
        centres.push_back(centroid(shape.outline));
    }
    return centres;
}

void pair_layer(Layer& planes, const Layer& gates) {
    std::set<std::string_view> gate_ids;
    for (const auto& gate : gates.shapes) {
        gate_ids.insert(gate.id);
    }
    for (auto& plane : planes.shapes) {
        if (gate_ids.contains(plane.id)) {
            plane.id = shape_id(planes.name, plane.outline);
            plane.numeric_id = false;
        }
    }
    const bool fewer_planes = planes.shapes.size() <= gates.shapes.size();
    const Matching matching{centres_of(fewer_planes ? planes : gates), centres_of(fewer_planes ? gates : planes)};
    for (std::size_t i = 0; i < std::max(planes.shapes.size(), gates.shapes.size()); ++i) {
        if (const auto partner = matching.partner(i)) {
            Shape& plane = planes.shapes[fewer_planes ? *partner : i];
            const Shape& gate = gates.shapes[fewer_planes ? i : *partner];
            plane.id = gate.id;
            plane.numeric_id = gate.numeric_id;
        }
    }
}

}  // namespace

void pair_planes(Layout& layout) {
    for (auto* layers : {&layout.objects, &layout.items}) {
        for (auto& layer : *layers) {
            if (layer.name == planes_layer) {
                pair_layer(layer, layout.gates);
            }
        }
    }
}

}  // namespace scenario
