#include "formats/schedule/gate_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "formats/schedule/headings.hpp"
#include "libscenario/core/words.hpp"
#include "libscenario/schedule/names.hpp"

namespace scenario::schedule_tables {
namespace {

struct GateHeadings {
    Headings gate = schedule_headings().gate;
    Headings walk{"walk", "walk m", "walk metres", "walk meters", "walking distance"};
    Headings closed{"closed", "closures", "closed periods"};
    Headings blocks{"blocks", "neighbours", "neighbors"};
};

const GateHeadings& gate_headings() {
    static const GateHeadings headings;
    return headings;
}

std::vector<std::string_view> list_items(std::string_view cell, std::string_view separators = "|") {
    auto items = split(cell, separators);
    std::erase(items, std::string_view{});
    return items;
}

/// Dates have hyphens and slashes too, so each dash is tried as the one between the two ends.
std::optional<std::pair<Stamp, Stamp>> parse_span(std::string_view text) {
    constexpr std::size_t longest = 100;
    for (const std::string_view dash : {" to ", "\xE2\x80\x93", "\xE2\x80\x94", "..", "-", "/"}) {
        for (auto at = text.find(dash); at < longest; at = text.find(dash, at + 1)) {
            const auto start = parse_stamp(text.substr(0, at), false);
            const auto end = parse_stamp(text.substr(at + dash.size()), false);
            if (start && end && start->clock && end->clock) {
                return std::pair{*start, *end};
            }
        }
    }
    return std::nullopt;
}

std::vector<Period> merged(std::vector<Period> periods) {
    std::ranges::sort(periods, {}, &Period::start);
    std::vector<Period> apart;
    for (const Period& period : periods) {
        if (!apart.empty() && period.start <= apart.back().end) {
            apart.back().end = std::max(apart.back().end, period.end);
        } else {
            apart.push_back(period);
        }
    }
    return apart;
}

/// Puts closed periods on a schedule's clock.
struct ClosureReader {
    Calendar calendar;
    std::optional<std::int32_t> first_day;
    int last_day{};

    void add(std::string_view text, const Location& where, std::vector<Period>& periods) const {
        const auto span = parse_span(text);
        if (!span) {
            throw Error{where, fmt::format("closed {} is not a period", in_quotes(text)),
                        "write one such as 10:00-12:30, with dates if need be, and | between two periods"};
        }
        if (const Minutes bare = *(span->first.has_am_or_pm ? span->second : span->first).clock;
            span->first.has_am_or_pm != span->second.has_am_or_pm && bare >= 60 && bare < 13 * 60) {
            throw Error{where, fmt::format("closed {} has AM or PM at one end only", in_quotes(text)),
                        "give both ends one, such as 1:00 PM-3:00 PM, or write 13:00-15:00"};
        }
        const auto start_day = calendar.day(span->first, text, where);
        const auto end_day = calendar.day(span->second, text, where);
        if ((start_day || end_day) && (!first_day || !start_day)) {
            throw Error{where,
                        fmt::format("closed {} has a date, but {} has none", in_quotes(text),
                                    start_day ? "the schedule" : "its start"),
                        "write times alone, such as 10:00-12:30"};
        }
        const auto midnight = [&](std::optional<std::int32_t> day) {
            return day ? (*day - *first_day) * minutes_per_day : 0;
        };
        Period period{midnight(start_day) + *span->first.clock,
                      midnight(end_day ? end_day : start_day) + *span->second.clock};
        const bool daily = !start_day && period.start < minutes_per_day && period.end <= minutes_per_day;
        period.end +=
            !end_day && period.end < period.start && *span->first.clock < minutes_per_day ? minutes_per_day : 0;
        if (period.end <= period.start) {
            throw Error{where, fmt::format("closed {} does not end after it starts", in_quotes(text)),
                        "write 0:00-24:00 for the whole day"};
        }
        const int first = daily && period.end > minutes_per_day ? -1 : 0;
        for (int day = first; day <= (daily ? last_day : 0); ++day) {
            periods.push_back({period.start + day * minutes_per_day, period.end + day * minutes_per_day});
        }
    }
};

/// A column that the gate table and the schedule both have.
struct Criterion {
    std::string heading;
    std::size_t flight_column{};
    bool direction{};  ///< Its values are `arrival` and `departure`, in any spelling.
    std::vector<bool> open_to_all;
    std::unordered_map<std::string, std::vector<GateIndex>> gates_listing;
    std::unordered_set<std::string> flight_keys;  ///< Of all the values that the schedule has.

