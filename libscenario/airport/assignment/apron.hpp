#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/airport/assignment/problem.hpp"

namespace scenario::assignment {

/// Stays in no order, with constant time to add or remove one.
class StaySet {
public:
    explicit StaySet(std::size_t stays) : m_places(stays) {}

    [[nodiscard]] std::span<const StayNumber> stays() const { return m_stays; }
    void add(StayNumber stay) {
        m_places[stay] = m_stays.size();
        m_stays.push_back(stay);
    }
    void remove(StayNumber stay) {
        m_stays[m_places[stay]] = m_stays.back();
        m_places[m_stays.back()] = m_places[stay];
        m_stays.pop_back();
    }

private:
    std::vector<StayNumber> m_stays;
    std::vector<std::size_t> m_places;
};

/// A plan that breaks no rule, except those that the problem tolerates, kept as a timeline for each gate so that a
/// move costs little to judge. A stay may be lifted, and then counts for nothing until it is placed.
class Apron {
public:
    /// Positions in one gate's timeline, from `begin` up to `end`.
    struct Stretch {
        Stand gate{};
        std::size_t begin{};
        std::size_t end{};
    };

    /// Every stay starts lifted. Waits count `wait_weight` times.
    Apron(const Problem& problem, double wait_weight);

    [[nodiscard]] const Stands& plan() const { return m_plan; }
    [[nodiscard]] const Score& score() const { return m_score; }
    /// Falls as stays gather at fewer gates, long before one is empty. It is 0 unless gates are counted.
    [[nodiscard]] double scatter() const { return m_scatter; }
    [[nodiscard]] std::span<const StayNumber> remote_stays() const { return m_remote.stays(); }
    /// Those that have lost their given stand. Empty unless their number is limited.
    [[nodiscard]] std::span<const StayNumber> changed_stays() const { return m_changed.stays(); }
    [[nodiscard]] std::span<const StayNumber> stays(const Stretch& stretch) const {
        return std::span{m_timelines[stretch.gate]}.subspan(stretch.begin, stretch.end - stretch.begin);
    }

    /// The stays of a gate that come within `gap` of a stay. Where given clashes remain, it may hold others too.
    [[nodiscard]] Stretch near(Stand gate, StayNumber stay, Ticks gap) const;
    /// Adds the stays that keep a lifted stay from a gate: those at it, and at its neighbours.
    void list_obstacles(StayNumber stay, Stand gate, std::vector<StayNumber>& obstacles) const;
    [[nodiscard]] bool is_free(StayNumber stay, Stand gate) const;
    /// What placing a lifted stay would add.
    [[nodiscard]] Score placing(StayNumber stay, Stand stand) const;
    void place(StayNumber stay, Stand stand);
    void lift(StayNumber stay);
    /// Takes these stays, of which none is lifted, back to where they were when the plan had this score.
    void restore(std::span<const StayNumber> moved, std::span<const Stand> origins, const Score& score);

    /// Two gates may trade all that they hold between two moments at which neither is in use.
    struct Trade {
        Stretch one;
        Stretch other;
        Score change;
        double scatter{};
    };

    /// The shortest trade that takes a stay to another gate, and `extra` following stays of its own gate with it: a
    /// move, a swap or a chain. Absent if that breaks a rule.
    [[nodiscard]] std::optional<Trade> propose(StayNumber stay, Stand gate, std::size_t extra);
    void make(const Trade& trade);

private:
    static constexpr Stand lifted = std::numeric_limits<Stand>::max();

    /// As place() and lift(), but the score stays as it is.
    void insert(StayNumber stay, Stand stand);
    void remove(StayNumber stay);
    [[nodiscard]] bool obstructs(StayNumber other, StayNumber stay, Stand gate, Ticks gap) const;
    [[nodiscard]] bool counts_as_changed(StayNumber stay) const {
        return m_problem.max_changes && m_problem.given[stay].value_or(m_plan[stay]) != m_plan[stay];
    }
    [[nodiscard]] IdleTimes idle_with(const Stretch& stretch, std::span<const StayNumber> instead) const;
    [[nodiscard]] IdleTimes idle_added(StayNumber stay, Stand gate) const;
    [[nodiscard]] IdleTimes traded_idle(const Trade& trade) const;
    [[nodiscard]] bool widen(Trade& trade, Span span) const;
    [[nodiscard]] bool is_blocked(const Stretch& stretch, Stand gate) const;
    [[nodiscard]] double waits_with(StayNumber stay, const Stretch& left_out, const PairWaits& waits) const;
    [[nodiscard]] double waits_at(StayNumber stay, const Stretch& stretch, const Stretch& partner) const;
    [[nodiscard]] double traded_waits(const Stretch& from, const Stretch& to) const;
    [[nodiscard]] double traded_links(const Trade& trade);
    [[nodiscard]] Ticks load(const Stretch& stretch) const;
    [[nodiscard]] double scatter_of(Ticks load) const;
    void add_load(Stand gate, Ticks load);
    void relabel(const Stretch& stretch, Stand gate);

    const Problem& m_problem;
    double m_wait_weight;
    Ticks m_mean_load{1};
    Stands m_plan;
    std::vector<std::vector<StayNumber>> m_timelines;
    std::vector<Ticks> m_loads;
    StaySet m_remote;
    StaySet m_changed;
    IdleTimes m_idle;
    std::vector<StayNumber> m_scratch;
    Score m_score;
    double m_scatter{};
};

}  // namespace scenario::assignment
