#include <scenario/crowd.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "libscenario/airport/concourse.hpp"
#include "libscenario/airport/lounge.hpp"
#include "libscenario/airport/movement.hpp"
#include "libscenario/journey/crowd_mover.hpp"

namespace scenario::airport {
namespace {

constexpr std::uint64_t most_crowd_passengers = 2'000'000;
constexpr journey::Seconds rounding = 6e-7;

Minutes first_possible_spawn(const DayState& day) {
    Minutes first = 0;
    for (const Flight& flight : day.schedule.flights) {
        first = std::min({first, flight.time - day.procedures.spawn_earliest, day.timetable.request(flight.stay)});
    }
    return std::floor(first);
}

class CrowdMovement : public PassengerMovement, private journey::Itinerary {
public:
    CrowdMovement(const DayState& day, std::uint64_t day_number)
        : m_day{day},
          m_concourse{*day.conditions.concourse},
          m_mover{m_concourse.field(), day.conditions.forces, Random{day.conditions.seed, "crowd"}.fork(day_number)(),
                  rounding},
          m_lounge{day},
          m_clock_start{first_possible_spawn(day)},
          m_unsettled(day.schedule.flights.size()) {
        if (day.manifest.ticket_count() > most_crowd_passengers) {
            throw Error{Location{day.schedule.file},
                        fmt::format("{} passengers are more than the crowd model's limit of {}",
                                    day.manifest.ticket_count(), most_crowd_passengers),
                        "set `model` to walk, or use a shorter schedule"};
        }
        m_people.resize(day.manifest.ticket_count());
        for (std::uint32_t flight = 0; flight < day.schedule.flights.size(); ++flight) {
            if (!day.is_arrival(flight)) {
                expect(flight, day.schedule.flights[flight].time, hall);
            }
        }
    }

    void disembark(std::uint32_t arrival) override { expect(arrival, m_day.now, m_day.stay_of(arrival).gate); }

    void redirect(std::uint32_t departure) override {
        m_day.for_each_expected(departure, [&](Ticket ticket) {
            if (const AgentId id = agent(ticket); m_people[id].appeared) {
                turn_round(id, departure);
            }
        });
    }

    std::optional<std::uint32_t> advance(Minutes until) override {
        while (m_settled.empty() && m_journeys.advance(seconds(until))) {
        }
        if (m_mover.stuck()) {
            throw stuck_error();
        }
        if (m_settled.empty()) {
            return std::nullopt;
        }
        const std::uint32_t departure = m_settled.back();
        m_settled.pop_back();
        return departure;
    }

    [[nodiscard]] Passage passage(Ticket ticket) const override { return m_people[agent(ticket)].passage; }

    [[nodiscard]] Minutes last_at_gate(std::uint32_t departure) const override {
        if (m_unsettled[departure] > 0) {
            return never;
        }
        Minutes last = -never;
        m_day.for_each_expected(departure, [&](Ticket ticket) { last = std::max(last, passage(ticket).end); });
        return last;
    }

    [[nodiscard]] std::optional<Point> position(Ticket ticket, const Passage& passage) override {
        if (passage.end <= m_day.now) {
            return m_lounge.position(ticket, passage);
        }
        const auto state = m_people[agent(ticket)].appeared ? m_mover.crowd().find(agent(ticket)) : std::nullopt;
        return state ? std::optional{state->position} : std::nullopt;
    }

    [[nodiscard]] std::uint64_t agent_steps() const override { return m_mover.crowd().agent_steps(); }

private:
    struct Person {
        Ticket ticket;
        Passage passage;
        bool appeared{};
    };

    [[nodiscard]] AgentId agent(Ticket ticket) const { return static_cast<AgentId>(m_day.manifest.id(ticket)); }
    [[nodiscard]] journey::Seconds seconds(Minutes time) const { return (time - m_clock_start) * 60; }
    [[nodiscard]] Walker walker(const Passage& passage) const {
        return {.goal = m_concourse.end_goal(passage.to), .speed = passage.speed};
    }

