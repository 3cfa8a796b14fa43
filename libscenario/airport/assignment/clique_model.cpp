#include "libscenario/airport/assignment/clique_model.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace scenario::assignment {
namespace {

using LinkKind = Problem::Link::Kind;

// Past these, the solver would not finish even the linear relaxation in useful time.
constexpr std::size_t most_wait_rows = 20'000;
constexpr std::size_t most_link_variables = 200'000;

/// Calls `visit` for each two stays that might wait for each other, the earlier first, until it returns false.
template <typename Visit>
void for_each_close_pair(const Problem& problem, const Visit& visit) {
    for (StayNumber one = 0; one < problem.size(); ++one) {
        const Ticks end = problem.spans[one].end;
        for (StayNumber other = one + 1; other < problem.size() && problem.spans[other].start < end + problem.horizon;
             ++other) {
            if (problem.spans[other].start >= end && !visit(one, other)) {
                return;
            }
        }
    }
}

bool has_few_waits(const Problem& problem) {
    std::size_t rows = 0;
    for_each_close_pair(problem, [&](StayNumber one, StayNumber other) {
        rows += (*problem.gate_waits)(one, other) > 0 ? problem.gates : 0;
        return rows <= most_wait_rows;
    });
    return rows <= most_wait_rows;
}

}  // namespace

CliqueModel::CliqueModel(const Problem& problem, bool with_costs) : m_problem{problem}, m_with_costs{with_costs} {
    if (with_costs && problem.gate_waits) {
        m_with_waits = has_few_waits(problem);
        m_relaxed = !m_with_waits;
    }
    merge_gates();
    add_choices();
    if (with_costs && link_variables() > most_link_variables / 10) {
        m_merges_apart = true;
        m_program = {};
        merge_gates();
        add_choices();
    }
    add_gate_rows();
    add_change_limit();
    if (with_costs && !problem.between.empty()) {
        add_links();
    }
    if (m_with_waits) {
        add_waits();
    }
}

CliqueModel CliqueModel::fewest_remote(const Problem& problem) {
    return {problem, false};
}

CliqueModel CliqueModel::least_cost(const Problem& problem, int most_remote) {
    CliqueModel model{problem, true};
    if (problem.remote_first) {
        for (const Choice& choice : model.m_choices.back()) {
            model.m_program.terms.push_back({choice.variable});
        }
        model.m_program.end_row(0, most_remote);
    }
    return model;
}

bool CliqueModel::equivalent(Stand one, Stand other) const {
    const Problem& problem = m_problem;
    if (m_with_waits || problem.max_changes || !problem.neighbours[one].empty() || !problem.neighbours[other].empty()) {
        return false;
    }
    for (StayNumber stay = 0; stay < problem.size(); ++stay) {
        if (m_with_costs ? problem.cost(stay, one) != problem.cost(stay, other)
                         : problem.allows(stay, one) != problem.allows(stay, other)) {
            return false;
        }
    }
    const auto between = [&](std::size_t from, std::size_t to) {
        return problem.between[from * problem.stands() + to];
    };
    for (std::size_t third = 0; m_with_costs && !problem.between.empty() && third < problem.stands(); ++third) {
        const bool apart = m_merges_apart && (third == one || third == other);
        if (apart ? between(one, other) != between(other, one)
                  : between(one, third) != between(other, third) || between(third, one) != between(third, other)) {
            return false;
        }
    }
    return true;
}

void CliqueModel::merge_gates() {
    m_groups.clear();
    m_group_of.clear();
    std::vector<Random> prints(m_problem.gates, Random{0, "gate"});
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (Stand gate = 0; gate < m_problem.remote(); ++gate) {
            const double cost = m_with_costs || !m_problem.allows(stay, gate) ? m_problem.cost(stay, gate) : 0;
            prints[gate] = prints[gate].fork(std::bit_cast<std::uint64_t>(cost));
        }
    }
    std::map<std::uint64_t, std::vector<std::size_t>> groups_by_print;
    for (Stand gate = 0; gate < m_problem.remote(); ++gate) {
        std::vector<std::size_t>& candidates = groups_by_print[prints[gate]()];
        auto group = std::ranges::find_if(candidates,
                                          [&](std::size_t index) { return equivalent(m_groups[index].front(), gate); });
        if (group == candidates.end()) {
            group = candidates.insert(group, m_groups.size());
            m_groups.emplace_back();
        }
        m_groups[*group].push_back(gate);
        m_group_of.push_back(*group);
    }
    m_groups.push_back({m_problem.remote()});
}

