#include "formats/airport/schedule/aircraft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "formats/airport/schedule/headings.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule_tables {
namespace {

// Wingspans and seats are those of OpenAP (Sun, Hoekstra and Ellerbroek, TU Delft; github.com/junzis/openap): the
// lower of its two usual layouts, or its only one. ICAO Annex 14 gives the letter B from a span of 15 m, C from 24,
// D from 36, E from 52 and F from 65. The last five types are not in OpenAP, and their figures are assumed.
constexpr auto aircraft_types = std::to_array<AircraftType>(
    {{"A19N", 'C', 120}, {"A20N", 'C', 150}, {"A21N", 'C', 180}, {"A318", 'C', 107}, {"A319", 'C', 110},
     {"A320", 'C', 140}, {"A321", 'C', 170}, {"A332", 'E', 220}, {"A333", 'E', 250}, {"A339", 'E', 260},
     {"A343", 'E', 250}, {"A359", 'E', 300}, {"A35K", 'E', 350}, {"A388", 'F', 410}, {"B37M", 'C', 138},
     {"B38M", 'C', 162}, {"B39M", 'C', 178}, {"B3XM", 'C', 188}, {"B712", 'C', 106}, {"B733", 'C', 128},
     {"B734", 'C', 145}, {"B737", 'C', 130}, {"B738", 'C', 162}, {"B739", 'C', 170}, {"B744", 'E', 520},
     {"B748", 'F', 460}, {"B752", 'D', 200}, {"B753", 'D', 243}, {"B763", 'D', 210}, {"B764", 'D', 245},
     {"B772", 'E', 300}, {"B773", 'E', 360}, {"B77L", 'E', 301}, {"B77W", 'E', 365}, {"B788", 'E', 220},
     {"B789", 'E', 260}, {"B78X", 'E', 336}, {"BCS1", 'C', 100}, {"BCS3", 'C', 120}, {"CRJ2", 'B', 50},
     {"CRJ7", 'B', 70},  {"CRJ9", 'B', 64},  {"DH8D", 'C', 78},  {"E145", 'B', 50},  {"E170", 'C', 60},
     {"E190", 'C', 88},  {"E195", 'C', 88},  {"E75L", 'C', 64},  {"AT72", 'C', 70},  {"AT76", 'C', 70},
     {"E290", 'C', 106}, {"E295", 'C', 132}, {"E75S", 'C', 64}});

}  // namespace

const AircraftType* find_aircraft_type(std::string_view code) {
    std::string upper{code.substr(0, 5)};
    std::ranges::transform(upper, upper.begin(),
                           [](char letter) { return letter >= 'a' ? letter - 'a' + 'A' : letter; });
    const auto* found = std::ranges::find(aircraft_types, upper, &AircraftType::code);
    return found == aircraft_types.end() ? nullptr : found;
}

void read_aircraft_types(Movements& movements, const Table& table, Reading& reading) {
    const std::optional<double> load = reading.dialect.load_factor;
    const TableColumn aircraft = table.find(schedule_headings().aircraft);
    const TableColumn seats = load ? table.find(schedule_headings().seats) : std::nullopt;
    if (!aircraft && !seats) {
        return;
    }
    FewWarnings warnings{reading.reporter};
    std::set<std::string_view> unknown{""};
    std::vector<std::optional<int>> seats_of;
    for (const Movement& movement : movements.all) {
        const std::size_t row = movement.row_with(table, aircraft);
        const std::string_view code = table.value(row, aircraft);
        const AircraftType* type = find_aircraft_type(code);
        if (type == nullptr && unknown.insert(code).second) {
            warnings.warn(table.location(row), fmt::format("the aircraft type {} is unknown", in_quotes(code)),
                          "write an ICAO type such as B738, or add the columns size (A to F) and seats");
        }
        const auto own = table.whole_number(movement.row_with(table, seats), seats, 0, ScheduleLimits::passengers);
        seats_of.push_back(own || type == nullptr ? own : type->seats);
    }
    warnings.finish("unknown aircraft types");
    std::size_t filled = 0;
    for (std::size_t index = 0; load && index < movements.all.size(); ++index) {
        Movement& movement = movements.all[index];
        const auto known = seats_of[index] ? seats_of[index] : seats_of[movement.partner.value_or(index)];
        if (known && !movement.flight.passengers) {
            movement.flight.passengers = static_cast<int>(std::lround(*load * *known));
            ++filled;
        }
    }
    if (filled > 0) {
        reading.used.insert("load-factor");
        reading.reporter.note({table.file()}, fmt::format("the passengers of {} are assumed to be {:g}% of the seats",
                                                          counted(filled, "flight"), *load * 100));
    }
}

void check_delays(const Schedule& schedule, Reporter& reporter) {
    constexpr Minutes earliest = -180;
    FewWarnings warnings{reporter};
    for (const Flight& flight : schedule.flights) {
        if (const Minutes delay = flight.delay.value_or(0); delay < earliest || delay >= minutes_per_day) {
            warnings.warn(
                schedule.location(flight),
                fmt::format("flight {} has an unlikely delay of {:g} minutes", in_quotes(flight.name), delay),
                "it is used as it is, and may outweigh the rest of the day; empty the cell if a wrong date caused it");
        }
    }
    warnings.finish("unlikely delays");
}

void check_turn_times(const Schedule& schedule, Reporter& reporter) {
    // Assumed rates through one door, which few airlines reach.
    constexpr double off_per_minute = 25;
    constexpr double on_per_minute = 15;
    FewWarnings warnings{reporter};
    for (const Stay& stay : schedule.stays) {
        if (!stay.turnaround()) {
            continue;
        }
        const Flight& in = schedule.flights[*stay.arrival];
        const Flight& out = schedule.flights[*stay.departure];
        const int off = in.passengers.value_or(PassengerRange{}.min);
        const int on = out.passengers.value_or(PassengerRange{}.min);
        const Minutes needed = std::floor(off / off_per_minute + on / on_per_minute);
        if (out.time - in.time < needed) {
            warnings.warn(
                schedule.location(out),
                fmt::format(
                    "the turnaround of {} is too short: {:g} minutes for {}{} passengers to get off and {} to board",
                    in_quotes(out.name), out.time - in.time, in.passengers && out.passengers ? "" : "even ", off, on),
                fmt::format(
                    "at an assumed {} a minute off and {} on, it needs {} minutes; its times are used as they are",
                    off_per_minute, on_per_minute, needed));
        }
    }
    warnings.finish("turnarounds that are too short");
}

void FewWarnings::warn(const Location& where, std::string message, const std::string& advice) {
    m_file = where.file;
    if (++m_count <= most) {
        m_reporter.warn(where, std::move(message), m_count == 1 ? advice : "");
    } else {
        m_lines.push_back(std::to_string(where.line));
    }
}

void FewWarnings::finish(std::string_view what) {
    if (!m_lines.empty()) {
        m_reporter.warn({m_file},
                        fmt::format("more {} are on line{} {}", what, m_lines.size() > 1 ? "s" : "", listed(m_lines)));
    }
}

}  // namespace scenario::schedule_tables
