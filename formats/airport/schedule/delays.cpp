#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/airport/schedule/aircraft.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "formats/airport/schedule/movements.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

bool is_possible(Minutes delay) {
    constexpr Minutes earliest = -180;
    return delay >= earliest && delay < minutes_per_day;
}

void add_delay(DelaySamples& samples, FlightType type, std::optional<Minutes> delay) {
    if (delay && is_possible(*delay)) {
        (type == FlightType::arrival ? samples.arrivals : samples.departures).push_back(*delay);
    }
}

/// The table needs no names or times.
DelaySamples delays_of_timetable(const Table& table) {
    const ScheduleHeadings& names = schedule_headings();
    const TableColumn arrival = table.find(names.arrival.delay);
    const TableColumn departure = table.find(names.departure.delay);
    const TableColumn shared = arrival || departure ? table.find(names.delay) : table.require(names.delay);
    const TableColumn arrival_time = table.find(names.arrival.time);
    const TableColumn type = arrival || departure || arrival_time ? table.find(names.type) : table.require(names.type);
    const CancelledRows cancelled{table};
    DelaySamples samples;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (cancelled.contains(row)) {
            table.skip(row, "cancelled");
            continue;
        }
        add_delay(samples, FlightType::arrival, read_delay(table, row, arrival));
        add_delay(samples, FlightType::departure, read_delay(table, row, departure));
        if (const auto delay = read_delay(table, row, shared)) {
            const bool typed = type && (!arrival_time || parse_flight_type(table.text(row, type)));
            const FlightType first =
                table.value(row, arrival_time).empty() ? FlightType::departure : FlightType::arrival;
            add_delay(samples, typed ? read_flight_type(table, row, *type) : first, delay);
        }
    }
    return samples;
}

/// So that the order of the rows does not matter.
DelaySamples sorted(DelaySamples samples) {
    for (auto* pool : {&samples.arrivals, &samples.departures, &samples.linked_departures}) {
        std::ranges::sort(*pool);
    }
    return samples;
}

/// Whether the table has all the columns that show codeshares.
bool is_board(const Table& table) {
    const ScheduleHeadings& names = schedule_headings();
    return table.peek(names.flight) && table.peek(names.type) && table.peek(names.time) &&
           (table.peek(names.from) || table.peek(names.to));
}

}  // namespace

void forget_impossible_delays(Movements& movements, const Table& table, Reporter& reporter) {
    std::vector<std::string> delays;
    std::size_t first_row = 0;
    for (Movement& movement : movements.all) {
        if (Flight& flight = movement.flight; !is_possible(flight.delay.value_or(0))) {
            first_row = delays.empty() ? movement.row : first_row;
            delays.push_back(fmt::format("{:g} min for {}", *flight.delay, in_quotes(flight.name)));
            flight.delay.reset();
        }
    }
    if (!delays.empty()) {
        reporter.note(table.location(first_row),
                      "a delay over 3 hours early or a day late counts as unknown: " + listed(delays, 3));
        movements.assumed.emplace_back("impossible-delays", "unknown in place of " + listed(delays, 3));
    }
}

DelaySamples delays_of(const Movements& movements) {
    DelaySamples samples;
    for (const Movement& movement : movements.all) {
        const Flight& flight = movement.flight;
        add_delay(samples, flight.type, flight.delay);
        if (flight.type == FlightType::departure && flight.delay && is_possible(*flight.delay)) {
            samples.linked_departures.push_back(*flight.delay - movement.late_aircraft);
        }
    }
    return sorted(std::move(samples));
}

DelaySamples read_delay_samples(const Table& table, Reading& reading) {
    DelaySamples samples;
    if (is_on_time_table(table, reading.dialect)) {
        samples = delays_of(read_on_time_table(table, reading));
    } else if (is_table_of_legs(table, reading.dialect) || is_board(table)) {
        Movements movements = read_timetable(table, reading);
        merge_codeshares(movements, table, GateCells{table, movements, true}, reading);
        samples = delays_of(movements);
    } else {
        samples = sorted(delays_of_timetable(table));
    }
    if (samples.empty()) {
        throw Error{table.header_location(), "the table has no delays to draw from",
                    "give its flights a delay in minutes"};
    }
    if (samples.arrivals.empty() || samples.departures.empty()) {
        reading.reporter.note({table.file()}, fmt::format("it has no delays of {}, so those keep their own",
                                                          samples.arrivals.empty() ? "arrivals" : "departures"));
    }
    return samples;
}

}  // namespace scenario::schedule
