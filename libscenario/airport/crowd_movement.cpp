#include <scenario/crowd.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "libscenario/airport/concourse.hpp"
#include "libscenario/airport/lounge.hpp"
#include "libscenario/airport/movement.hpp"

namespace scenario {
namespace {

constexpr std::uint64_t most_crowd_passengers = 2'000'000;
constexpr Minutes step_tolerance = 1e-8;

Minutes first_possible_spawn(const DayState& day) {
    Minutes first = 0;
    for (const Flight& flight : day.schedule.flights) {
        first = std::min({first, flight.time - day.procedures.spawn_earliest, day.timetable.request(flight.stay)});
    }
    return std::floor(first);
}

/// A crowd in which nobody appears or arrives for this long is stuck.
Minutes longest_lull(const Walks& walks) {
    constexpr double slow_metres_a_minute = 20;
    const double longest = std::max(std::ranges::max(walks.from_entrance), std::ranges::max(walks.to_exit));
    return 60 + 2 * longest / slow_metres_a_minute;
}

class CrowdMovement : public PassengerMovement {
public:
    CrowdMovement(const DayState& day, std::uint64_t day_number)
        : m_day{day},
          m_concourse{*day.conditions.concourse},
          m_crowd{m_concourse.field(), day.conditions.forces, Random{day.conditions.seed, "crowd"}.fork(day_number)()},
          m_lounge{day},
          m_clock_start{first_possible_spawn(day)},
          m_longest_lull{longest_lull(day.conditions.walks)},
          m_unsettled(day.schedule.flights.size()) {
        if (day.roster.ticket_count() > most_crowd_passengers) {
            throw Error{Location{day.schedule.file},
                        fmt::format("{} passengers are more than the crowd model's limit of {}",
                                    day.roster.ticket_count(), most_crowd_passengers),
                        "use --model walk, or a shorter schedule"};
        }
        m_people.resize(day.roster.ticket_count());
        for (std::uint32_t flight = 0; flight < day.schedule.flights.size(); ++flight) {
            if (!day.is_arrival(flight)) {
                expect(flight, day.schedule.flights[flight].time, hall);
            }
        }
    }

    void disembark(std::uint32_t arrival) override { expect(arrival, m_day.now, m_day.stay_of(arrival).gate); }

    void redirect(std::uint32_t departure) override {
        wake(m_day.now);
        m_day.for_each_expected(departure, [&](Ticket ticket) {
            if (const AgentId id = agent(ticket); m_people[id].appeared) {
                turn_round(id, departure);
            }
        });
    }

    std::optional<std::uint32_t> advance(Minutes until) override {
        const Minutes step = m_day.conditions.forces.time_step / 60;
        while (m_settled.empty()) {
            if (!m_spawns.empty() && m_spawns.top().first <= (m_crowd.idle() ? until : clock() + step_tolerance)) {
                spawn_next();
            } else if (!m_crowd.idle() && clock() + step <= until + step_tolerance) {
                take_step();
            } else {
                return std::nullopt;
            }
        }
        const std::uint32_t departure = m_settled.back();
        m_settled.pop_back();
        return departure;
    }

    [[nodiscard]] Journey journey(Ticket ticket) const override { return m_people[agent(ticket)].journey; }

    [[nodiscard]] Minutes last_at_gate(std::uint32_t departure) const override {
        if (m_unsettled[departure] > 0) {
            return never;
        }
        Minutes last = -never;
        m_day.for_each_expected(departure, [&](Ticket ticket) { last = std::max(last, journey(ticket).end); });
        return last;
    }

    [[nodiscard]] std::optional<Point> position(Ticket ticket, const Journey& journey) override {
        if (journey.end <= m_day.now) {
            return m_lounge.position(ticket, journey);
        }
        const auto state = m_people[agent(ticket)].appeared ? m_crowd.find(agent(ticket)) : std::nullopt;
        return state ? std::optional{state->position} : std::nullopt;
    }

    [[nodiscard]] std::uint64_t agent_steps() const override { return m_crowd.agent_steps(); }

private:
    struct Person {
        Ticket ticket;
        Journey journey;
        bool appeared{};
    };

    using Spawn = std::pair<Minutes, AgentId>;

    [[nodiscard]] AgentId agent(Ticket ticket) const { return static_cast<AgentId>(m_day.roster.id(ticket)); }
    [[nodiscard]] Minutes clock() const { return m_clock_start + m_crowd.time() / 60; }
    [[nodiscard]] Walker walker(const Journey& journey) const {
        return {.goal = m_concourse.end_goal(journey.to), .speed = journey.speed};
    }

