#include "libscenario/airport/day/occupancy.hpp"

#include <algorithm>
#include <utility>

#include "libscenario/airport/day/boarding.hpp"
#include "libscenario/airport/day/queue_figures.hpp"

namespace scenario::airport {
namespace {

/// A row for each half hour, and a column for each place.
class OccupancyTable {
public:
    OccupancyTable(Period span, std::size_t places, std::size_t most)
        : m_span{span}, m_first{half_hour_of(60 * span.start)}, m_places{places} {
        m_span.end = std::min(span.end, part_in(all_time, m_first + static_cast<std::int64_t>(most / places)).end);
    }

    [[nodiscard]] const Period& span() const { return m_span; }
    [[nodiscard]] std::vector<Occupancy> take() { return std::move(m_cells); }

    [[nodiscard]] Occupancy& at(std::size_t place, std::int64_t slot) {
        const auto row = static_cast<std::size_t>(slot - m_first);
        m_cells.resize(std::max(m_cells.size(), (row + 1) * m_places));
        return m_cells[row * m_places + place];
    }

    /// Adds someone's time at a place. `visit` gets each half hour that it touches, and their share of it.
    template <typename Visit>
    void add(std::size_t place, Period time, const Visit& visit) {
        time = {std::max(time.start, m_span.start), std::min(time.end, m_span.end)};
        for (std::int64_t slot = half_hour_of(60 * time.start); time.start < time.end; ++slot) {
            const Period part = part_in(m_span, slot);
            const double share = (std::min(time.end, part.end) - time.start) / (part.end - part.start);
            Occupancy& cell = at(place, slot);
            cell.people += share;
            visit(cell, share);
            time.start = part.end;
        }
    }

private:
    Period m_span;
    std::int64_t m_first;
    std::size_t m_places;
    std::vector<Occupancy> m_cells;
};

void add_queue(const std::vector<Screening::Visit>& visits, std::size_t place, OccupancyTable& table) {
    const auto wait_of = [](const Screening::Visit& visit) { return (visit.start - visit.joined) / 60; };
    for (const Screening::Visit& visit : visits) {
        table.add(place, {visit.joined / 60, visit.start / 60},
                  [&](Occupancy& cell, double) { cell = {cell.people, wait_of(visit), cell.people}; });
    }
    std::vector<Minutes> waits;
    for (auto visit = visits.begin(); visit != visits.end();) {
        const std::int64_t slot = half_hour_of(visit->joined);
        waits.clear();
        for (; visit != visits.end() && half_hour_of(visit->joined) == slot; ++visit) {
            if (is_during(visit->joined / 60, table.span())) {
                waits.push_back(wait_of(*visit));
            }
        }
        if (!waits.empty()) {
            Occupancy& cell = table.at(place, slot);
            cell = {cell.people, percentile(waits, 95), static_cast<double>(waits.size())};
        }
    }
}

void add_departure(const DayState& day, const PassengerMovement& movement, std::uint32_t departure,
                   std::size_t first_gate, OccupancyTable& table) {
    const FlightState flight = day.flight_state(departure);
    if (!at_terminal(flight.gate) || flight.gate_out <= table.span().start) {
        return;
    }
    Boarding boarding{day, movement};
    const auto weigh = [late = std::max(0.0, flight.total_delay)](Occupancy& cell, double share) {
        cell.weight = cell.people;
        cell.wait += share > 0 ? (late - cell.wait) * share / cell.people : 0;
    };
    day.for_each_expected(departure, [&](Ticket ticket) {
        const Passage passage = movement.passage(ticket);
        if (const Minutes boarded = boarding.turn(ticket, passage, departure).done; boarded != never) {
            table.add(first_gate + flight.gate, {snap(passage.end), boarded}, weigh);
        }
    });
}

}  // namespace

std::vector<Occupancy> tally_occupancy(const DayState& day, const PassengerMovement& movement, Period span,
                                       std::size_t most) {
    const std::size_t queues = movement.screening() ? day.conditions.checkpoints->list.size() : 0;
    OccupancyTable table{span, std::max<std::size_t>(1, queues + day.schedule.gates.size()), most};
    for (std::size_t queue = 0; queue < queues; ++queue) {
        add_queue(movement.screening()->visits(static_cast<journey::QueueIndex>(queue)), queue, table);
    }
    for (std::uint32_t flight = 0; flight < day.schedule.flights.size(); ++flight) {
        if (!day.is_arrival(flight)) {
            add_departure(day, movement, flight, queues, table);
        }
    }
    return table.take();
}

}  // namespace scenario::airport
