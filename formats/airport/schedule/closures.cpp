#include "formats/airport/schedule/closures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/airport/schedule/restrictions.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

/// Dates have hyphens and slashes too, so each dash is tried as the one between the two ends.
std::optional<std::pair<Stamp, Stamp>> parse_span(std::string_view text) {
    constexpr std::size_t longest = 100;
    const auto parse = [](std::string_view end) {
        const auto hhmm = trim(end).size() == 4 ? parse_hhmm(trim(end)) : std::nullopt;
        return hhmm ? hhmm : parse_stamp(end, false);
    };
    for (const std::string_view dash : {" to ", "\xE2\x80\x93", "\xE2\x80\x94", "..", "-", "/"}) {
        for (auto at = text.find(dash); at < longest; at = text.find(dash, at + 1)) {
            const auto start = parse(text.substr(0, at));
            const auto end = parse(text.substr(at + dash.size()));
            if (start && end && start->clock && end->clock) {
                return std::pair{*start, *end};
            }
        }
    }
    return std::nullopt;
}

std::vector<Period> merged(std::vector<Period> periods) {
    std::ranges::stable_sort(periods, {}, &Period::start);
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

/// A schedule's clock keeps the offset from UTC of its first flight, but closures follow the local clock into summer
/// time.
class LocalClock {
public:
    explicit LocalClock(const Movements& movements) : m_base{movements.utc_offset} {
        std::vector<std::pair<Minutes, Minutes>> shifts;
        for (const Movement& movement : movements.all) {
            // A larger difference is another time zone.
            if (m_base && movement.utc_offset && std::abs(*movement.utc_offset - *m_base) <= 60) {
                shifts.emplace_back(movement.flight.time + *movement.utc_offset - *m_base,
                                    *movement.utc_offset - *m_base);
            }
        }
        std::ranges::sort(shifts);
        for (std::size_t next = 1; next < shifts.size(); ++next) {
            if (const auto [time, shift] = shifts[next]; shift != shifts[next - 1].second) {
                // The table does not say when the clocks changed, so take the last 2:30 before this flight.
                constexpr Minutes usual = 150;
                const Minutes night = std::floor((time - usual) / minutes_per_day) * minutes_per_day + usual;
                m_changes.emplace_back(night > shifts[next - 1].first ? night : time, shift);
            }
        }
    }

    /// On the schedule's clock.
    [[nodiscard]] Minutes convert(Minutes local, std::optional<Minutes> utc_offset = {}) const {
        if (utc_offset && m_base) {
            return local - (*utc_offset - *m_base);
        }
        const auto next = std::ranges::upper_bound(m_changes, local, {}, &std::pair<Minutes, Minutes>::first);
        return next == m_changes.begin() ? local : local - std::prev(next)->second;
    }

private:
    std::optional<Minutes> m_base;
    std::vector<std::pair<Minutes, Minutes>> m_changes;  ///< From which local time on, and how far ahead.
};

/// Puts closed periods on a schedule's clock.
struct ClosureReader {
    DateReader date_reader;
    std::optional<std::int32_t> first_day;
    LocalClock clock;
    Period flown;  ///< From the first flight to the last.

    void add(std::string_view text, const Location& where, Gate& gate) const {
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
        const auto start_day = date_reader.day(span->first, text, where);
        const auto end_day = date_reader.day(span->second, text, where);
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
        if (!daily) {
            gate.closed.push_back({clock.convert(period.start, span->first.utc_offset),
                                   clock.convert(period.end, span->second.utc_offset)});
            return;
        }
        const auto on = [&](double day) {
            return Period{clock.convert(period.start + day * minutes_per_day),
                          clock.convert(period.end + day * minutes_per_day)};
        };
        const int last_day = static_cast<int>(flown.end / minutes_per_day);
        for (int day = static_cast<int>(flown.start / minutes_per_day) - 2; day <= last_day; ++day) {
            if (const Period closure = on(day); closure.end > std::max(flown.start, closure.start)) {
                gate.closed.push_back(closure);
            }
        }
        gate.recurring.push_back(on(last_day + 1));
    }
};

}  // namespace

void read_closures(const Table& table, std::size_t column, const std::vector<GateIndex>& gate_of_row,
                   const Movements& movements, std::vector<Gate>& gates, Reading& reading) {
    // A departure takes its gate before its time, and an arrival may be early.
    constexpr Minutes lead = 180;
    Period flown;
    for (const Movement& movement : movements.all) {
        const Flight& flight = movement.flight;
        flown = {std::min(flown.start, flight.time + flight.delay.value_or(0) - lead),
                 std::max(flown.end, flight.time)};
    }
    const auto periods_of = [&](std::size_t row) { return list_items(table.value(row, column), "|;"); };
    const DateOrder order =
        movements.date_order == DateOrder::unknown ? reading.dialect.date_order : movements.date_order;
    ClosureReader reader{DateReader{order}, movements.first_day, LocalClock{movements}, flown};
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (const auto text : periods_of(row)) {
            const auto [start, end] = parse_span(text).value_or(std::pair<Stamp, Stamp>{});
            reader.date_reader.observe(start);
            reader.date_reader.observe(end);
        }
    }
    reading.note_use(reader.date_reader);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        Gate read;
        for (const auto text : periods_of(row)) {
            reader.add(text, table.location(row), read);
        }
        if (at_terminal(gate_of_row[row])) {
            gates[gate_of_row[row]].closed = merged(std::move(read.closed));
            gates[gate_of_row[row]].recurring = merged(std::move(read.recurring));
        }
    }
}

}  // namespace scenario::schedule