    [[nodiscard]] std::string key(std::string_view value) const {
        const auto type = direction ? parse_flight_type(value) : std::nullopt;
        return type ? std::string{to_string(*type)} : loose_name(value);
    }

    void note_flight_values(const Table& flights) {
        std::unordered_set<std::string_view> cells;
        for (std::size_t row = 0; row < flights.rows(); ++row) {
            if (const std::string_view cell = flights.text(row, flight_column); cells.insert(cell).second) {
                for (const auto value : list_items(cell)) {
                    flight_keys.insert(key(value));
                }
            }
        }
    }

    /// The values in a cell of either table. `NA` is one only if both tables have it, as a region may be called.
    template <typename Keys>
    [[nodiscard]] static std::vector<std::string_view> values(const Table& table, std::size_t row, std::size_t column,
                                                              const Keys& keys_of_other) {
        const std::string_view cell = table.text(row, column);
        return list_items(cell == "NA" && keys_of_other.contains("na") ? cell : table.value(row, column));
    }

    /// Whether no flight has this value, and it looks like `BA, IB` or `any`.
    [[nodiscard]] bool is_misspelt(std::string_view value) const {
        const auto is_flown = [&](std::string_view part) { return flight_keys.contains(key(part)); };
        const std::string word = lower_case(value);
        return !is_flown(value) && (word == "any" || word == "all" || word == "*" ||
                                    std::ranges::any_of(list_items(value, ",;/"), is_flown));
    }

