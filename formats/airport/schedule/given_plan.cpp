#include "formats/airport/schedule/given_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "formats/airport/schedule/gate_table.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "libscenario/airport/schedule/gate_rules.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {

GateCells::GateCells(const Table& table, const Movements& movements, bool gates_are_listed)
    : m_table{table},
      m_gate{table.find(schedule_headings().gate)},
      m_arrival_gate{table.find(schedule_headings().arrival.gate)},
      m_departure_gate{table.find(schedule_headings().departure.gate)},
      m_pinned{table.find(schedule_headings().pinned)} {
    if (!m_pinned) {
        return;
    }
    bool has_words = false;
    std::set<std::string> named{"remote"};
    for (const Movement& movement : movements.all) {
        const std::string_view pin = table.value(movement.row, m_pinned);
        has_words = has_words || (pin.size() > 1 && parse_yes_no(pin));
        named.insert(gate_key(table.value(movement.row, m_gate)));
    }
    // A misspelt or foreign yes would otherwise pass for a gate, and turn every other yes into one.
    for (const Movement& movement : movements.all) {
        const std::string_view pin = table.value(movement.row, m_pinned);
        if (parse_yes_no(pin)) {
            continue;
        }
        const std::string key = gate_key(pin);
        const bool is_gate =
            gates_are_listed || !m_gate || named.contains(key) || key.find_first_of("0123456789") != std::string::npos;
        if (has_words || !is_gate) {
            throw table.error(movement.row, *m_pinned, "is neither yes nor no", "write yes, no or nothing");
        }
        m_pins_are_gates = true;
    }
}

bool GateCells::pinned(const Movement& movement) const {
    const auto pins = [&](std::size_t row) {
        const std::string_view cell = m_table.value(row, m_pinned);
        return !cell.empty() && (m_pins_are_gates || parse_yes_no(cell) == true);
    };
    return pins(movement.row) || std::ranges::any_of(movement.codeshare_rows, pins);
}

std::string_view GateCells::name(const Movement& movement) const {
    if (m_pins_are_gates && pinned(movement)) {
        return m_table.value(movement.row_with(m_table, m_pinned), m_pinned);
    }
    const std::string_view own =
        m_table.value(movement.row, movement.flight.type == FlightType::arrival ? m_arrival_gate : m_departure_gate);
    return own.empty() ? m_table.value(movement.row, m_gate) : own;
}

std::vector<Gate> gates_named_by(const GateCells& cells, const Movements& movements, const Table& table,
                                 Reporter& reporter) {
    std::unordered_set<std::string_view> seen{""};
    std::map<std::string, std::string_view> spellings;
    std::vector<std::string> alike;
    Location first_alike;
    for (const Movement& movement : movements.all) {
        const std::string_view name = cells.name(movement);
        if (!seen.insert(name).second || loose_name(name) == "remote") {
            continue;
        }
        const std::string_view first = spellings.try_emplace(gate_key(name), name).first->second;
        if (loose_name(first) != loose_name(name)) {
            first_alike = alike.empty() ? table.location(movement.row) : first_alike;
            alike.push_back(fmt::format("{} as {}", in_quotes(name), in_quotes(first)));
        }
        check_gate_count(spellings.size(), table.location(movement.row));
    }
    if (!alike.empty()) {
        reporter.warn(first_alike, "gates that are spelt nearly alike are read as one: " + listed(alike),
                      "if they are different gates, list them in a gate table");
    }
    std::vector<std::string> wordy;
    for (const auto& [key, name] : spellings) {
        if (key.find_first_of("0123456789") == std::string::npos) {
            wordy.push_back(in_quotes(name));
        }
    }
    if (!wordy.empty() && 2 * wordy.size() <= spellings.size()) {
        reporter.warn({table.file()}, "these are read as gates, though the others have numbers: " + listed(wordy),
                      "write remote for a stand served by bus, and nothing for no gate");
    }
    std::map<std::tuple<std::string, std::size_t, std::string>, std::string> names;
    for (const auto& spelling : spellings) {
        const std::string key = loose_name(spelling.second);
        const std::size_t number = std::min(key.find_first_of("0123456789"), key.size());
        const std::size_t end = std::min(key.find_first_not_of("0123456789", number), key.size());
        names.try_emplace({key.substr(0, number), end - number, key}, spelling.second);
    }
    std::vector<Gate> gates;
    gates.reserve(names.size());
    for (const auto& [key, name] : names) {
        gates.push_back({.name = name});
    }
    return gates;
}

