#include <scenario/formats/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "formats/schedule/gate_table.hpp"
#include "formats/schedule/headings.hpp"
#include "formats/schedule/movements.hpp"
#include "formats/schedule/transfers.hpp"
#include "formats/schedule/unread_columns.hpp"
#include "formats/text/escape.hpp"
#include "libscenario/core/words.hpp"
#include "libscenario/schedule/names.hpp"

namespace scenario {

using namespace schedule_tables;

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// What each row says of its gate. The `pinned` column has either yes and no, or the gates themselves.
class GateCells {
public:
    GateCells(const Table& table, const Movements& movements)
        : m_table{table},
          m_gate{table.find(schedule_headings().gate)},
          m_pinned{table.find(schedule_headings().pinned)},
          m_pins_are_gates{std::ranges::any_of(movements.all, [&](const Movement& movement) {
              return !parse_yes_no(table.value(movement.row, m_pinned));
          })} {}

    [[nodiscard]] bool pinned(std::size_t row) const {
        const std::string_view cell = m_table.value(row, m_pinned);
        return m_pins_are_gates ? !cell.empty() : parse_yes_no(cell) == true;
    }

    [[nodiscard]] std::string_view name(std::size_t row) const {
        return m_table.value(row, m_pins_are_gates && pinned(row) ? m_pinned : m_gate);
    }