    [[nodiscard]] StayKind::Trait trait(std::string_view value) const {
        StayKind::Trait made{fmt::format("{} {}", heading, in_quotes(value)), open_to_all};
        if (const auto listing = gates_listing.find(key(value)); listing != gates_listing.end()) {
            for (const GateIndex gate : listing->second) {
                made.accepted[gate] = true;
            }
        }
        return made;
    }
};

StayKind kind_of(std::vector<StayKind::Trait> traits, std::size_t gates) {
    StayKind kind{std::vector<bool>(gates, true), std::move(traits)};
    for (const auto& trait : kind.traits) {
        for (std::size_t gate = 0; gate < gates; ++gate) {
            kind.accepted[gate] = kind.accepted[gate] && trait.accepted[gate];
        }
    }
    return kind;
}

void sort_into_kinds(Schedule& schedule, const std::vector<Criterion>& criteria, const Table& flights,
                     const Movements& movements) {
    using Values = std::vector<std::pair<std::size_t, std::string_view>>;
    std::map<Values, std::uint32_t> kinds{{Values{}, 0}};
    for (Stay& stay : schedule.stays) {
        Values values;
        for (const auto flight : {stay.arrival, stay.departure}) {
            for (std::size_t index = 0; flight && index < criteria.size(); ++index) {
                for (const auto value :
                     Criterion::values(flights, movements.all[*flight].row, criteria[index].flight_column,
                                       criteria[index].gates_listing)) {
                    values.emplace_back(index, value);
                }
            }
        }
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        const auto [entry, added] = kinds.try_emplace(values, schedule.kinds.size());
        stay.kind = entry->second;
        if (added) {
            std::vector<StayKind::Trait> traits;
            for (const auto& [index, value] : values) {
                traits.push_back(criteria[index].trait(value));
            }
            schedule.kinds.push_back(kind_of(std::move(traits), schedule.gates.size()));
        }
    }
}

/// The schedule's column that a gate table's heading stands for.
TableColumn matching_column(const Table& flights, const std::string& heading) {
    if (const auto same = flights.find({heading})) {
        return same;
    }
    const ScheduleHeadings& names = schedule_headings();
    for (const Headings* headings : {&names.type, &names.airline, &names.flight, &names.from, &names.to}) {
        if (heading_key(headings->front()) == heading_key(heading)) {
            return flights.find(*headings);
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Gate> named_gates(const std::vector<std::string>& names) {
    std::vector<Gate> gates(names.size());
    std::ranges::transform(names, gates.begin(), [](const std::string& name) { return Gate{.name = name}; });
    return gates;
}

void check_gate_count(std::size_t count, const Location& where) {
    if (count > ScheduleLimits::gates) {
        throw Error{where, fmt::format("the gates pass the limit of {}", ScheduleLimits::gates),
                    "check that this column holds gates, or take one terminal at a time"};
    }
}

GateTable::GateTable(const Source& source, const ScheduleDialect& dialect, const std::vector<std::string>& names)
    : m_table{open_table(
          source, dialect,
          all_headings({gate_headings().gate, gate_headings().walk, gate_headings().closed, gate_headings().blocks}))} {
    constexpr double longest_walk = 1e6;
    read_names(names);
    const TableColumn walk = m_table.find(gate_headings().walk);
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const GateIndex gate = m_gate_of_row[row];
        (at_terminal(gate) ? m_gates[gate].walk_metres : m_remote_walk) = m_table.number(row, walk, 0, longest_walk);
    }
    const bool some = std::ranges::any_of(m_gates, [](const Gate& gate) { return gate.walk_metres.has_value(); });
    for (std::size_t row = 0; some && names.empty() && row < m_table.rows(); ++row) {
        if (const GateIndex gate = m_gate_of_row[row]; at_terminal(gate) && !m_gates[gate].walk_metres) {
            throw Error{m_table.location(row), fmt::format("gate {} has no walk", in_quotes(m_gates[gate].name)),
                        "give every gate a walk in metres, or none"};
        }
    }
    read_neighbours();
}

void GateTable::read_names(const std::vector<std::string>& names) {
    const std::size_t column = m_table.require(gate_headings().gate);
    m_gates = named_gates(names);
    const GateFinder finder{m_gates};
    std::unordered_map<std::string, std::size_t> first_rows;
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const std::string_view name = m_table.text(row, column);
        if (name.empty()) {
            throw Error{m_table.location(row), "this row names no gate", "give each row a gate"};
        }
        if (const auto [first, added] = first_rows.try_emplace(loose_name(name), row); !added) {
            throw m_table.error(row, column, fmt::format("is on line {} too", m_table.location(first->second).line),
                                "give each gate one row, with | between the values that it accepts");
        }
        if (!names.empty() || finder.find(name) == remote_gate) {
            m_gate_of_row.push_back(finder.require(name, m_table.location(row)));
            continue;
        }
        m_gate_of_row.push_back(static_cast<GateIndex>(m_gates.size()));
        m_gates.push_back({.name = std::string{name}});
        check_gate_count(m_gates.size(), m_table.location(row));
    }
    if (m_gates.empty()) {
        throw Error{m_table.header_location(), "the table has no gates", "list them below the header"};
    }
}

void GateTable::read_neighbours() {
    const TableColumn column = m_table.find(gate_headings().blocks);
    const GateFinder finder{m_gates};
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const GateIndex gate = m_gate_of_row[row];
        for (const auto name : list_items(m_table.value(row, column))) {
            const GateIndex other = finder.require(name, m_table.location(row));
            if (other == gate || !at_terminal(other) || !at_terminal(gate)) {
                throw m_table.error(row, *column, "is no neighbour", "list other gates, with | between them");
            }
            m_gates[gate].blocks.push_back(other);
            m_gates[other].blocks.push_back(gate);
        }
    }
    for (Gate& gate : m_gates) {
        std::ranges::sort(gate.blocks);
        gate.blocks.erase(std::ranges::unique(gate.blocks).begin(), gate.blocks.end());
    }
}

void GateTable::close_gates(Schedule& schedule, Minutes last_time, DateOrder order) const {
    const TableColumn column = m_table.find(gate_headings().closed);
    const auto periods_of = [&](std::size_t row) { return list_items(m_table.value(row, column), "|;"); };
    ClosureReader reader{Calendar{order}, schedule.first_day, static_cast<int>(last_time / minutes_per_day)};
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        for (const auto text : periods_of(row)) {
            const auto [start, end] = parse_span(text).value_or(std::pair<Stamp, Stamp>{});
            reader.calendar.observe(start);
            reader.calendar.observe(end);
        }
    }
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        std::vector<Period> periods;
        for (const auto text : periods_of(row)) {
            reader.add(text, m_table.location(row), periods);
        }
        if (at_terminal(m_gate_of_row[row])) {
            schedule.gates[m_gate_of_row[row]].closed = merged(std::move(periods));
        }
    }
}

