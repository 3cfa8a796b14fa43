#include "libscenario/pedestrian/journey/wayfinder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <string>

#include "libscenario/base/core/words.hpp"

namespace scenario::journey {

Closures::Closures(const FieldSummary& field, std::span<const std::string> names)
    : exits(field.exits().size()), links(field.layout().links.size()) {
    std::vector<std::string> known;
    std::ranges::transform(field.exits(), std::back_inserter(known), &Doorway::name);
    std::ranges::transform(field.layout().links, std::back_inserter(known), &Link::name);
    for (const std::string& name : names) {
        const bool is_exact = std::ranges::count(known, name) > 0;
        bool found = false;
        for (std::size_t i = 0; i < known.size(); ++i) {
            const bool is_exit = i < exits.size();
            if (is_exact ? known[i] == name
                         : lower_case(known[i]) == lower_case(name) || (is_exit && "exit:" + known[i] == name)) {
                (is_exit ? exits[i] : links[i - exits.size()]) = true;
                found = true;
            }
        }
        if (!found) {
            std::ranges::sort(known);
            known.erase(std::unique(known.begin(), known.end()), known.end());
            std::ranges::transform(known, known.begin(), in_quotes);
            throw Error{fmt::format("the field has no exit or link called {}", in_quotes(name)),
                        known.empty() ? "it has none at all" : "it has " + listed(known, 40)};
        }
    }
    for (std::size_t i = 0; i < exits.size(); ++i) {
        if (exits[i] && std::ranges::count(field.exits(), field.exits()[i].goal, &Doorway::goal) > 1) {
            throw Error{"this field file cannot tell its exits apart", "make it again with pathfield"};
        }
    }
}

double Wayfinder::Aim::least_metres(Point point) const {
    return distance(point, {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)});
}

Wayfinder::Wayfinder(const Field& field, const Egress& egress, double door_flow)
    : m_field{field}, m_graph{field}, m_closed{field, egress.closed}, m_single_targets(field.goals().size()) {
    for (const Link& link : field.layout().links) {
        m_rules.emplace_back(link, egress.belts_run, door_flow);
    }
    for (LinkEnd end = 0; end < m_graph.end_count(); ++end) {
        const LinkRules& link = m_rules[end / 2];
        const bool is_open = !m_closed.links[end / 2] && link.admits(end);
        m_rides.push_back(is_open ? link.seconds(end, adult_speed, 0) * adult_speed : never);
    }
}

std::vector<GoalIndex> Wayfinder::with_exits(std::span<const GoalIndex> goals) const {
    const auto all = m_field.find_goal("exit");
    std::vector<GoalIndex> result;
    const auto add = [&](GoalIndex goal) {
        if (std::ranges::count(result, goal) == 0) {
            result.push_back(goal);
        }
    };
    for (const GoalIndex goal : goals) {
        bool is_exit = false;
        for (std::size_t i = 0; i < m_field.exits().size(); ++i) {
            if (const Doorway& door = m_field.exits()[i]; goal == all || goal == door.named_goal) {
                is_exit = true;
                if (!m_closed.exits[i]) {
                    add(door.goal);
                }
            }
        }
        if (!is_exit) {
            add(goal);
        }
    }
    return result;
}

bool Wayfinder::comes_back(const Ways& ways, LinkEnd end) const {
    for (LinkEnd at = field::other_end(end); m_graph.level(at) != m_graph.level(end);) {
        const auto& next = ways.onward[at].next;
        if (!next) {
            return false;
        }
        at = field::other_end(next->end);
    }
    return true;
}

Wayfinder::Ways Wayfinder::ways_to(std::span<const GoalIndex> goals) const {
    Ways ways{std::vector<std::vector<Aim>>(m_field.level_count()), m_graph.towards(goals, m_rides)};
    const auto add = [&](LevelIndex level, GoalIndex goal, double onward) {
        Aim aim{goal, onward};
        for (const Polygon& area : m_field.level(level).goals()[goal].areas) {
            std::ranges::for_each(area, [&](Point corner) { aim.box.include(corner); });
        }
        if (!aim.box.empty()) {
            ways.aims[level].push_back(aim);
        }
    };
    for (LevelIndex level = 0; level < m_field.level_count(); ++level) {
        std::ranges::for_each(goals, [&](GoalIndex goal) { add(level, goal, 0); });
    }
    for (LinkEnd end = 0; end < m_graph.end_count(); ++end) {
        const auto& way = ways.onward[end];
        const bool is_best = way.next && way.next->end == end;
        if (way.by_link < never && (is_best || !comes_back(ways, end))) {
            add(m_graph.level(end), m_field.goal_of(end), way.by_link);
        }
    }
    return ways;
}

