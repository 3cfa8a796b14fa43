#pragma once

#include <scenario/roster.hpp>

#include <cstddef>
#include <vector>

namespace scenario::journey {

/// One queue, served first come, first served. A server that closes finishes with the person whom it has.
/// Nobody's turn depends on those behind them, so it is known when they join.
class Servers {
public:
    /// The roster must outlive this.
    explicit Servers(const Roster& roster) : m_roster{&roster} {}

    /// When service would start for someone who joined next, at `time`. It is `never` if no server ever opens.
    [[nodiscard]] Seconds next_start(Seconds time);
    /// Whether all servers are closed at any time from `time` until the latest next_start().
    [[nodiscard]] bool closes_after(Seconds time) const;
    /// Serves that person.
    void occupy(Seconds start, Seconds end);

    /// The servers that are open at the latest next_start().
    [[nodiscard]] int open() const { return m_shift.servers; }
    /// No service can start before this.
    [[nodiscard]] Seconds booked_until() const { return m_booked_until; }
    /// Nothing so far depends on the changes of the roster after this time.
    [[nodiscard]] Seconds looked_ahead() const { return m_looked_ahead; }

private:
    void look_at(Seconds time);
    /// When only this many of the services in progress will be left.
    [[nodiscard]] Seconds end_that_leaves(std::size_t busy) const;

    const Roster* m_roster;
    Roster::Shift m_shift;
    std::vector<Seconds> m_ends;  ///< Of the services in progress, as a heap with the earliest first.
    Seconds m_booked_until{-never};
    Seconds m_looked_ahead{-never};
};

}  // namespace scenario::journey
