#include "tools/schedule_options/schedule_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libscenario/core/words.hpp"

namespace scenario::cli {
namespace {

ScheduleDialect::Column parse_column(std::string_view typed) {
    const std::size_t sign = std::min(typed.find('='), typed.size());
    const std::string_view name = trim(typed.substr(0, sign));
    const std::string_view header = trim(typed.substr(std::min(sign + 1, typed.size())));
    if (name.empty() || header.empty()) {
        throw Error{fmt::format("{} is not NAME=HEADER, such as time=STD", in_quotes(typed))};
    }
    return {std::string{name}, std::string{header}};
}

Error no_gates(const std::string& file) {
    return {Location{file}, "there are no gates", "give a field, --gate-table FILE or --gate-count N"};
}

}  // namespace

ScheduleOptions::ScheduleOptions(Tool& tool)
    : m_tool{tool},
      m_schedule{tool.optional({"schedule", "FILE", "the flights, as CSV, .xlsx or .ods"}, text())},
      m_sheet{tool.optional({"sheet", "NAME", "the schedule's sheet of a workbook"}, text())},
      m_columns{tool.repeated<ScheduleDialect::Column>(
          {"column", "NAME=HEADER", "which of your columns is our NAME; may repeat"}, parse_column)},
      m_date_order{tool.optional({"date-order", "dmy|mdy|ymd", "how to read a date such as 01/02/2025"},
                                 one_of<DateOrder>({{"dmy", DateOrder::day_month_year},
                                                    {"mdy", DateOrder::month_day_year},
                                                    {"ymd", DateOrder::year_month_day}}))},
      m_airport{tool.optional({"airport", "CODE", "whose flights to take from a US on-time table"}, text())},
      m_no_link{tool.flag("no-link", "do not join that table's flights into turnarounds by tail number")},
      m_max_turn{tool.option({"max-turn", "MIN", "the longest stay that is joined so"}, "300",
                             number(0, ScheduleLimits::delay))},
      m_gate_table{tool.optional({"gate-table", "FILE", "the gates and their rules"}, text())},
      m_gate_count{gate_count_option(tool)},
      m_transfers{tool.optional({"transfers", "FILE", "who changes planes: a table from,to,passengers"}, text())},
      m_delays{tool.optional({"delays", "FILE", "draw outside delays from those of this schedule"}, text())},
      m_passengers{passengers_option(tool)},
      m_max_hold{tool.optional({"max-hold", "MIN", "the longest that a plane waits for passengers (default no limit)"},
                               number(0, minutes_per_day))} {
    declare_procedures();
}

void ScheduleOptions::declare_procedures() {
    const auto duration = [&](const char* name, Minutes& setting, const char* help, Minutes least = 0) {
        m_tool.bind({name, "MIN", help}, setting, least, minutes_per_day);
    };
    duration("buffer", m_procedures.buffer, "how long a gate stays empty between two stays");
    duration("remote-time", m_procedures.remote_time, "the bus ride to or from a remote stand");
    duration("min-turn", m_procedures.min_turn, "the least stay of a late turnaround");
    duration("deboard-start", m_procedures.deboard_start, "from gate-in until passengers start to get off");
    duration("deboard-length", m_procedures.deboard_length, "how long they take to get off");
    duration("deboard-end", m_procedures.deboard_end, "from then until an arrival frees its gate");
    duration("departure-stay", m_procedures.departure_stay, "how long a departure holds its gate", 0.1);
    duration("spawn-earliest", m_procedures.spawn_earliest, "how long before a departure its first passengers come");
    duration("spawn-latest", m_procedures.spawn_latest, "how long before it the last ones come");
}

Procedures ScheduleOptions::procedures() const {
    Procedures procedures = m_procedures;
    procedures.max_hold = m_max_hold;
    procedures.passengers = m_passengers;
    if (procedures.spawn_latest > procedures.spawn_earliest) {
        throw UsageError{fmt::format("--spawn-latest {} is more than --spawn-earliest {}", procedures.spawn_latest,
                                     procedures.spawn_earliest),
                         "both are minutes before the departure"};
    }
    if (procedures.arrival_stay() <= 0) {
        throw UsageError{"--deboard-start, --deboard-length and --deboard-end are all 0",
                         "an arrival must hold its gate for some time"};
    }
    return procedures;
}

ScheduleDialect ScheduleOptions::dialect() const {
    return {.columns = m_columns,
            .sheet = m_sheet.value_or(""),
            .date_order = m_date_order.value_or(DateOrder::unknown),
            .airport = m_airport.value_or(""),
            .link = !m_no_link,
            .max_turn = m_max_turn};
}

ScheduleReader& ScheduleOptions::reader() {
    return m_reader ? *m_reader : m_reader.emplace(dialect(), m_tool.terminal());
}

Source ScheduleOptions::read(const std::string& path) {
    if (path == "-" && std::exchange(m_read_standard_input, true)) {
        throw UsageError{"only one table can come from standard input", "name a file for the other"};
    }
    return read_source(path);
}

void ScheduleOptions::choose_gates(const std::vector<std::string>& field_gates) {
    m_gates = {.names = field_gates, .count = m_gate_count};
    if (m_gate_table) {
        m_gates.table = read(*m_gate_table);
    }
    if (m_gate_count && (m_gate_table || !field_gates.empty())) {
        m_tool.terminal().warn({}, fmt::format("--gate-count has no effect: the gates are the {}'s",
                                               field_gates.empty() ? "gate table" : "field"));
    }
}

Schedule ScheduleOptions::schedule(const std::vector<std::string>& field_gates) {
    choose_gates(field_gates);
    Schedule loaded = reader().read(read(m_schedule.value()), m_gates);
    if (loaded.gates.empty()) {
        throw no_gates(loaded.file);
    }
    if (m_transfers) {
        reader().read_transfers(read(*m_transfers), loaded);
    }
    return loaded;
}

Schedule ScheduleOptions::random_day(const RandomDayOptions& options, const std::vector<std::string>& field_gates,
                                     std::uint64_t seed) {
    choose_gates(field_gates);
    std::vector<Gate> gates = reader().read_gates(m_gates);
    if (gates.empty()) {
        throw UsageError{"a random day needs gates", "give a field, --gate-table FILE or --gate-count N"};
    }
    Schedule day = random_schedule(options.day(m_passengers), std::move(gates), seed);
    if (m_transfers) {
        reader().read_transfers(read(*m_transfers), day);
    }
    return day;
}

Schedule ScheduleOptions::other_schedule(const std::string& path) {
    ScheduleDialect lenient = dialect();
    lenient.bare_plan = true;
    return m_other_reader.emplace(lenient, m_tool.terminal()).read(read(path), m_gates);
}

DelaySamples ScheduleOptions::delays() {
    return m_delays ? reader().read_delays(read(*m_delays)) : DelaySamples{};
}

void ScheduleOptions::check_columns_used() {
    for (const auto& column : reader().unused_columns()) {
        if (!m_other_reader || std::ranges::count(m_other_reader->unused_columns(), column) > 0) {
            throw Error{fmt::format("--column has no effect: no table has the header {}, or none has a use for {}",
                                    in_quotes(column.header), in_quotes(column.name)),
                        "write NAME=HEADER, with a name such as flight, type, time, gate, passengers or delay first"};
        }
    }
}

void ScheduleOptions::note_drawn_passengers(const Schedule& schedule) const {
    const auto drawn = std::ranges::count_if(schedule.flights, [](const Flight& flight) { return !flight.passengers; });
    if (drawn > 0) {
        m_tool.terminal().note({schedule.file},
                               fmt::format("the passengers of {} are not given, so each has {} to {}; see --passengers",
                                           counted(drawn, "flight"), m_passengers.min, m_passengers.max));
    }
}

void ScheduleOptions::write_back(std::ostream& out, const Schedule& schedule, const Plan& plan) {
    reader().write_back(out, schedule, plan);
}

}  // namespace scenario::cli