void CliqueModel::add_choices() {
    m_choices.assign(m_groups.size(), {});
    m_options.assign(m_problem.size(), {});
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (std::size_t group = 0; group < m_groups.size(); ++group) {
            if (const Stand stand = m_groups[group].front(); m_problem.allows(stay, stand)) {
                const Score score = m_problem.score(stay, stand);
                const int variable = m_program.add({m_with_costs ? score.cost : score.remote});
                m_choices[group].push_back({stay, variable});
                m_options[stay].push_back({group, variable});
                m_program.terms.push_back({variable});
            }
        }
        m_program.end_row(1, 1);
    }
}

/// A set of overlapping stays is largest just before one of them ends, if one has begun since the last such set.
void CliqueModel::add_cliques(std::span<const Choice> choices, Ticks gap, double most, std::optional<int> gates_open) {
    std::vector<Choice> present;
    for (std::size_t next = 0; next < choices.size();) {
        present.push_back(choices[next++]);
        const auto gone = [&](const Choice& choice) {
            return next == choices.size() ||
                   m_problem.spans[choice.stay].end + gap <= m_problem.spans[choices[next].stay].start;
        };
        if (std::ranges::any_of(present, gone) && (gates_open || static_cast<double>(present.size()) > most)) {
            for (const Choice& choice : present) {
                m_program.terms.push_back({choice.variable});
            }
            if (gates_open) {
                m_program.terms.push_back({*gates_open, -1});
            }
            m_program.end_row(-IntegerProgram::unbounded, gates_open ? 0 : most);
        }
        std::erase_if(present, gone);
    }
}

void CliqueModel::add_gate_rows() {
    for (std::size_t group = 0; group + 1 < m_groups.size(); ++group) {
        const auto size = static_cast<double>(m_groups[group].size());
        const bool counted = m_with_costs && m_problem.counts_gates;
        add_cliques(m_choices[group], m_problem.buffer, size,
                    counted ? std::optional{m_program.add({1, size})} : std::nullopt);
        for (const GateIndex neighbour : m_problem.neighbours[m_groups[group].front()]) {
            if (m_group_of[neighbour] > group) {
                std::vector<Choice> both;
                std::ranges::merge(m_choices[group], m_choices[m_group_of[neighbour]], std::back_inserter(both), {},
                                   &Choice::stay, &Choice::stay);
                add_cliques(both, 0, 1, std::nullopt);
            }
        }
    }
}

void CliqueModel::add_change_limit() {
    if (!m_problem.max_changes) {
        return;
    }
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (const Option& option : m_options[stay]) {
            if (m_problem.score(stay, m_groups[option.group].front()).changes > 0) {
                m_program.terms.push_back({option.variable});
            }
        }
    }
    m_program.end_row(0, *m_problem.max_changes);
}

std::size_t CliqueModel::link_variables() const {
    std::size_t variables = 0;
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (const Problem::Link& link : m_problem.links_of(stay)) {
            variables += link.from == stay && link.kind == LinkKind::transfer
                             ? m_options[link.from].size() * m_options[link.to].size()
                             : 0;
        }
    }
    return variables;
}

