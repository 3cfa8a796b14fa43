#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "libscenario/pedestrian/journey/wayfinder.hpp"

namespace scenario::journey {

/// The people on the links of a building, and those whose turn it is to step on.
///
/// A link takes people no faster than its flow, and holds no more than its storage. At its far end they stay on it
/// until the floor has room for them. Where the next flight starts on the same landing, they wait for that flight
/// instead, and take turns with those who come from the floor.
class LinkTraffic {
public:
    /// What the traffic needs of the floors.
    class Floors {
    public:
        virtual ~Floors() = default;

        /// Takes someone off the floor, and gives where they stood.
        virtual Point lift(AgentId person) = 0;
        /// Someone has stepped on to a link, and will cover `metres`.
        virtual void ride(AgentId person, LinkEnd end, double metres) = 0;
        [[nodiscard]] virtual std::optional<field::LinkGraph::Walk> next_link(AgentId person, LinkEnd at) const = 0;
        /// Puts someone on the floor if there is room: at `spot`, or else within `margin` of the link's end.
        virtual bool set_down(AgentId person, LinkEnd at, Point spot, double margin) = 0;
    };

    /// The wayfinder must outlive it.
    LinkTraffic(const Wayfinder& ways, const Forces& forces, std::uint64_t seed);

    /// Someone on the floor has come to a link, and waits there.
    void line_up(LinkEnd end, AgentId person, double free_speed);
    /// Forgets someone who waits for a link, or is on one.
    void withdraw(AgentId person);
    /// Gives whether anybody stepped on or off.
    bool step(Seconds now, Floors& floors);

    [[nodiscard]] bool anybody_moves(Seconds now) const;
    /// Those who wait on other links to step on at `end`.
    [[nodiscard]] std::size_t on_landing(LinkEnd end) const { return m_lanes[end].from_landing.size(); }
    [[nodiscard]] std::size_t riders() const;
    void add_riders(Seconds now, std::vector<AgentState>& agents) const;
    [[nodiscard]] std::optional<AgentState> find(Seconds now, AgentId person, LinkEnd end) const;
    [[nodiscard]] const std::vector<Throughput>& throughput() const { return m_throughput; }

private:
    struct Rider {
        AgentId person{};
        double speed{};
        Point from;
        Point to;
        Seconds boarded{};
        Seconds due{};
        bool has_arrived{};
    };

    /// Someone who waits to step on.
    struct Waiter {
        AgentId person{};
        double speed{};
        LinkEnd lane{};   ///< The one that they wait on, if they are not on the floor.
        double metres{};  ///< Across the landing.
    };

    /// One direction of a link, by the end where it starts.
    struct Lane {
        std::deque<Waiter> from_floor;
        std::deque<Waiter> from_landing;
        std::vector<Rider> riders;  ///< In the order in which they are due.
        std::deque<AgentId> leaving;
        Seconds last_left{};  ///< Or when the first of `leaving` began to wait.
    };

    void arrive(LinkEnd lane, Seconds now, const Floors& floors);
    bool alight(LinkEnd lane, Seconds now, Floors& floors);
    bool admit(std::size_t link, Seconds now, Floors& floors);
    void board(LinkEnd lane, const Waiter& waiter, Point from, Seconds now, Floors& floors);
    /// Gives where they got to.
    Point leave(LinkEnd lane, AgentId person, Seconds now);
    [[nodiscard]] bool has_space(LinkEnd lane) const;
    [[nodiscard]] AgentState state(LinkEnd lane, std::size_t place, Seconds now) const;

    const Wayfinder& m_ways;
    Random m_spots;
    std::vector<Lane> m_lanes;
    std::vector<Turnstile> m_turnstiles;  ///< By link, as are the next two.
    std::vector<std::size_t> m_turns;     ///< Which of its four queues a link serves next.
    std::vector<Throughput> m_throughput;
};

}  // namespace scenario::journey
