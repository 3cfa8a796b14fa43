#include <scenario/formats/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/escape.hpp"

namespace scenario {

void write_schedule(std::ostream& out, const Schedule& schedule) {
    const auto& flights = schedule.flights;
    const bool delays = std::ranges::any_of(flights, [](const Flight& flight) { return flight.delay.has_value(); });
    const bool turnarounds = std::ranges::any_of(schedule.stays, &Stay::turnaround);
    const bool places =
        std::ranges::any_of(flights, [](const Flight& flight) { return !flight.from.empty() || !flight.to.empty(); });

    out << "flight,type,time,gate,passengers" << (delays ? ",delay" : "") << (turnarounds ? ",turnaround" : "")
        << (places ? ",from,to" : "") << '\n';
    for (const Flight& flight : flights) {
        const Stay& stay = schedule.stays[flight.stay];
        out << fmt::format("{},{},{},{},{}", csv_cell(flight.name), to_string(flight.type), clock_time(flight.time),
                           csv_cell(schedule.gate_name(stay.gate)),
                           flight.passengers ? std::to_string(*flight.passengers) : "");
        if (delays) {
            out << ',' << (flight.delay ? fmt::format("{}", *flight.delay) : "");
        }
        if (turnarounds) {
            out << ',' << (stay.turnaround() ? fmt::format("T{}", flight.stay + 1) : "");
        }
        if (places) {
            out << ',' << csv_cell(flight.from) << ',' << csv_cell(flight.to);
        }
        out << '\n';
    }
}

}  // namespace scenario
