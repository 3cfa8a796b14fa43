#include "formats/airport/schedule/aircraft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "formats/airport/schedule/headings.hpp"
#include "libscenario/airport/schedule/aircraft_types.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

/// Sets each flight's size, and returns its seats.
std::vector<std::optional<int>> read_types(Movements& movements, const Table& table, Reading& reading) {
    const ScheduleHeadings& names = schedule_headings();
    const TableColumn aircraft = table.find(names.aircraft);
    const TableColumn size = table.find(names.size);
    const TableColumn seats = reading.dialect.load_factor ? table.find(names.seats) : std::nullopt;
    std::set<std::string_view> seen{""};
    std::vector<std::string> unknown;
    std::size_t first_unknown = 0;
    std::vector<std::optional<int>> seats_of;
    for (Movement& movement : movements.all) {
        const std::size_t row = movement.row_with(table, aircraft);
        const std::string_view code = table.value(row, aircraft);
        const AircraftType* type = find_aircraft_type(code);
        if (type == nullptr && seen.insert(code).second) {
            first_unknown = unknown.empty() ? row : first_unknown;
            unknown.push_back(in_quotes(code));
        }
        movements.names_aircraft = movements.names_aircraft || !code.empty();
        const char letter = size_letter(table.value(movement.row_with(table, size), size));
        movement.flight.size = letter != 0 || type == nullptr ? letter : type->size;
        const auto own = table.whole_number(movement.row_with(table, seats), seats, 0, ScheduleLimits::passengers);
        seats_of.push_back(own || type == nullptr ? own : type->seats);
    }
    if (!unknown.empty()) {
        reading.reporter.warn(table.location(first_unknown),
                              fmt::format("the aircraft type{} {} {} unknown", unknown.size() > 1 ? "s" : "",
                                          listed(unknown), unknown.size() > 1 ? "are" : "is"),
                              "write a type such as B738 or 73H, or add the columns size (A to F) and seats");
    }
    return seats_of;
}

/// Returns how many flights it gave passengers.
std::size_t fill_seats(std::vector<Movement>& all, const std::vector<std::optional<int>>& seats, double load_factor) {
    std::size_t filled = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const auto known = seats[index] ? seats[index] : seats[all[index].partner.value_or(index)];
        if (known && !all[index].flight.passengers) {
            all[index].flight.passengers = static_cast<int>(std::lround(load_factor * *known));
            ++filled;
        }
    }
    return filled;
}

/// What flights may have in common, from the closest likeness to none. A key is empty if a cell for it is.
std::array<std::string, 4> likenesses(const Movement& movement, const GateCells& cells) {
    const Flight& flight = movement.flight;
    const std::string route = lower_case(far_end(flight));
    const std::string gate = gate_key(cells.name(movement));
    return {route.empty() || flight.airline.empty() ? "" : fmt::format("airline {}\n{}", flight.airline, route),
            route.empty() ? "" : "route " + route, gate.empty() ? "" : "gate " + gate, "all"};
}

/// Gives each flight without passengers the median of those most like it. Returns how many it gave some.
std::size_t fill_usual_loads(std::vector<Movement>& all, const GateCells& cells) {
    if (std::ranges::all_of(all, [](const Movement& movement) { return movement.flight.passengers.has_value(); })) {
        return 0;
    }
    std::unordered_map<std::string, std::vector<int>> loads;
    for (const Movement& movement : all) {
        // A freighter or a ferry flight shows nothing about the others.
        if (movement.flight.passengers > 0) {
            for (const std::string& key : likenesses(movement, cells)) {
                loads[key].push_back(*movement.flight.passengers);
            }
        }
    }
    loads.erase("");
    for (auto& entry : loads) {
        std::ranges::sort(entry.second);
    }
    std::size_t filled = 0;
    for (Movement& movement : all) {
        if (movement.flight.passengers || loads.empty()) {
            continue;
        }
        const auto keys = likenesses(movement, cells);
        const std::vector<int>& like =
            loads.at(*std::ranges::find_if(keys, [&](const std::string& key) { return loads.contains(key); }));
        movement.flight.passengers = (like[(like.size() - 1) / 2] + like[like.size() / 2]) / 2;
        ++filled;
    }
    return filled;
}

}  // namespace

void read_aircraft(Movements& movements, const Table& table, const GateCells& cells, Reading& reading) {
    const ScheduleDialect& dialect = reading.dialect;
    const TableColumn airline = table.find(schedule_headings().airline);
    for (Movement& movement : movements.all) {
        movement.flight.airline = table.value(movement.row, airline);
    }
    const auto seats = read_types(movements, table, reading);
    std::vector<std::string> loads;
    if (const std::size_t filled = dialect.load_factor ? fill_seats(movements.all, seats, *dialect.load_factor) : 0) {
        reading.used.insert("load-factor");
        loads.push_back(
            fmt::format("{:g}% of the seats for {}", *dialect.load_factor * 100, counted(filled, "flight")));
        movements.assumed.emplace_back("load-factor", loads.back());
    }
    if (const std::size_t filled = dialect.usual_loads ? fill_usual_loads(movements.all, cells) : 0) {
        loads.push_back("the usual load of like flights for " + counted(filled, "flight"));
        movements.assumed.emplace_back("passengers", loads.back());
    }
    if (!loads.empty() && !dialect.bare_plan) {
        reading.reporter.note({table.file()}, "passengers are assumed: " + listed(loads));
    }
}

char size_letter(std::string_view text) {
    const std::string key = heading_key(text);
    const std::string_view letter = std::string_view{key}.substr(key.starts_with("code") ? 4 : 0);
    return letter.size() == 1 && letter >= "a" && letter <= "f" ? static_cast<char>(letter.front() - 'a' + 'A') : '\0';
}

}  // namespace scenario::schedule