    /// A misspelt yes would otherwise pass for a gate, and turn every other yes into one.
    void check_pins(const Movements& movements) const {
        const auto pin = [&](const Movement& movement) { return m_table.value(movement.row, m_pinned); };
        const bool has_words = std::ranges::any_of(movements.all, [&](const Movement& movement) {
            return pin(movement).size() > 1 && parse_yes_no(pin(movement));
        });
        for (const Movement& movement : movements.all) {
            if (has_words && !parse_yes_no(pin(movement))) {
                throw m_table.error(movement.row, *m_pinned, "is neither yes nor no", "write yes, no or nothing");
            }
        }
    }

private:
    const Table& m_table;
    TableColumn m_gate;
    TableColumn m_pinned;
    bool m_pins_are_gates;
};

/// In the order A2, A10, B1, whatever the order of the rows.
std::vector<Gate> gates_named_by(const Table& table, const GateCells& cells, const Movements& movements) {
    using Key = std::tuple<std::string, std::size_t, std::string>;
    std::map<Key, std::string> names;
    for (const Movement& movement : movements.all) {
        const std::string key = loose_name(cells.name(movement.row));
        if (key.empty() || key == "remote") {
            continue;
        }
        const std::size_t number = std::min(key.find_first_of("0123456789"), key.size());
        const std::size_t end = std::min(key.find_first_not_of("0123456789", number), key.size());
        names.try_emplace({key.substr(0, number), end - number, key}, cells.name(movement.row));
        check_gate_count(names.size(), table.location(movement.row));
    }
    std::vector<Gate> gates;
    gates.reserve(names.size());
    for (const auto& [key, name] : names) {
        gates.push_back({.name = name});
    }
    return gates;
}

void add_stays(Schedule& schedule, const Movements& movements) {
    for (std::uint32_t index = 0; index < movements.all.size(); ++index) {
        const Movement& movement = movements.all[index];
        Flight flight = movement.flight;
        if (movement.partner && *movement.partner < index) {
            flight.stay = schedule.flights[*movement.partner].stay;
        } else {
            flight.stay = static_cast<std::uint32_t>(schedule.stays.size());
            schedule.stays.emplace_back();
        }
        if (movement.partner && flight.delay) {
            *flight.delay -= movement.late_aircraft;
        }
        Stay& stay = schedule.stays[flight.stay];
        (flight.type == FlightType::arrival ? stay.arrival : stay.departure) = index;
        schedule.flights.push_back(std::move(flight));
    }
}

void set_given_gates(Schedule& schedule, const GateCells& cells, const Movements& movements) {
    const GateFinder finder{schedule.gates};
    for (std::size_t index = 0; index < movements.all.size(); ++index) {
        const Movement& movement = movements.all[index];
        Stay& stay = schedule.stays[schedule.flights[index].stay];
        stay.pinned = stay.pinned || cells.pinned(movement.row);
        if (cells.name(movement.row).empty()) {
            continue;
        }
        const Location where = schedule.location(movement.flight);
        const GateIndex gate = finder.require(cells.name(movement.row), where);
        if (stay.gate != no_gate && stay.gate != gate) {
            throw Error{where,
                        fmt::format("this turnaround is at gate {} here, but at {} on line {}",
                                    in_quotes(schedule.gate_name(gate)), in_quotes(schedule.gate_name(stay.gate)),
                                    movements.all[*movement.partner].flight.line),
                        "one aircraft holds one gate from in to out; if it is towed, leave its turnaround empty"};
        }
        stay.gate = gate;
    }
    for (const Stay& stay : schedule.stays) {
        if (const Flight& flight = schedule.flights[stay.first_flight()]; stay.pinned && stay.gate == no_gate) {
            throw Error{schedule.location(flight),
                        fmt::format("flight {} is pinned, but has no gate", in_quotes(flight.name)),
                        "give it a gate, or do not pin it"};
        }
    }
}

void note_skipped(const Movements& movements, const Source& source, Reporter& reporter) {
    std::vector<std::string> counts;
    if (const std::size_t cancelled = movements.skipped.size() - movements.diverted; cancelled > 0) {
        counts.push_back(counted(cancelled, "cancelled flight"));
    }
    if (movements.diverted > 0) {
        counts.push_back(counted(movements.diverted, "diverted arrival"));
    }
    if (!counts.empty()) {
        reporter.note({source.name}, "skipped " + listed(counts));
    }
}

void add_delay(DelaySamples& samples, FlightType type, std::optional<Minutes> delay) {
    if (delay) {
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

DelaySamples delays_of_on_time_table(const Table& table, const ScheduleDialect& dialect) {
    DelaySamples samples;
    for (const Movement& movement : read_on_time_table(table, dialect).all) {
        const Flight& flight = movement.flight;
        add_delay(samples, flight.type, flight.delay);
        if (flight.type == FlightType::departure && flight.delay) {
            samples.linked_departures.push_back(*flight.delay - movement.late_aircraft);
        }
    }
    return samples;
}

}  // namespace

struct ScheduleReader::State {
    ScheduleDialect dialect;
    Reporter& reporter;
    std::vector<ScheduleDialect::Column> unused = dialect.columns;
    std::optional<GateTable> gate_table;

    // Of the last schedule.
    std::optional<Table> table;
    bool has_byte_order_mark{};
    DateOrder date_order = dialect.date_order;
    std::vector<std::size_t> row_of_flight;
    FlightAliases aliases;

    void mark_used(const Table& seen) {
        std::erase_if(unused, [&](const auto& column) { return seen.has_used({column.name, column.header}); });
        seen.report(reporter);
    }

    /// For the tables that go with a schedule, which may be other sheets of its workbook.
    [[nodiscard]] ScheduleDialect any_sheet() const {
        ScheduleDialect loose = dialect;
        loose.sheet.clear();
        return loose;
    }

    std::vector<Gate> open_gates(const GateSources& sources) {
        gate_table.reset();
        if (sources.table) {
            gate_table.emplace(*sources.table, any_sheet(), sources.names);
            return gate_table->gates();
        }
        return sources.names.empty() ? numbered_gates(sources.count.value_or(0)) : named_gates(sources.names);
    }

    void remember(const Source& source, Movements& movements) {
        const TableColumn turnaround = table->find(schedule_headings().turnaround);
        has_byte_order_mark = source.bytes.starts_with(byte_order_mark);
        date_order = movements.date_order == DateOrder::unknown ? dialect.date_order : movements.date_order;
        row_of_flight.clear();
        aliases = {.skipped = std::move(movements.skipped)};
        for (const Movement& movement : movements.all) {
            row_of_flight.push_back(movement.row);
            if (turnaround) {
                aliases.turnarounds.emplace_back(table->value(movement.row, turnaround));
            }
        }
    }
};

ScheduleReader::ScheduleReader(ScheduleDialect dialect, Reporter& reporter)
    : m_state{std::make_unique<State>(State{std::move(dialect), reporter})} {}

ScheduleReader::~ScheduleReader() = default;

Schedule ScheduleReader::read(const Source& source, const GateSources& gates) {
    State& state = *m_state;
    const Table& table = state.table.emplace(open_table(source, state.dialect, schedule_headings().all()));
    const bool on_time = is_on_time_table(table, state.dialect);
    Movements movements = on_time ? read_on_time_table(table, state.dialect) : read_timetable(table, state.dialect);
    if (!on_time) {
        warn_of_lookalikes(table, state.reporter);
    }
    if (!movements.first_day && !movements.all.empty() && !state.dialect.bare_plan) {
        warn_of_unread_days(table, state.reporter);
    }
    note_skipped(movements, source, state.reporter);
    if (movements.all.empty()) {
        throw Error{table.header_location(), "the schedule has no flights", "list them below the header"};
    }
    state.remember(source, movements);

    const GateCells cells{table, movements};
    cells.check_pins(movements);
    Schedule schedule{.file = source.name, .first_day = movements.first_day, .gates = state.open_gates(gates)};
    if (schedule.gates.empty()) {
        schedule.gates = gates_named_by(table, cells, movements);
    }
    add_stays(schedule, movements);
    set_given_gates(schedule, cells, movements);
    if (state.gate_table) {
        schedule.remote_walk_metres = state.gate_table->remote_walk_metres();
        if (!state.dialect.bare_plan) {
            state.gate_table->close_gates(schedule, std::ranges::max(schedule.flights, {}, &Flight::time).time,
                                          state.date_order);
        }
        state.gate_table->classify(schedule, table, movements, state.reporter);
        state.mark_used(state.gate_table->table());
    }
    state.mark_used(table);
    return schedule;
}

std::vector<Gate> ScheduleReader::read_gates(const GateSources& gates) {
    Schedule day{.gates = m_state->open_gates(gates)};
    if (m_state->gate_table) {
        m_state->gate_table->close_gates(day, 0, m_state->date_order);
        m_state->gate_table->note_idle_columns(m_state->reporter);
        m_state->mark_used(m_state->gate_table->table());
    }
    return std::move(day.gates);
}

void ScheduleReader::read_transfers(const Source& source, Schedule& schedule) {
    const Table table = open_transfer_table(source, m_state->any_sheet());
    add_transfers(table, m_state->aliases, m_state->date_order, schedule, m_state->reporter);
    m_state->mark_used(table);
}

DelaySamples ScheduleReader::read_delays(const Source& source) {
    const Table table = open_table(source, m_state->any_sheet(), schedule_headings().all());
    DelaySamples samples = is_on_time_table(table, m_state->dialect) ? delays_of_on_time_table(table, m_state->dialect)
                                                                     : delays_of_timetable(table);
    m_state->mark_used(table);
    if (samples.empty()) {
        throw Error{table.header_location(), "the table has no delays to draw from",
                    "give its flights a delay in minutes"};
    }
    if (samples.arrivals.empty() || samples.departures.empty()) {
        m_state->reporter.note({source.name}, fmt::format("it has no delays of {}, so those keep their own",
                                                          samples.arrivals.empty() ? "arrivals" : "departures"));
    }
    // So that the order of the rows does not matter.
    for (auto* pool : {&samples.arrivals, &samples.departures, &samples.linked_departures}) {
        std::ranges::sort(*pool);
    }
    return samples;
}

std::vector<ScheduleDialect::Column> ScheduleReader::unused_columns() const {
    return m_state->unused;
}

void ScheduleReader::write_back(std::ostream& out, const Schedule& schedule, const Plan& plan) const {
    const Table& table = m_state->table.value();
    const std::size_t width = table.header().size();
    const std::size_t gate_column = table.find(schedule_headings().gate).value_or(width);
    std::vector<GateIndex> gate_of_row(table.rows(), no_gate);
    for (std::size_t flight = 0; flight < schedule.flights.size(); ++flight) {
        gate_of_row[m_state->row_of_flight[flight]] = plan[schedule.flights[flight].stay];
    }
    const auto write_row = [&](const auto& cell) {
        for (std::size_t column = 0; column < std::max(width, gate_column + 1); ++column) {
            out << (column > 0 ? std::string{table.separator()} : "") << csv_cell(cell(column), table.separator());
        }
        out << '\n';
    };
    out << (m_state->has_byte_order_mark ? byte_order_mark : "");
    write_row([&](std::size_t column) { return column < width ? table.header()[column] : "gate"; });
    for (std::size_t row = 0; row < table.rows(); ++row) {
        write_row([&](std::size_t column) {
            const bool planned = column == gate_column && gate_of_row[row] != no_gate;
            return planned ? schedule.gate_name(gate_of_row[row]) : table.raw(row, column);
        });
    }
}

}  // namespace scenario