void set_given_gates(Schedule& schedule, const GateCells& cells, const Movements& movements, Reporter& reporter) {
    const GateFinder finder{schedule.gates};
    std::unordered_map<std::string_view, GateIndex> known{{"", no_gate}};
    const auto gate_of = [&](std::optional<std::uint32_t> flight) {
        const std::string_view name = flight ? cells.name(movements.all[*flight]) : "";
        const auto [gate, added] = known.try_emplace(name);
        if (added) {
            gate->second = finder.require(name, schedule.location(schedule.flights[*flight]));
        }
        return gate->second;
    };
    const auto is_pinned = [&](std::optional<std::uint32_t> flight) {
        return flight && cells.pinned(movements.all[*flight]);
    };
    std::vector<std::uint32_t> moved;
    for (Stay& stay : schedule.stays) {
        const GateIndex in = gate_of(stay.arrival);
        const GateIndex out = gate_of(stay.departure);
        const Flight& first = schedule.flights[stay.first_flight()];
        stay.pinned = is_pinned(stay.arrival) || is_pinned(stay.departure);
        stay.gate = in == no_gate || (out != no_gate && is_pinned(stay.departure)) ? out : in;
        if (stay.pinned && stay.gate == no_gate) {
            throw Error{schedule.location(first),
                        fmt::format("flight {} is pinned, but has no gate", in_quotes(first.name)),
                        "give it a gate, or do not pin it"};
        }
        if (stay.turnaround() && (in == no_gate) != (out == no_gate)) {
            schedule.flights[in == no_gate ? *stay.arrival : *stay.departure].borrows_gate = true;
        }
        if (in == no_gate || out == no_gate || in == out) {
            continue;
        }
        if (movements.all[*stay.arrival].named_turnaround || (is_pinned(stay.arrival) && is_pinned(stay.departure))) {
            throw Error{schedule.location(schedule.flights[*stay.departure]),
                        fmt::format("this turnaround is at gate {} here, but at {} on line {}",
                                    in_quotes(schedule.gate_name(out)), in_quotes(schedule.gate_name(in)), first.line),
                        "one aircraft holds one gate from in to out, unless `tow-after` splits its stay"};
        }
        stay.departure_gate = stay.gate == out ? no_gate : out;
        moved.push_back(*stay.departure);
    }
    if (!moved.empty()) {
        reporter.note(
            schedule.location(schedule.flights[moved.front()]),
            fmt::format(
                "this aircraft leaves from another gate than it arrived at{}; each is taken to keep its arrival's gate",
                moved.size() > 1 ? fmt::format(", like {} more", moved.size() - 1) : ""));
    }
}

void set_piers(Schedule& schedule, const Table& table, const Movements& movements) {
    using Counts = std::map<std::string, std::size_t>;
    const TableColumn column = table.find(schedule_headings().pier);
    std::vector<Counts> by_gate(schedule.gates.size());
    std::map<std::string, Counts> by_letters;
    for (std::size_t index = 0; column && index < schedule.flights.size(); ++index) {
        const GateIndex gate = given_gate(schedule, schedule.flights[index]);
        const std::string pier = loose_name(table.value(movements.all[index].row, column));
        if (at_terminal(gate) && !pier.empty() && !schedule.flights[index].borrows_gate) {
            ++by_gate[gate][pier];
            ++by_letters[gate_letters(schedule.gates[gate].name)][pier];
        }
    }
    by_letters.erase("");
    for (GateIndex index = 0; index < schedule.gates.size(); ++index) {
        if (Gate& gate = schedule.gates[index]; gate.pier.empty()) {
            const Counts& counts = by_gate[index].empty() ? by_letters[gate_letters(gate.name)] : by_gate[index];
            gate.pier = counts.empty() ? gate_letters(gate.name)
                                       : std::ranges::max_element(counts, {}, &Counts::value_type::second)->first;
        }
    }
}

}  // namespace scenario::schedule
