#include "formats/airport/day_frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "formats/frames/frames.hpp"

namespace scenario {
namespace {

/// A flight's name, with a number after it if an earlier one has that name.
std::vector<std::string> unique_flight_ids(const Schedule& schedule) {
    std::unordered_map<std::string, int> uses;
    std::unordered_set<std::string> taken;
    std::vector<std::string> ids;
    for (const Flight& flight : schedule.flights) {
        std::string id;
        do {
            const int use = ++uses[flight.name];
            id = use == 1 ? flight.name : fmt::format("{}#{}", flight.name, use);
        } while (!taken.insert(id).second);
        ids.push_back(std::move(id));
    }
    return ids;
}

/// The flights that the viewer lists, and the frames that show them.
class Board {
public:
    explicit Board(const Simulation& simulation)
        : m_simulation{simulation},
          m_schedule{simulation.schedule()},
          m_ids{unique_flight_ids(m_schedule)},
          m_coming(m_ids.size()) {
        std::iota(m_coming.rbegin(), m_coming.rend(), 0);
        std::ranges::stable_sort(m_coming, std::greater{}, [&](std::uint32_t flight) { return appears(flight); });
    }

    /// Absent once every flight has been listed.
    [[nodiscard]] std::optional<Minutes> next_appearance() const {
        return m_coming.empty() ? std::nullopt : std::optional{appears(m_coming.back())};
    }

    [[nodiscard]] Frame frame(double seconds) {
        update();
        Frame frame{.seconds = seconds, .total_delay_seconds = m_simulation.cost().total_delay * 60};
        for (const std::uint32_t flight : m_listed) {
            frame.flights.push_back(listing(flight));
        }
        for (GateIndex gate = 0; gate < m_schedule.gates.size(); ++gate) {
            const auto stay = m_simulation.gate(gate).occupant;
            frame.gates.push_back(
                {m_schedule.gates[gate].name, stay ? std::optional{m_ids[shown_at_gate(*stay)]} : std::nullopt});
        }
        constexpr std::array states{FramePassenger::State::to_gate, FramePassenger::State::waiting,
                                    FramePassenger::State::to_exit};
        for (const PassengerPosition& passenger : m_simulation.positions()) {
            frame.passengers.push_back({std::to_string(passenger.id + 1), passenger.metres,
                                        states[static_cast<std::size_t>(passenger.activity)], m_ids[passenger.flight]});
        }
        return frame;
    }

private:
    static constexpr Minutes listed_before = 180;
    static constexpr Minutes listed_after = 30;

    [[nodiscard]] Minutes appears(std::uint32_t flight) const {
        return std::min(m_schedule.flights[flight].time - listed_before, m_simulation.flight(flight).request);
    }

    void update() {
        const Minutes now = m_simulation.now();
        for (; !m_coming.empty() && appears(m_coming.back()) <= now; m_coming.pop_back()) {
            m_listed.push_back(m_coming.back());
        }
        std::erase_if(m_listed,
                      [&](std::uint32_t flight) { return m_simulation.flight(flight).gate_out + listed_after < now; });
    }

    /// A turnaround is its arrival until that has emptied, and then its departure.
    [[nodiscard]] std::uint32_t shown_at_gate(std::uint32_t index) const {
        const Stay& stay = m_schedule.stays[index];
        const Procedures& procedures = m_simulation.conditions().procedures;
        const Minutes emptied =
            m_simulation.flight(stay.first_flight()).gate_in + procedures.deboard_start + procedures.deboard_length;
        return stay.turnaround() && m_simulation.now() >= emptied ? *stay.departure : stay.first_flight();
    }

    [[nodiscard]] FrameFlight listing(std::uint32_t index) const {
        constexpr std::array phases{FrameFlight::Phase::scheduled, FrameFlight::Phase::holding,
                                    FrameFlight::Phase::at_gate, FrameFlight::Phase::done};
        const Flight& flight = m_schedule.flights[index];
        const FlightState state = m_simulation.flight(index);
        // The board expects a waiting aircraft to get in when those ahead of it are due to leave.
        const bool waits = state.phase == Phase::holding && m_schedule.stays[flight.stay].first_flight() == index;
        const Minutes still_to_wait =
            waits ? m_simulation.expected_gate_in(state.gate, flight.stay) - state.gate_in : 0;
        return {m_ids[index],
                flight.name,
                flight.type == FlightType::arrival ? FrameFlight::Type::arrival : FrameFlight::Type::departure,
                phases[static_cast<std::size_t>(state.phase)],
                flight.from,
                flight.to,
                std::string{m_schedule.gate_name(state.gate)},
                std::string{m_schedule.gate_name(state.planned_gate)},
                flight.time * 60,
                (state.total_delay + still_to_wait) * 60,
                state.passengers};
    }

    const Simulation& m_simulation;
    const Schedule& m_schedule;
    std::vector<std::string> m_ids;
    std::vector<std::uint32_t> m_coming;  ///< The next to appear is last.
    std::vector<std::uint32_t> m_listed;
};

}  // namespace

void write_day_frames(std::ostream& out, Simulation& simulation, const Layout& layout, double frame_seconds) {
    FrameHeader header{.kind = FrameHeader::Kind::airport, .frame_seconds = frame_seconds};
    if (const auto first_day = simulation.schedule().first_day) {
        header.first_day = std::chrono::sys_days{std::chrono::days{*first_day}};
    }
    FrameWriter writer{out, layout, header};
    Board board{simulation};
    const auto frame_at = [&](Minutes time) { return std::floor(time * 60 / frame_seconds); };
    for (double number = frame_at(simulation.next_opening().value_or(0));; ++number) {
        simulation.run_until(number * frame_seconds / 60);
        const Frame frame = board.frame(number * frame_seconds);
        writer.write(frame);
        if (!simulation.open_stays().empty()) {
            continue;
        }
        const auto opening = simulation.next_opening();
        if (!opening) {
            return;
        }
        if (frame.flights.empty()) {
            number = std::max(number, frame_at(std::min(*opening, board.next_appearance().value_or(*opening))));
        }
    }
}

}  // namespace scenario