std::vector<std::size_t> GateTable::rule_columns() const {
    const GateHeadings& own = gate_headings();
    const std::array own_columns{m_table.find(own.gate), m_table.find(own.walk), m_table.find(own.closed),
                                 m_table.find(own.blocks)};
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < m_table.header().size(); ++column) {
        if (!heading_key(m_table.heading(column)).empty() &&
            std::ranges::count(own_columns, TableColumn{column}) == 0) {
            columns.push_back(column);
        }
    }
    return columns;
}

void GateTable::note_unmatched(const std::vector<std::size_t>& columns, Reporter& reporter) const {
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(),
                           [&](std::size_t column) { return in_quotes(m_table.heading(column)); });
    if (!names.empty()) {
        reporter.note(m_table.header_location(),
                      fmt::format("the schedule has no column {}, so no rule comes of {}", listed(names, 10, "or"),
                                  names.size() == 1 ? "it" : "them"));
    }
}

void GateTable::note_idle_columns(Reporter& reporter) const {
    note_unmatched(rule_columns(), reporter);
}

void GateTable::classify(Schedule& schedule, const Table& flights, const Movements& movements,
                         Reporter& reporter) const {
    std::vector<Criterion> criteria;
    std::vector<std::size_t> unmatched;
    for (const std::size_t column : rule_columns()) {
        const std::string heading = m_table.name(column);
        const TableColumn flight_column = matching_column(flights, heading);
        if (!flight_column) {
            unmatched.push_back(column);
            continue;
        }
        Criterion criterion{heading, *flight_column, flight_column == flights.find(schedule_headings().type),
                            std::vector<bool>(m_gates.size(), true)};
        m_table.use(column, heading);
        criterion.note_flight_values(flights);
        bool warned = false;
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            const GateIndex gate = m_gate_of_row[row];
            if (!at_terminal(gate)) {
                continue;
            }
            for (const auto value : Criterion::values(m_table, row, column, criterion.flight_keys)) {
                if (!warned && criterion.is_misspelt(value)) {
                    warned = true;
                    reporter.warn(
                        m_table.location(row),
                        fmt::format("{} {} is read as one value, which no flight has", heading, in_quotes(value)),
                        "put | between the values that a gate accepts, or leave the cell empty for all");
                }
                criterion.open_to_all[gate] = false;
                criterion.gates_listing[criterion.key(value)].push_back(gate);
            }
        }
        criteria.push_back(std::move(criterion));
    }
    note_unmatched(unmatched, reporter);
    sort_into_kinds(schedule, criteria, flights, movements);
}

}  // namespace scenario::schedule_tables
