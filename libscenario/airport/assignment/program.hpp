#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace scenario::assignment {

/// A mixed-integer linear program, to be minimised. Every variable is at least 0.
struct IntegerProgram {
    static constexpr double unbounded = std::numeric_limits<double>::max();

    struct Variable {
        double cost{};
        double most{1};
        bool whole{true};
    };
    struct Term {
        int variable{};
        double factor{1};
    };
    struct Row {
        double least{-unbounded};
        double most{unbounded};
        std::size_t end{};  ///< In `terms`; it begins where the row before it ends.
    };

    std::vector<Variable> variables;
    std::vector<Term> terms;
    std::vector<Row> rows;
    double cutoff{unbounded};  ///< Only solutions that cost less are of interest.

    int add(Variable variable) {
        variables.push_back(variable);
        return static_cast<int>(variables.size() - 1);
    }
    /// Makes a row of the terms added since the last one.
    void end_row(double least, double most) { rows.push_back({least, most, terms.size()}); }
};

/// What a solver tells as it goes, so that nothing is lost when it is stopped.
struct ProgramListener {
    /// No solution costs less. Once the search is complete, it is the cost of the best one, or else the cutoff.
    std::function<void(double)> bound;
    std::function<void(std::span<const double>)> solution;
};

/// It should return within `share` of the time that is left.
using ProgramSolver = std::function<void(const IntegerProgram&, double share, const ProgramListener&)>;

}  // namespace scenario::assignment