/// A link's passengers flow from the class of one stay to that of the other. Within a class whose gates lie apart, a
/// second flow stands for one gate that serves both. `sharing` gets those, by stay.
void CliqueModel::add_link(const Problem::Link& link, std::vector<std::vector<Choice>>& sharing) {
    const std::vector<Option>& to = m_options[link.to];
    std::vector<std::vector<IntegerProgram::Term>> arriving(to.size());
    const auto add_flow = [&](std::size_t end, double cost) {
        m_program.terms.push_back({m_program.add({cost, 1, false})});
        return arriving[end].emplace_back(m_program.terms.back()).variable;
    };
    const bool may_share = !m_problem.spans[link.from].meets(m_problem.spans[link.to], m_problem.buffer);
    for (const Option& from : m_options[link.from]) {
        const Stand gate = m_groups[from.group].front();
        for (std::size_t end = 0; end < to.size(); ++end) {
            const double cost = m_problem.link_cost(link, gate, m_groups[to[end].group].back());
            add_flow(end, cost);
            if (to[end].group == from.group && may_share && cost > m_problem.link_cost(link, gate, gate)) {
                const int shared = add_flow(end, m_problem.link_cost(link, gate, gate));
                m_relaxed = true;
                if (link.from < link.to) {
                    sharing[link.from].push_back({link.to, shared});
                    sharing[link.to].push_back({link.from, shared});
                }
            }
        }
        m_program.terms.push_back({from.variable, -1});
        m_program.end_row(0, 0);
    }
    for (std::size_t end = 0; end < to.size(); ++end) {
        m_program.terms.insert(m_program.terms.end(), arriving[end].begin(), arriving[end].end());
        m_program.terms.push_back({to[end].variable, -1});
        m_program.end_row(0, 0);
    }
}

void CliqueModel::add_links() {
    if (link_variables() > most_link_variables) {
        m_relaxed = true;
        return;
    }
    std::vector<std::vector<Choice>> sharing(m_problem.size());
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (const Problem::Link& link : m_problem.links_of(stay)) {
            if (link.from == stay && link.kind == LinkKind::transfer) {
                add_link(link, sharing);
            }
        }
    }
    // Of stays that overlap, at most one can share a gate with a given other.
    for (std::vector<Choice>& partners : sharing) {
        std::ranges::stable_sort(partners, {}, &Choice::stay);
        add_cliques(partners, m_problem.buffer, 1, std::nullopt);
    }
}

/// Two stays pay their wait if they share a gate, or have neighbouring ones. No gates are merged here.
void CliqueModel::add_waits() {
    const auto charge = [&](StayNumber one, StayNumber other, double wait, LinkKind kind) {
        const int paid = m_program.add({wait, 1, false});
        for (const Option& first : m_options[one]) {
            const std::size_t begin = m_program.terms.size();
            for (const Option& second : m_options[other]) {
                if (const Stand gate = m_groups[first.group].front();
                    gate != m_problem.remote() && m_problem.are_related(kind, gate, m_groups[second.group].front())) {
                    m_program.terms.push_back({second.variable});
                }
            }
            if (m_program.terms.size() > begin) {
                m_program.terms.insert(m_program.terms.end(), {{first.variable}, {paid, -1}});
                m_program.end_row(-IntegerProgram::unbounded, 1);
            }
        }
    };
    for_each_close_pair(m_problem, [&](StayNumber one, StayNumber other) {
        if (const double wait = (*m_problem.gate_waits)(one, other); wait > 0) {
            charge(one, other, wait, LinkKind::gate_wait);
        }
        if (const double wait = m_problem.neighbour_waits ? (*m_problem.neighbour_waits)(one, other) : 0; wait > 0) {
            charge(one, other, wait, LinkKind::neighbour_wait);
        }
        return true;
    });
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (const Problem::Link& link : m_problem.links_of(stay)) {
            if (link.from == stay && link.kind != LinkKind::transfer) {
                charge(link.from, link.to, link.weight, link.kind);
            }
        }
    }
}

/// Within a class, taking the first free gate in order of time needs no more gates than the largest overlap.
std::optional<Stands> CliqueModel::decode(std::span<const double> values) const {
    if (values.size() != m_program.variables.size()) {
        return std::nullopt;
    }
    Stands plan;
    std::vector<Ticks> free_from(m_problem.stands(), std::numeric_limits<Ticks>::min());
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        const auto chosen =
            std::ranges::find_if(m_options[stay], [&](const Option& option) { return values[option.variable] > 0.5; });
        if (chosen == m_options[stay].end()) {
            return std::nullopt;
        }
        const Stands& group = m_groups[chosen->group];
        const auto stand = std::ranges::find_if(group, [&](Stand gate) {
            return gate == m_problem.remote() || free_from[gate] <= m_problem.spans[stay].start;
        });
        if (stand == group.end()) {
            return std::nullopt;
        }
        free_from[*stand] = m_problem.spans[stay].end + m_problem.buffer;
        plan.push_back(*stand);
    }
    return plan;
}

}  // namespace scenario::assignment