    void expect(std::uint32_t flight, Minutes base, Place origin) {
        for (Ticket ticket{flight, 0}; ticket.number < m_day.manifest.tickets(flight); ++ticket.number) {
            const Manifest::Traits traits = m_day.manifest.traits(ticket);
            const Minutes spawn = base + traits.offset;
            m_people[agent(ticket)] = {
                ticket, {.spawn = spawn, .speed = traits.speed, .origin = origin, .from = origin, .leg_start = spawn}};
            m_journeys.call({seconds(spawn), agent(ticket)});
            if (const auto departure = m_day.bound_for(ticket)) {
                ++m_unsettled[*departure];
            }
        }
    }

    journey::Stage next(const journey::Progress& progress) override {
        Person& person = m_people[progress.person];
        if (person.appeared) {
            person.passage.metres += progress.metres;
            settle(progress.person, snap(m_clock_start + progress.time / 60));
            return journey::Wait{};
        }
        person.appeared = true;
        const auto departure = m_day.bound_for(person.ticket);
        person.passage.to = departure ? m_day.stay_of(*departure).gate : hall;
        return set_off(progress.person);
    }

    /// Takes the whole way from `from` to `to`.
    journey::Stage set_off(AgentId id) {
        const Passage& passage = m_people[id].passage;
        if (passage.by_bus() || passage.from == passage.to) {
            settle(id, passage.leg_start + passage.bus_time(m_day.procedures));
            return journey::Wait{};
        }
        return journey::Walk{m_concourse.start_goal(passage.from), walker(passage)};
    }

    /// The end of someone's journey has become known.
    void settle(AgentId id, Minutes end) {
        Person& person = m_people[id];
        person.passage.end = end;
        const auto departure = m_day.bound_for(person.ticket);
        if (!departure) {
            return;
        }
        if (!person.passage.by_bus() && m_day.boarding_opens(m_day.schedule.flights[*departure].stay) > end) {
            m_lounge.seat(person.ticket, person.passage.to, end);
        }
        if (--m_unsettled[*departure] == 0) {
            m_settled.push_back(*departure);
        }
    }

    void turn_round(AgentId id, std::uint32_t departure) {
        Passage& passage = m_people[id].passage;
        const Passage before = passage;
        const bool walking = before.end == never;
        passage.turn(std::max(m_day.now, passage.spawn), m_day.stay_of(departure).gate);
        passage.end = never;
        m_unsettled[departure] += walking ? 0 : 1;
        if (walking && passage.by_bus()) {
            passage.metres += m_mover.stop(id);
        }
        const journey::Call now{seconds(m_day.now), id};
        if (passage.by_bus() || before.by_bus()) {
            m_journeys.begin(now, set_off(id));
        } else if (walking) {
            m_mover.redirect(id, walker(passage).goal);
        } else {
            const Point seat = m_lounge.seat(m_people[id].ticket, before.to, m_day.now);
            m_journeys.begin(now, journey::Walk{seat, walker(passage)});
        }
    }

    [[nodiscard]] Error stuck_error() const {
        const Crowd& crowd = m_mover.crowd();
        const std::vector<AgentState> agents = crowd.agents();
        const Point pixels =
            (agents.empty() ? Point{} : agents.front().position) / m_concourse.field().metres_per_pixel();
        return Error{fmt::format("the crowd is stuck at {}, with {} still on the way, one of them at pixel "
                                 "{:.0f},{:.0f}",
                                 clock_time(m_clock_start + crowd.time() / 60), agents.size() + crowd.queued(),
                                 pixels.x, pixels.y),
                     "look for a narrow passage there, or set `model` to walk"};
    }

    const DayState& m_day;
    const Concourse& m_concourse;
    journey::CrowdMover m_mover;
    journey::Journeys m_journeys{*this, m_mover};
    Lounge m_lounge;
    Minutes m_clock_start;
    std::vector<Person> m_people;
    std::vector<int> m_unsettled;          ///< By departure: the expected passengers whose journeys have no end yet.
    std::vector<std::uint32_t> m_settled;  ///< Departures for advance() to report.
};

}  // namespace

std::unique_ptr<PassengerMovement> make_crowd_movement(const DayState& day, std::uint64_t day_number) {
    return std::make_unique<CrowdMovement>(day, day_number);
}

}  // namespace scenario::airport