    /// Brings an empty floor's clock up to date before someone steps on to it.
    void wake(Minutes time) {
        if (m_crowd.idle() && time > clock()) {
            m_crowd.skip_to((time - m_clock_start) * 60);
        }
        m_last_progress = clock();
    }

    void expect(std::uint32_t flight, Minutes base, Place origin) {
        for (Ticket ticket{flight, 0}; ticket.number < m_day.roster.tickets(flight); ++ticket.number) {
            const Roster::Traits traits = m_day.roster.traits(ticket);
            const Minutes spawn = base + traits.offset;
            m_people[agent(ticket)] = {
                ticket, {.spawn = spawn, .speed = traits.speed, .origin = origin, .from = origin, .leg_start = spawn}};
            m_spawns.emplace(spawn, agent(ticket));
            if (const auto departure = m_day.bound_for(ticket)) {
                ++m_unsettled[*departure];
            }
        }
    }

    void spawn_next() {
        const auto [time, id] = m_spawns.top();
        m_spawns.pop();
        wake(time);
        Person& person = m_people[id];
        person.appeared = true;
        const auto departure = m_day.bound_for(person.ticket);
        person.journey.to = departure ? m_day.stay_of(*departure).gate : hall;
        set_off(id);
    }

    /// Takes the whole way from `from` to `to`.
    void set_off(AgentId id) {
        Journey& journey = m_people[id].journey;
        if (journey.by_bus() || journey.from == journey.to) {
            settle(id, journey.leg_start + journey.bus_time(m_day.procedures));
        } else {
            m_crowd.add_in_goal(id, m_concourse.start_goal(journey.from), walker(journey));
        }
    }

    /// The end of someone's journey has become known.
    void settle(AgentId id, Minutes end) {
        Person& person = m_people[id];
        person.journey.end = end;
        const auto departure = m_day.bound_for(person.ticket);
        if (!departure) {
            return;
        }
        if (!person.journey.by_bus() && m_day.boarding_opens(m_day.schedule.flights[*departure].stay) > end) {
            m_lounge.seat(person.ticket, person.journey.to, end);
        }
        if (--m_unsettled[*departure] == 0) {
            m_settled.push_back(*departure);
        }
    }

    void turn_round(AgentId id, std::uint32_t departure) {
        Journey& journey = m_people[id].journey;
        const Journey before = journey;
        const bool walking = before.end == never;
        journey.turn(std::max(m_day.now, journey.spawn), m_day.stay_of(departure).gate);
        journey.end = never;
        m_unsettled[departure] += walking ? 0 : 1;
        if (walking && journey.by_bus()) {
            journey.metres += m_crowd.find(id).value_or(AgentState{}).walked;
            m_crowd.remove(id);
        }
        if (journey.by_bus() || before.by_bus()) {
            set_off(id);
        } else if (walking) {
            m_crowd.redirect(id, walker(journey).goal);
        } else {
            m_crowd.add(id, m_lounge.seat(m_people[id].ticket, before.to, m_day.now), walker(journey));
        }
    }

    void take_step() {
        for (const AgentState& arrived : m_crowd.step()) {
            m_people[arrived.id].journey.metres += arrived.walked;
            m_last_progress = clock();
            settle(arrived.id, snap(clock()));
        }
        if (clock() - m_last_progress > m_longest_lull) {
            throw stuck_error();
        }
    }

    [[nodiscard]] Error stuck_error() const {
        const std::vector<AgentState> agents = m_crowd.agents();
        const Point pixels =
            (agents.empty() ? Point{} : agents.front().position) / m_concourse.field().metres_per_pixel();
        return Error{fmt::format("the crowd is stuck: nobody has arrived since {}, and {} still on the way, one of "
                                 "them at pixel {:.0f},{:.0f}",
                                 clock_time(m_last_progress), agents.size() + m_crowd.queued(), pixels.x, pixels.y),
                     "look for too narrow a passage there, or use --model walk"};
    }

    const DayState& m_day;
    const Concourse& m_concourse;
    Crowd m_crowd;
    Lounge m_lounge;
    Minutes m_clock_start;
    Minutes m_longest_lull;
    Minutes m_last_progress{};
    std::vector<Person> m_people;
    std::priority_queue<Spawn, std::vector<Spawn>, std::greater<>> m_spawns;
    std::vector<int> m_unsettled;          ///< By departure: the expected passengers whose journeys have no end yet.
    std::vector<std::uint32_t> m_settled;  ///< Departures for advance() to report.
};

}  // namespace

std::unique_ptr<PassengerMovement> make_crowd_movement(const DayState& day, std::uint64_t day_number) {
    return std::make_unique<CrowdMovement>(day, day_number);
}

}  // namespace scenario
