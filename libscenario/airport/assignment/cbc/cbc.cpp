#include "libscenario/airport/assignment/cbc/cbc.hpp"

#include <fmt/core.h>

#include <CbcEventHandler.hpp>
#include <CbcModel.hpp>
#include <CbcSolver.hpp>
#include <CoinPackedMatrix.hpp>
#include <OsiClpSolverInterface.hpp>
#include <algorithm>
#include <chrono>
#include <string>

namespace scenario::assignment {
namespace {

/// Passes on the solutions and bounds of the main search. Heuristics run smaller searches, with copies of this.
class CbcProgress : public CbcEventHandler {
public:
    CbcProgress(const IntegerProgram& program, const ProgramListener& listener)
        : m_program{&program}, m_listener{&listener} {}

    using CbcEventHandler::event;
    CbcAction event(CbcEvent which) override {
        if (model_->parentModel() != nullptr || model_->getNumCols() != std::ssize(m_program->variables)) {
            return noAction;
        }
        if (model_->bestSolution() != nullptr && model_->getObjValue() < m_best) {
            m_best = model_->getObjValue();
            m_listener->solution({model_->bestSolution(), m_program->variables.size()});
        }
        if (which == treeStatus) {
            m_listener->bound(std::min(model_->getBestPossibleObjValue(), m_program->cutoff));
        }
        return noAction;
    }

    [[nodiscard]] CbcEventHandler* clone() const override { return new CbcProgress{*this}; }

private:
    const IntegerProgram* m_program;
    const ProgramListener* m_listener;
    double m_best{IntegerProgram::unbounded};
};

void load_program(OsiClpSolverInterface& solver, const IntegerProgram& program) {
    std::vector<int> columns;
    std::vector<double> factors;
    for (const auto& term : program.terms) {
        columns.push_back(term.variable);
        factors.push_back(term.factor);
    }
    std::vector<CoinBigIndex> starts{0};
    std::vector<double> row_least;
    std::vector<double> row_most;
    for (const auto& row : program.rows) {
        starts.push_back(static_cast<CoinBigIndex>(row.end));
        row_least.push_back(row.least);
        row_most.push_back(row.most);
    }
    std::vector<double> costs;
    std::vector<double> most;
    for (const auto& variable : program.variables) {
        costs.push_back(variable.cost);
        most.push_back(variable.most);
    }
    const CoinPackedMatrix matrix{false,
                                  static_cast<int>(costs.size()),
                                  static_cast<int>(program.rows.size()),
                                  starts.back(),
                                  factors.data(),
                                  columns.data(),
                                  starts.data(),
                                  nullptr};
    solver.loadProblem(matrix, nullptr, most.data(), costs.data(), row_least.data(), row_most.data());
    for (int column = 0; column < std::ssize(costs); ++column) {
        if (program.variables[column].whole) {
            solver.setInteger(column);
        }
    }
}

/// With the cuts and heuristics of CBC's own program. Preprocessing is off, since it renumbers the variables.
void branch_and_cut(CbcModel& model, double seconds, double cutoff) {
    std::vector<std::string> words{
        "cbc",        "-log", "0", "-preprocess", "off", "-timeMode", "elapsed", "-seconds", fmt::format("{}", seconds),
        "-increment", "1e-9"};
    if (cutoff != IntegerProgram::unbounded) {
        words.insert(words.end(), {"-cutoff", fmt::format("{}", cutoff)});
    }
    words.insert(words.end(), {"-solve", "-quit"});
    std::vector<const char*> arguments(words.size());
    std::ranges::transform(words, arguments.begin(), [](const std::string& word) { return word.c_str(); });
    CbcSolverUsefulData settings;
    settings.noPrinting_ = true;
    settings.useSignalHandler_ = false;
    CbcMain0(model, settings);
    CbcMain1(static_cast<int>(arguments.size()), arguments.data(), model, [](CbcModel*, int) { return 0; }, settings);
}

}  // namespace

void solve_with_cbc(const IntegerProgram& program, double seconds, const ProgramListener& listener) {
    const auto start = std::chrono::steady_clock::now();
    const auto seconds_left = [&] {
        return seconds - std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
    };
    OsiClpSolverInterface solver;
    solver.messageHandler()->setLogLevel(0);
    load_program(solver, program);
    solver.initialSolve();
    if (!solver.isProvenOptimal()) {
        return;
    }
    listener.bound(std::min(solver.getObjValue(), program.cutoff));
    if (solver.getObjValue() >= program.cutoff || seconds_left() <= 0) {
        return;
    }

    CbcModel model{solver};
    const CbcProgress progress{program, listener};
    model.passInEventHandler(&progress);
    branch_and_cut(model, seconds_left(), program.cutoff);
    if (model.bestSolution() != nullptr) {
        listener.solution({model.bestSolution(), program.variables.size()});
    }
    // When its time runs out inside a linear solve, CBC may take that for infeasibility.
    if (seconds_left() > 0 && (model.isProvenOptimal() || model.isProvenInfeasible())) {
        listener.bound(
            std::min(model.bestSolution() != nullptr ? model.getObjValue() : program.cutoff, program.cutoff));
    }
}

}  // namespace scenario::assignment
