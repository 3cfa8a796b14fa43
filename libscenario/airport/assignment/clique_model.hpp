#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libscenario/airport/assignment/problem.hpp"
#include "libscenario/airport/assignment/program.hpp"

namespace scenario::assignment {

/// A problem as an integer program: a binary for each stay and class of equivalent gates, and a row for each class and
/// largest set of stays that overlap.
class CliqueModel {
public:
    /// Counts the remote stays, and nothing else.
    [[nodiscard]] static CliqueModel fewest_remote(const Problem& problem);
    /// Has the problem's costs, and allows no more remote stays than this if they come first.
    [[nodiscard]] static CliqueModel least_cost(const Problem& problem, int most_remote);

    [[nodiscard]] IntegerProgram& program() { return m_program; }
    /// Whether it leaves out or simplifies costs between stays, as too many. Its bounds hold all the same.
    [[nodiscard]] bool relaxed() const { return m_relaxed; }
    /// Absent if the values are no plan.
    [[nodiscard]] std::optional<Stands> decode(std::span<const double> values) const;

private:
    /// A stay's use of a class.
    struct Choice {
        StayNumber stay{};
        int variable{};
    };
    struct Option {
        std::size_t group{};
        int variable{};
    };

    CliqueModel(const Problem& problem, bool with_costs);
    [[nodiscard]] bool equivalent(Stand one, Stand other) const;
    void merge_gates();
    void add_choices();
    void add_cliques(std::span<const Choice> choices, Ticks gap, double most, std::optional<int> gates_open);
    void add_gate_rows();
    void add_change_limit();
    [[nodiscard]] std::size_t link_variables() const;
    void add_link(const Problem::Link& link, std::vector<std::vector<Choice>>& sharing);
    void add_links();
    void add_waits();

    const Problem& m_problem;
    bool m_with_costs;
    bool m_with_waits{};
    bool m_relaxed{};
    bool m_merges_apart{};  ///< Gates of a class may lie apart, if all lie equally far from each other.
    IntegerProgram m_program;
    std::vector<Stands> m_groups;  ///< The classes of gates, and last the remote stand.
    std::vector<std::size_t> m_group_of;
    std::vector<std::vector<Choice>> m_choices;  ///< By group.
    std::vector<std::vector<Option>> m_options;  ///< By stay.
};

}  // namespace scenario::assignment
