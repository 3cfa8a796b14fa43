#pragma once

#include <scenario/assignment.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/assignment/lateness.hpp"
#include "libscenario/assignment/span.hpp"

namespace scenario::assignment {

/// A stay's number in a Problem: its place in the order of scheduled starts.
using StayNumber = std::uint32_t;
/// A gate's index, or Problem::remote().
using Stand = std::uint16_t;
/// A stand for each StayNumber.
using Stands = std::vector<Stand>;

/// What a plan comes to, or what a move changes of that. Each member counts only where those above it are equal.
struct Score {
    int remote{};  ///< 0 where the remote stand has a price and no more.
    double cost{};
    int changes{};

    Score& operator+=(const Score& other) {
        remote += other.remote;
        cost += other.cost;
        changes += other.changes;
        return *this;
    }
    friend Score operator-(Score a, const Score& b) { return a += {-b.remote, -b.cost, -b.changes}; }

    /// Costs that differ by less than this are equal.
    [[nodiscard]] double tolerance() const { return 1e-9 * (1 + std::abs(cost)); }
    [[nodiscard]] bool beats(const Score& other) const {
        if (remote != other.remote) {
            return remote < other.remote;
        }
        return std::abs(cost - other.cost) > tolerance() ? cost < other.cost : changes < other.changes;
    }
};

/// A schedule, its rules and an objective, reduced to the numbers that both solvers work on.
struct Problem {
    static constexpr double forbidden = std::numeric_limits<double>::infinity();

    /// Passengers who change between two stays. Each of the two lists it.
    struct Link {
        StayNumber from{};
        StayNumber to{};
        double weight{};  ///< Times `between`.
    };

    std::size_t gates{};
    std::vector<std::uint32_t> stays;  ///< Indices into Schedule::stays.
    std::vector<Span> spans;
    Ticks buffer{};
    std::vector<std::vector<GateIndex>> neighbours;  ///< By gate.
    std::vector<std::optional<Stand>> given;

    bool remote_first{};                   ///< The fewest remote stays come before any cost.
    bool counts_gates{};                   ///< Each gate in use costs 1.
    std::vector<double> costs;             ///< By stay and stand: all that depends on no other stay, or `forbidden`.
    std::vector<std::vector<Link>> links;  ///< By stay; empty without transfers.
    std::vector<double> between;           ///< By two stands.
    std::optional<PairWaits> gate_waits;
    std::optional<PairWaits> neighbour_waits;
    Ticks horizon{};  ///< Stays that lie this far apart have no waits.

    [[nodiscard]] std::size_t size() const { return stays.size(); }
    [[nodiscard]] Stand remote() const { return static_cast<Stand>(gates); }
    [[nodiscard]] std::size_t stands() const { return gates + 1; }

    [[nodiscard]] double cost(StayNumber stay, Stand stand) const { return costs[stay * stands() + stand]; }
    [[nodiscard]] bool allows(StayNumber stay, Stand stand) const { return cost(stay, stand) != forbidden; }
    [[nodiscard]] Score score(StayNumber stay, Stand stand) const {
        return {remote_first && stand == remote() ? 1 : 0, cost(stay, stand),
                given[stay].value_or(stand) != stand ? 1 : 0};
    }
    [[nodiscard]] double link_cost(const Link& link, Stand from, Stand to) const {
        return link.weight * between[from * stands() + to];
    }
    [[nodiscard]] std::span<const Link> links_of(StayNumber stay) const {
        return links.empty() ? std::span<const Link>{} : links[stay];
    }

    /// Of a plan that breaks no rule, worked out afresh.
    [[nodiscard]] Score score(const Stands& plan) const;
    /// No plan does better in any of the three.
    [[nodiscard]] Score ideal() const;
    [[nodiscard]] Plan to_plan(const Stands& plan) const;
};

/// Throws Error as assign_gates() does.
[[nodiscard]] Problem make_problem(const Schedule& schedule, const Conditions& conditions,
                                   const AssignmentOptions& options);

}  // namespace scenario::assignment
