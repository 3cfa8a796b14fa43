#include "tools/common/passenger_options/passenger_options.hpp"

#include <scenario/formats/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "formats/airport/day/distances.hpp"
#include "libscenario/airport/day/checkpoints.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::cli {

PassengerOptions::PassengerOptions(Tool& tool, ScheduleOptions& tables)
    : m_tool{tool},
      m_tables{tables},
      m_chose_real{tool.optional({"procedures", "paper|real", "how passengers come and board (default: by the input)"},
                                 one_of<bool>({{"paper", false}, {"real", true}}))},
      m_distances{tool.optional({"distances", "FILE", "walks between gates: a table from,to,metres"}, text())},
      m_show_up{
          tool.optional({"show-up", "tsa|FILE", "how early passengers come: TSA's curve, or minutes,share"}, text())},
      m_checkpoints{
          tool.optional({"checkpoints", "FILE", "desks and lanes: a table checkpoint,stage,servers,service"}, text())},
      m_rosters{
          tool.repeated({"roster", "FILE", "open servers: a table checkpoint,from,servers; a later one wins"}, text())},
      m_board_rate{tool.optional({"board-rate", "N", "passengers who board in a minute"}, number(0.1, 1e6))},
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

bool PassengerOptions::has_real_procedures(const Schedule& schedule) const {
    return m_chose_real.value_or(m_checkpoints || m_tables.reader().names_aircraft() || schedule.tows() > 0 ||
                                 std::ranges::any_of(schedule.stays, &Stay::turnaround));
}

void PassengerOptions::set_boarding(Conditions& conditions) {
    constexpr double real_board_rate = 15;
    constexpr Minutes real_gate_close = 10;
    conditions.board_rate = m_board_rate || !m_real ? m_board_rate : real_board_rate;
    if (!m_board_rate) {
        m_assumed.emplace_back("board-rate", m_real ? fmt::format("{} passengers a minute", real_board_rate)
                                                    : "none: boarding takes no time");
    }
    conditions.gate_close = m_gate_close;
    if (!m_gate_close && !conditions.procedures.max_hold) {
        conditions.gate_close = m_real ? std::optional{real_gate_close} : std::nullopt;
        m_assumed.emplace_back("gate-close", m_real ? fmt::format("{} min before departure", real_gate_close)
                                                    : "none: a plane waits for all its passengers");
    }
}

void PassengerOptions::read_show_up(Conditions& conditions) {
    if (!m_show_up && (!m_real || m_tool.given("spawn-earliest") || m_tool.given("spawn-latest"))) {
        if (!m_tool.given("spawn-earliest") || !m_tool.given("spawn-latest")) {
            m_assumed.emplace_back(
                "show-up", fmt::format("from {:g} to {:g} min before departure, by Beta(2, 2)",
                                       conditions.procedures.spawn_earliest, conditions.procedures.spawn_latest));
        }
        return;
    }
    m_tool.refuse({"spawn-earliest", "spawn-latest"}, "does not go with --show-up");
    if (!m_show_up || lower_case(*m_show_up) == "tsa") {
        conditions.show_up = airport::tsa_show_up();
        m_assumed.emplace_back("show-up", "TSA's curve for domestic flights, for every departure");
        return;
    }
    conditions.show_up = airport::read_show_up(m_tables.read(*m_show_up), m_tool.terminal());
}

void PassengerOptions::read_checkpoints(Conditions& conditions, const Schedule& schedule, const FieldSummary* field) {
    airport::CheckpointTable read =
        airport::read_checkpoints(m_tables.read(m_checkpoints.value()), schedule, m_tables.reader(), m_tool.terminal());
    for (const std::string& roster : m_rosters) {
        airport::read_roster(m_tables.read(roster), schedule, read.checkpoints, m_tool.terminal());
    }
    m_assumed.insert(m_assumed.end(), read.assumed.begin(), read.assumed.end());
    airport::add_checkpoints(conditions, std::move(read.checkpoints), schedule, field);
}

void PassengerOptions::apply(Conditions& conditions, const Schedule& schedule, const FieldSummary* field, Needs needs) {
    m_real = has_real_procedures(schedule);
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
        const bool boards = needs.boarding && m_real && std::ranges::any_of(schedule.flights, [](const Flight& flight) {
                                return flight.passengers > 0;
                            });
        if ((!any_given() && !boards && !needs.passengers) ||
            std::ranges::any_of(gates, [](const Gate& gate) { return gate.walk_metres.has_value(); })) {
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
    m_assumed.emplace_back("procedures", m_real ? "real" : "paper");
    set_boarding(conditions);
    read_show_up(conditions);
    if (m_checkpoints) {
        read_checkpoints(conditions, schedule, field);
        if (needs.servers) {
            conditions.checkpoints->check_open();
            for (const airport::Checkpoint& checkpoint : airport::checkpoints_of(conditions)) {
                if (checkpoint.roster.changes.empty() && checkpoint.roster.servers == 0) {
                    m_tool.terminal().note(checkpoint.where,
                                           in_quotes(checkpoint.name) + " has no servers, so nobody uses it");
                }
            }
        }
    }
}

void PassengerOptions::tell_assumptions(const Schedule& schedule, const FieldSummary* field) {
    m_tables.note_drawn_passengers(schedule);
    if (field == nullptr || m_checkpoints) {
        return;
    }
    std::vector<std::string> goals;
    for (const Goal& goal : field->goals()) {
        const std::string kind = goal.name.substr(0, goal.name.find(':'));
        if (!is_one_of(kind, {"gate", "entrance", "exit"}) &&
            std::ranges::count(schedule.gates, goal.name, &Gate::entrance) == 0) {
            goals.push_back(in_quotes(goal.name));
        }
    }
    if (goals.empty()) {
        return;
    }
    const std::string words =
        fmt::format("nobody queues at {}, since no --checkpoints table gives their servers", listed(goals, 4));
    m_assumed.emplace_back("checkpoints", "none: " + words);
    // A random day is the paper's experiment, which has no queues.
    if (m_tables.schedule_path()) {
        m_tool.terminal().warn({}, words);
    } else {
        m_tool.terminal().note({}, words);
    }
}

void add_gate_rules(Schedule& schedule, const Conditions& conditions, ScheduleOptions& tables, Reporter& reporter,
                    std::vector<std::pair<std::string, std::string>>& assumed) {
    if (conditions.checkpoints) {
        airport::keep_to_stages(schedule, *conditions.checkpoints);
    }
    if (const std::string rules = tables.keep_gates(schedule); !rules.empty()) {
        reporter.note({schedule.file},
                      fmt::format("rules inferred from its gates, which --keep none lifts: {}", rules));
        assumed.emplace_back("keep", "inferred from the given plan: " + rules);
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
