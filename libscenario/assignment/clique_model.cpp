#include "libscenario/assignment/clique_model.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace scenario::assignment {
namespace {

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
    add_gate_rows();
    if (with_costs && !problem.links.empty()) {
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

bool CliqueModel::alike(Stand one, Stand other) const {
    const Problem& problem = m_problem;
    if (m_with_waits || !problem.neighbours[one].empty() || !problem.neighbours[other].empty()) {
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
    for (std::size_t third = 0; m_with_costs && !problem.links.empty() && third < problem.stands(); ++third) {
        if (between(one, third) != between(other, third) || between(third, one) != between(third, other)) {
            return false;
        }
    }
    return true;
}

void CliqueModel::merge_gates() {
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
        auto group =
            std::ranges::find_if(candidates, [&](std::size_t index) { return alike(m_groups[index].front(), gate); });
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
    m_choices.resize(m_groups.size());
    m_options.resize(m_problem.size());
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

/// A link's passengers flow from the class of one stay to that of the other.
void CliqueModel::add_links() {
    std::vector<Problem::Link> links;
    std::size_t variables = 0;
    for (StayNumber stay = 0; stay < m_problem.size(); ++stay) {
        for (const Problem::Link& link : m_problem.links[stay]) {
            if (link.from == stay) {
                links.push_back(link);
                variables += m_options[link.from].size() * m_options[link.to].size();
            }
        }
    }
    if (variables > most_link_variables) {
        m_relaxed = true;
        return;
    }
    for (const Problem::Link& link : links) {
        const std::vector<Option>& to = m_options[link.to];
        const int first = static_cast<int>(m_program.variables.size());
        for (const Option& from : m_options[link.from]) {
            for (const Option& end : to) {
                const double cost =
                    m_problem.link_cost(link, m_groups[from.group].front(), m_groups[end.group].front());
                m_program.terms.push_back({m_program.add({cost, 1, false})});
            }
            m_program.terms.push_back({from.variable, -1});
            m_program.end_row(0, 0);
        }
        for (int end = 0; end < std::ssize(to); ++end) {
            for (int flow = first + end; flow < std::ssize(m_program.variables); flow += static_cast<int>(to.size())) {
                m_program.terms.push_back({flow});
            }
            m_program.terms.push_back({to[end].variable, -1});
            m_program.end_row(0, 0);
        }
    }
}

/// Two stays pay their wait if they share a gate, or have neighbouring ones. No gates are merged here.
void CliqueModel::add_waits() {
    const auto charge = [&](StayNumber one, StayNumber other, double wait, const auto& related) {
        const int paid = m_program.add({wait, 1, false});
        for (const Option& first : m_options[one]) {
            const std::size_t begin = m_program.terms.size();
            for (const Option& second : m_options[other]) {
                if (const Stand gate = m_groups[first.group].front();
                    gate != m_problem.remote() && related(gate, m_groups[second.group].front())) {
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
            charge(one, other, wait, std::equal_to{});
        }
        if (const double wait = m_problem.neighbour_waits ? (*m_problem.neighbour_waits)(one, other) : 0; wait > 0) {
            charge(one, other, wait,
                   [&](Stand a, Stand b) { return std::ranges::count(m_problem.neighbours[a], b) > 0; });
        }
        return true;
    });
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
