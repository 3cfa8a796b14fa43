#include "tools/common/passenger_options/passenger_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/airport/checkpoints/tables.hpp"
#include "formats/airport/day/distances.hpp"
#include "libscenario/airport/day/checkpoints.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::cli {

PassengerOptions::PassengerOptions(Tool& tool, ScheduleOptions& tables)
    : m_tool{tool},
      m_tables{tables},
      m_distances{tool.optional({"distances", "FILE", "walks between gates: a table from,to,metres"}, text())},
      m_show_up{
          tool.optional({"show-up", "tsa|FILE", "how early passengers come: TSA's curve, or minutes,share"}, text())},
      m_checkpoints{
          tool.optional({"checkpoints", "FILE", "desks and lanes: a table checkpoint,stage,servers,service"}, text())},
      m_roster{tool.optional({"roster", "FILE", "when they are open: a table checkpoint,from,servers"}, text())},
      m_board_rate{tool.optional({"board-rate", "N", "passengers who board in a minute (default all at once)"},
                                 number(0.1, 1e6))},
      m_gate_close{tool.optional({"gate-close", "MIN", "leave behind those who are not at the gate this long ahead"},
                                 number(0, minutes_per_day))} {}

std::optional<std::string> PassengerOptions::any_given() const {
    for (const char* name : {"checkpoints", "show-up", "board-rate", "gate-close", "distances"}) {
        if (m_tool.given(name)) {
            return name;
        }
    }
    return std::nullopt;
}

void PassengerOptions::read_show_up(Conditions& conditions) {
    if (!m_show_up) {
        if (!m_tool.given("spawn-earliest") || !m_tool.given("spawn-latest")) {
            m_assumed.emplace_back(
                "show-up", fmt::format("from {:g} to {:g} min before departure, by Beta(2, 2)",
                                       conditions.procedures.spawn_earliest, conditions.procedures.spawn_latest));
        }
        return;
    }
    m_tool.refuse({"spawn-earliest", "spawn-latest"}, "does not go with --show-up");
    if (lower_case(*m_show_up) == "tsa") {
        conditions.show_up = checkpoints::tsa_show_up();
        m_assumed.emplace_back("show-up", "TSA's curve for domestic flights, for every departure");
        return;
    }
    const Table table = m_tables.table(*m_show_up, checkpoints::show_up_headings());
    conditions.show_up = checkpoints::read_show_up(table, m_tool.terminal());
    m_tables.report(table);
}

void PassengerOptions::read_checkpoints(Conditions& conditions, const Schedule& schedule, const FieldSummary* field) {
    const Table table = m_tables.table(m_checkpoints.value(), checkpoints::checkpoint_headings());
    checkpoints::CheckpointTable read =
        checkpoints::read_checkpoints(table, schedule, m_tables.reader(), m_tool.terminal());
    m_tables.report(table);
    if (m_roster) {
        const Table roster = m_tables.table(*m_roster, checkpoints::roster_headings());
        checkpoints::read_roster(roster, schedule, read.checkpoints, m_tool.terminal());
        m_tables.report(roster);
    }
    m_assumed.insert(m_assumed.end(), read.assumed.begin(), read.assumed.end());
    airport::add_checkpoints(conditions, std::move(read.checkpoints), schedule, field);
}

void PassengerOptions::apply(Conditions& conditions, const Schedule& schedule, const FieldSummary* field,
                             bool unstaffed) {
    if (!m_checkpoints) {
        m_tool.refuse({"roster"}, "needs --checkpoints");
    }
    if (m_gate_close && conditions.procedures.max_hold) {
        m_tool.terminal().warn({}, "--max-hold has no effect: with --gate-close, no plane waits for late passengers");
    }
    const std::vector<Gate>& gates = schedule.gates;
    conditions.walks = field != nullptr ? measured_walks(*field, gates) : listed_walks(gates);
    if (m_distances) {
        const Table table = m_tables.table(*m_distances, distance_headings());
        conditions.walks = read_distances(table, gates, conditions.walks, m_tool.terminal());
        m_tables.report(table);
    }
    if (conditions.walks.empty()) {
        if (!any_given() || std::ranges::any_of(gates, [](const Gate& gate) { return gate.walk_metres.has_value(); })) {
            return;
        }
        conditions.walks.from_entrance = conditions.walks.to_exit = std::vector<double>(gates.size());
        conditions.walks.between = [](GateIndex, GateIndex) { return 0.0; };
        m_assumed.emplace_back("walks", "0 m, since neither a field nor a gate table gives them");
    } else {
        m_assumed.emplace_back("speed", fmt::format("{} m/s, with a standard deviation of 0.26", adult_speed));
    }
    if (field == nullptr && std::ranges::any_of(gates, [](const Gate& gate) { return !gate.entrance.empty(); })) {
        m_tool.terminal().warn({}, "the gate table's entrances have no effect without a field");
    }
    conditions.board_rate = m_board_rate;
    conditions.gate_close = m_gate_close;
    if (!m_board_rate) {
        m_assumed.emplace_back("board-rate", "none: boarding takes no time");
    }
    if (!m_gate_close && !conditions.procedures.max_hold) {
        m_assumed.emplace_back("gate-close", "none: a plane waits for all its passengers");
    }
    read_show_up(conditions);
    if (m_checkpoints) {
        read_checkpoints(conditions, schedule, field);
        if (!unstaffed) {
            conditions.checkpoints->check_open();
            for (const airport::Checkpoint& checkpoint : conditions.checkpoints->list) {
                if (checkpoint.roster.changes.empty() && checkpoint.roster.servers == 0) {
                    m_tool.terminal().note(checkpoint.where,
                                           in_quotes(checkpoint.name) + " has no servers, so nobody uses it");
                }
            }
        }
    }
}

void LongHolds::add(const Schedule& schedule, const Conditions& conditions, const Day& day) {
    constexpr Minutes long_hold = 60;
    const auto longest = std::ranges::max_element(day.flights, {}, &FlightState::passenger_wait);
    if (conditions.procedures.max_hold || conditions.gate_close || longest == day.flights.end() ||
        longest->passenger_wait < std::max(long_hold, m_longest)) {
        return;
    }
    const auto index = static_cast<std::uint32_t>(longest - day.flights.begin());
    const Minutes due = longest->gate_out - longest->passenger_wait;
    std::size_t late = 0;
    for (const Transfer& transfer : schedule.transfers) {
        const Minutes off = day.flights[transfer.arrival].gate_in + conditions.procedures.arrival_stay();
        late += transfer.departure == index && off > due ? transfer.passengers : 0;
    }
    const Flight& flight = schedule.flights[index];
    std::string message =
        fmt::format("flight {} is held for {:.0f} minutes by {}", in_quotes(flight.name), longest->passenger_wait,
                    late > 0 ? counted(late, "transfer passenger") : "late passengers");
    // The order in which days are added must not matter.
    if (longest->passenger_wait > m_longest || message < m_warning.message) {
        m_longest = longest->passenger_wait;
        m_warning.where = schedule.location(flight);
        m_warning.message = std::move(message);
    }
}

void LongHolds::warn(Reporter& reporter) const {
    if (m_longest > 0) {
        reporter.warn(m_warning.where, m_warning.message,
                      "a plane waits for all its passengers, unless --max-hold or --gate-close sets a limit");
    }
}

}  // namespace scenario::cli
