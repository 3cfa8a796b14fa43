#include <scenario/formats/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/airport/schedule/times.hpp"
#include "formats/io/table/table.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

const Headings rostered_heading{"checkpoint", "name"};
const Headings from_heading{"from", "time", "start"};
const Headings open_heading{"servers", "lanes", "desks", "open"};

/// Reads the column `from`: times of day, dates with times, or minutes from the first day's midnight.
class RosterTimes {
public:
    RosterTimes(const Table& table, std::size_t column, const Schedule& schedule)
        : m_table{table}, m_column{column}, m_first_day{schedule.first_day} {
        for (std::size_t row = 0; row < table.rows(); ++row) {
            if (const auto stamp = parse_stamp(table.value(row, column), table.from_workbook())) {
                m_date_reader.observe(*stamp);
            }
        }
    }

    [[nodiscard]] Minutes at(std::size_t row) {
        constexpr Minutes latest = ScheduleLimits::days * minutes_per_day;
        const std::string_view text = m_table.value(row, m_column);
        if (const auto whole = parse_integer(text)) {
            if (text.size() > 1 && text.front() == '0') {
                throw fault(row, "could be minutes or a time of day");
            }
            m_numbers.push_back(*whole);
            return m_table.number(row, m_column, -latest, latest).value();
        }
        const bool before = text.starts_with('-');
        const auto stamp = parse_stamp(text.substr(before ? 1 : 0), m_table.from_workbook());
        if (!stamp || !stamp->clock) {
            // Minutes as a program writes them, such as `270.0`.
            const auto minutes = text.ends_with(".0") ? parse_integer(text.substr(0, text.size() - 2)) : std::nullopt;
            if (!minutes) {
                throw fault(row, "is not a time");
            }
            return m_table.number(row, m_column, -latest, latest).value();
        }
        const auto day = m_date_reader.day(*stamp, text, m_table.location(row));
        if (day && !m_first_day) {
            throw fault(row, "has a date, but the schedule has none");
        }
        const Minutes time =
            (before ? -1 : 1) * *stamp->clock + (day ? (*day - m_first_day.value()) * minutes_per_day : 0);
        if (std::abs(time) > latest) {
            throw fault(row, "is too far from the schedule's first day");
        }
        return time;
    }

    /// Whether its plain numbers could all be times of day, and are not the quarters of one day in minutes.
    [[nodiscard]] bool numbers_are_ambiguous() const {
        const auto all = [&](const auto& test) { return std::ranges::all_of(m_numbers, test); };
        return all([](std::int64_t number) { return number >= 0 && number <= 2400 && number % 100 < 60; }) &&
               !all([](std::int64_t number) { return number % 15 == 0 && number <= 1440; });
    }

private:
    [[nodiscard]] Error fault(std::size_t row, std::string_view what) const {
        return m_table.error(row, m_column, what, "write a time such as 5:30, or 25:00 on the second day");
    }

    const Table& m_table;
    std::size_t m_column;
    std::optional<std::int32_t> m_first_day;
    DateReader m_date_reader{DateOrder::unknown};
    std::vector<std::int64_t> m_numbers;
};

}  // namespace

void read_roster(const Source& source, const Schedule& schedule, std::vector<airport::Checkpoint>& checkpoints,
                 Reporter& reporter) {
    const Table table{source, all_headings({rostered_heading, from_heading, open_heading})};
    const std::size_t name = table.require(rostered_heading);
    const std::size_t from = table.require(from_heading);
    const std::size_t servers = table.require(open_heading);
    if (table.rows() == 0) {
        throw Error{table.header_location(), "the roster has no rows"};
    }
    std::vector<std::string> names;
    std::map<std::string, std::size_t> by_name;
    for (const airport::Checkpoint& checkpoint : checkpoints) {
        by_name[lower_case(checkpoint.name)] = names.size();
        names.push_back(checkpoint.name);
    }
    RosterTimes times{table, from, schedule};
    std::map<std::pair<std::size_t, journey::Seconds>, std::size_t> rows;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto named = by_name.find(lower_case(table.value(row, name)));
        if (named == by_name.end()) {
            throw table.error(row, name, "is not in the table of checkpoints",
                              fmt::format("did you mean {}?", in_quotes(nearest_word(table.value(row, name), names))));
        }
        if (!table.whole_number(row, servers, 0, airport::Checkpoint::most_servers)) {
            throw table.error(row, servers, "has no value", "write 0 for a checkpoint that is closed");
        }
        if (const auto [other, is_new] = rows.try_emplace({named->second, std::round(60 * times.at(row))}, row);
            !is_new) {
            throw table.error(
                row, from,
                fmt::format("is given for this checkpoint on line {} too", table.location(other->second).line),
                "write 24:00 or later for a time on the second day");
        }
    }
    if (times.numbers_are_ambiguous()) {
        throw Error{table.location(0), "the plain numbers of this roster could be minutes, or times of day",
                    "write a time of day with a colon, such as 5:30, or minutes with a point, such as 330.0"};
    }
    for (const auto& [key, row] : rows) {
        checkpoints[key.first].roster.changes.push_back(
            {key.second, table.whole_number(row, servers, 0, airport::Checkpoint::most_servers).value()});
    }
    airport::repeat_rosters(checkpoints);
    for (const auto& [key, row] : rows) {
        airport::Checkpoint& checkpoint = checkpoints[key.first];
        if (key.second == checkpoint.roster.changes.front().from && !checkpoint.roster.ever_opens()) {
            checkpoint.where = table.location(row);
            reporter.note(checkpoint.where, fmt::format("{} is never open, since all its rows have 0 servers",
                                                        in_quotes(checkpoint.name)));
        }
    }
    if (const auto end = table.peek({"to", "until", "end"}); end && *end != from) {
        reporter.warn(table.header_location(),
                      fmt::format("{} is not read: each row holds until its checkpoint's next row",
                                  in_quotes(table.heading(*end))),
                      "to close a checkpoint, add a row with 0 servers");
    }
    if (const auto day = table.peek({"date", "day"}); day && *day != from) {
        reporter.warn(table.header_location(),
                      fmt::format("the days in {} are not read", in_quotes(table.heading(*day))),
                      "write the date in the time's cell, as in 2025-07-28 5:30");
    }
    table.report(reporter);
}

void write_roster(std::ostream& out, const std::vector<airport::Checkpoint>& checkpoints) {
    out << "checkpoint,from,servers\n";
    for (const airport::Checkpoint& checkpoint : checkpoints) {
        for (const journey::Roster::Change& change : checkpoint.roster.changes) {
            out << fmt::format("{},{},{}\n", csv_cell(checkpoint.name), clock_time(change.from / 60), change.servers);
        }
    }
}

}  // namespace scenario::airport