Wayfinder::Target Wayfinder::target(GoalIndex goal, std::span<const GoalIndex> others) {
    if (others.empty() && goal < m_single_targets.size() && m_single_targets[goal]) {
        return *m_single_targets[goal];
    }
    std::vector<GoalIndex> goals{goal};
    goals.insert(goals.end(), others.begin(), others.end());
    if (const GoalIndex last = std::ranges::max(goals); last >= m_field.named_goal_count()) {
        throw Error{fmt::format("the field has no goal with the index {}", last)};
    }
    const auto [known, is_new] = m_other_targets.try_emplace(goals, static_cast<Target>(m_targets.size()));
    if (is_new) {
        m_targets.push_back(ways_to(with_exits(goals)));
    }
    if (others.empty()) {
        m_single_targets[goal] = known->second;
    }
    return known->second;
}

bool Wayfinder::has_way(Target target, LevelIndex level, Point point) const {
    return std::ranges::any_of(aims(target, level),
                               [&](const Aim& aim) { return m_field.level(level).reachable(aim.goal, point); });
}

std::optional<GoalIndex> Wayfinder::best_aim(Target target, LevelIndex level, Point point) {
    const std::span<const Aim> all = aims(target, level);
    if (all.size() < 2) {
        return has_way(target, level, point) ? std::optional{all.front().goal} : std::nullopt;
    }
    std::optional<GoalIndex> best;
    double least = never;
    const auto bound = [&](const Aim& aim) { return aim.least_metres(point) + aim.onward; };
    const auto consider = [&](const Aim& aim) {
        if (const double cost = bound(aim) < least ? metres(level, point, aim.goal) + aim.onward : never;
            cost < least) {
            best = aim.goal;
            least = cost;
        }
    };
    // The most promising one comes first, so that few others need to be traced.
    consider(std::ranges::min(all, {}, bound));
    std::ranges::for_each(all, consider);
    return best;
}

std::optional<Wayfinder::Start> Wayfinder::best_start(GoalIndex from, Target target) {
    const auto [known, is_new] = m_starts.try_emplace({from, target});
    double least = never;
    for (LevelIndex level = 0; is_new && level < m_field.level_count(); ++level) {
        const Field& floor = m_field.level(level);
        for (std::size_t area = 0; area < floor.goals().at(from).areas.size(); ++area) {
            const auto middle = floor.middle(from, area);
            for (const Aim& aim : middle ? aims(target, level) : std::span<const Aim>{}) {
                if (const double cost = floor.distance_from(*middle, aim.goal).value_or(never) + aim.onward;
                    cost < least) {
                    known->second = Start{level, area, *middle, aim.goal};
                    least = cost;
                }
            }
        }
    }
    return known->second;
}

Wayfinder::Start Wayfinder::start_or_first(GoalIndex from, Target target) {
    const auto start = best_start(from, target);
    return start ? *start : best_start(from, this->target(from)).value();
}

double Wayfinder::metres(LevelIndex level, Point point, GoalIndex goal) {
    const Field& floor = m_field.level(level);
    const Cell cell = floor.cell_at(point);
    if (cell == no_cell) {
        return never;
    }
    auto& pages = m_metres[{level, goal}];
    pages.resize(floor.cell_count() / page_cells + 1);
    std::unique_ptr<Page>& page = pages[cell / page_cells];
    if (!page) {
        page = std::make_unique<Page>();
        page->fill(-1);
    }
    float& known = (*page)[cell % page_cells];
    if (known < 0) {
        known = static_cast<float>(floor.distance_from(point, goal).value_or(never));
    }
    return known;
}

}  // namespace scenario::journey
