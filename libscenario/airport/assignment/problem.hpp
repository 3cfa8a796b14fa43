#pragma once

#include <scenario/assignment.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/airport/assignment/lateness.hpp"
#include "libscenario/airport/assignment/span.hpp"

namespace scenario::assignment {

/// A stay's number in a Problem: its place in the order of scheduled starts.
using StayNumber = std::uint32_t;
/// A gate's index, or Problem::remote().
using Stand = std::uint16_t;
/// A stand for each StayNumber.
using Stands = std::vector<Stand>;

/// What a plan comes to, or what a move changes of that. Problem::beats() ranks two of them.
struct Score {
    int remote{};  ///< 0 where the remote stand has a price and no more.
    double cost{};
    int changes{};
    int faults{};  ///< Violations that are left from the given plan.

    Score& operator+=(const Score& other) {
        remote += other.remote;
        cost += other.cost;
        changes += other.changes;
        faults += other.faults;
        return *this;
    }
    friend Score operator-(Score a, const Score& b) { return a += {-b.remote, -b.cost, -b.changes, -b.faults}; }

    /// Costs that differ by less than this are equal.
    [[nodiscard]] double tolerance() const { return 1e-9 * (1 + std::abs(cost)); }
};

/// The sums from which the variance of idle times follows.
struct IdleTimes {
    double count{};
    double sum{};
    double squares{};

    void add(Ticks from, Ticks to) {
        const Minutes length = static_cast<double>(to - from) / 60'000;
        *this = *this + IdleTimes{1, length, length * length};
    }
    friend IdleTimes operator+(const IdleTimes& a, const IdleTimes& b) {
        return {a.count + b.count, a.sum + b.sum, a.squares + b.squares};
    }
    friend IdleTimes operator-(const IdleTimes& a, const IdleTimes& b) {
        return {a.count - b.count, a.sum - b.sum, a.squares - b.squares};
    }
    [[nodiscard]] double variance() const { return (squares - sum * sum / count) / count; }
};

/// A schedule, its rules and an objective, reduced to the numbers that both solvers work on.
struct Problem {
    static constexpr double forbidden = std::numeric_limits<double>::infinity();

    /// A cost between two stays, however far apart they are in time. Each of the two lists it.
    struct Link {
        enum class Kind : std::uint8_t {
            transfer,        ///< The weight is times `between`.
            gate_wait,       ///< It counts if they share a gate...
            neighbour_wait,  ///< ...or if their gates block each other.
        };
        StayNumber from{};
        StayNumber to{};
        double weight{};
        Kind kind{};
    };

    std::size_t gates{};
    std::vector<std::uint32_t> stays;  ///< Indices into Schedule::stays.
    std::vector<Span> spans;
    Ticks buffer{};
    std::vector<std::vector<GateIndex>> neighbours;  ///< By gate.
    std::vector<std::optional<Stand>> given;

    std::optional<int> max_changes;
    // Under that limit, the given plan's violations may remain. These two are by stay, and empty if it has none.
    std::vector<bool> misplaced;                   ///< Its given gate is closed, or does not accept it.
    std::vector<std::vector<StayNumber>> clashes;  ///< The stays that it clashes with in the given plan.
    bool clashes_are_faults{};                     ///< Otherwise they cost their waits.

    int allowed_remote{};
    std::optional<Span> idle_within;       ///< When the gates are open, if the variance of idle times is the cost.
    bool remote_first{};                   ///< The fewest remote stays come before any cost.
    bool counts_gates{};                   ///< Each gate in use costs 1.
    std::vector<double> costs;             ///< By stay and stand: all that depends on no other stay, or `forbidden`.
    std::vector<std::vector<Link>> links;  ///< By stay; empty if there are none.
    std::vector<double> between;           ///< By two stands; empty without transfers.
    std::optional<PairWaits> gate_waits;
    std::optional<PairWaits> neighbour_waits;
    Ticks horizon{};  ///< Stays that lie this far apart have no waits, except those in `links`.

    [[nodiscard]] std::size_t size() const { return stays.size(); }
    [[nodiscard]] Stand remote() const { return static_cast<Stand>(gates); }
    [[nodiscard]] std::size_t stands() const { return gates + 1; }

    [[nodiscard]] double cost(StayNumber stay, Stand stand) const { return costs[stay * stands() + stand]; }
    [[nodiscard]] bool allows(StayNumber stay, Stand stand) const { return cost(stay, stand) != forbidden; }
    [[nodiscard]] Score score(StayNumber stay, Stand stand) const {
        const bool changed = given[stay].value_or(stand) != stand;
        return {remote_first && stand == remote() ? 1 : 0, cost(stay, stand), changed ? 1 : 0,
                !changed && has_faults() && misplaced[stay] ? 1 : 0};
    }
    [[nodiscard]] bool has_faults() const { return !clashes.empty(); }
    [[nodiscard]] bool may_clash(StayNumber stay) const { return has_faults() && !clashes[stay].empty(); }
    /// How many faults a stay has at a stand with the other stays of a plan.
    [[nodiscard]] int clash_faults(StayNumber stay, Stand stand, const Stands& plan) const;
    [[nodiscard]] int excess_remote(int remote) const { return std::max(0, remote - allowed_remote); }
    /// By faults, excess remote stays, cost and changes. Each counts only where those before it are equal.
    [[nodiscard]] bool beats(const Score& one, const Score& other) const {
        if (one.faults != other.faults) {
            return one.faults < other.faults;
        }
        if (excess_remote(one.remote) != excess_remote(other.remote)) {
            return one.remote < other.remote;
        }
        if (std::abs(one.cost - other.cost) > one.tolerance()) {
            return one.cost < other.cost;
        }
        return one.remote != other.remote ? one.remote < other.remote : one.changes < other.changes;
    }
    [[nodiscard]] double link_cost(const Link& link, Stand from, Stand to) const {
        if (link.kind == Link::Kind::transfer) {
            return link.weight * between[from * stands() + to];
        }
        return from != remote() && are_related(link.kind, from, to) ? link.weight : 0;
    }
    [[nodiscard]] bool are_related(Link::Kind kind, Stand gate, Stand other) const {
        return kind == Link::Kind::gate_wait ? gate == other : std::ranges::count(neighbours[gate], other) > 0;
    }
    void add_link(const Link& link) {
        links.resize(size());
        links[link.from].push_back(link);
        links[link.to].push_back(link);
    }
    [[nodiscard]] std::span<const Link> links_of(StayNumber stay) const {
        return links.empty() ? std::span<const Link>{} : links[stay];
    }

    /// Of a plan that breaks no rule, worked out afresh.
    [[nodiscard]] Score score(const Stands& plan) const;
    /// No plan does better in any of its members.
    [[nodiscard]] Score ideal() const;
    [[nodiscard]] Plan to_plan(const Stands& plan) const;
};

/// Throws Error as assign_gates() does.
[[nodiscard]] Problem make_problem(const Schedule& schedule, const Conditions& conditions,
                                   const AssignmentOptions& options);

}  // namespace scenario::assignment
