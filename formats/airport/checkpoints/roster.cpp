#include <scenario/formats/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "formats/airport/schedule/times.hpp"
#include "formats/io/table/table.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

const Headings rostered_heading{"checkpoint", "name"};
const Headings from_heading{"from", "time", "start"};
const Headings to_heading{"to", "until", "end"};
const Headings open_heading{"servers", "lanes", "desks", "open"};

/// Reads the columns `from` and `to`: times of day, dates with times, or minutes from the first day's midnight.
class RosterTimes {
public:
    RosterTimes(const Table& table, const std::vector<TableColumn>& columns, const Schedule& schedule)
        : m_table{table}, m_first_day{schedule.first_day} {
        for (std::size_t row = 0; row < table.rows(); ++row) {
            for (const TableColumn column : columns) {
                if (const auto stamp = parse_stamp(table.value(row, column), table.from_workbook())) {
                    m_date_reader.observe(*stamp);
                }
            }
        }
    }

    /// Of the times that have been read.
    [[nodiscard]] bool has_dates() const { return m_has_dates; }

    [[nodiscard]] Minutes at(std::size_t row, std::size_t column) {
        constexpr Minutes latest = ScheduleLimits::days * minutes_per_day;
        const std::string_view text = m_table.value(row, column);
        const auto fault = [&](std::string_view what) {
            return m_table.error(row, column, what, "write a time such as 5:30, or 25:00 on the second day");
        };
        if (const auto whole = parse_integer(text)) {
            if (text.size() > 1 && text.front() == '0') {
                throw fault("could be minutes or a time of day");
            }
            m_numbers.push_back(*whole);
            return m_table.number(row, column, -latest, latest).value();
        }
        const bool before = text.starts_with('-');
        const auto stamp = parse_stamp(text.substr(before ? 1 : 0), m_table.from_workbook());
        if (!stamp || !stamp->clock) {
            // Minutes as a program writes them, such as `270.0`.
            const auto minutes = text.ends_with(".0") ? parse_integer(text.substr(0, text.size() - 2)) : std::nullopt;
            if (!minutes) {
                throw fault("is not a time");
            }
            return m_table.number(row, column, -latest, latest).value();
        }
        const auto day = m_date_reader.day(*stamp, text, m_table.location(row));
        if (day && !m_first_day) {
            throw fault("has a date, but the schedule has none");
        }
        m_has_dates = m_has_dates || day;
        const Minutes time =
            (before ? -1 : 1) * *stamp->clock + (day ? (*day - m_first_day.value()) * minutes_per_day : 0);
        if (std::abs(time) > latest) {
            throw fault("is too far from the schedule's first day");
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
    const Table& m_table;
    bool m_has_dates{};
    std::optional<std::int32_t> m_first_day;
    DateReader m_date_reader{DateOrder::unknown};
    std::vector<std::int64_t> m_numbers;
};

constexpr journey::Seconds day_seconds = 60 * minutes_per_day;

struct RosterRow {
    std::size_t row{};
    int servers{};
    std::optional<journey::Seconds> until;
};
/// One checkpoint's, by their start.
using RosterRows = std::map<journey::Seconds, RosterRow>;

int read_servers(const Table& table, std::size_t row, std::size_t column, const Checkpoint& checkpoint) {
    const auto servers = table.whole_number(row, column, 0, Checkpoint::most_servers);
    if (!servers) {
        throw table.error(row, column, "has no value", "write 0 for a checkpoint that is closed");
    }
    if (checkpoint.max_servers && *servers > *checkpoint.max_servers) {
        throw table.error(
            row, column,
            fmt::format("is more than the {} that {} has", *checkpoint.max_servers, in_quotes(checkpoint.name)),
            "open fewer, or raise its max_servers in the table of checkpoints");
    }
    return *servers;
}

std::optional<journey::Seconds> read_end(const Table& table, std::size_t row, TableColumn column,
                                         journey::Seconds start, RosterTimes& times) {
    if (table.value(row, column).empty()) {
        return std::nullopt;
    }
    journey::Seconds end = std::round(60 * times.at(row, *column));
    // As in 22:00 to 6:00.
    end += end < start && !times.has_dates() && start < day_seconds ? day_seconds : 0;
    if (end <= start) {
        throw table.error(row, *column, "is not after the row's start", "write 24:00 for the end of the first day");
    }
    return end;
}

/// A row with no end holds until the next one, and the last until midnight. The first comes again after `period`,
/// unless that is 0.
std::vector<journey::Roster::Shift> shifts_of(const RosterRows& rows, journey::Seconds period, const Table& table,
                                              TableColumn to) {
    std::vector<journey::Roster::Shift> shifts;
    for (auto entry = rows.begin(); entry != rows.end(); ++entry) {
        const auto& [from, row] = *entry;
        const auto next = std::next(entry);
        const bool is_last = next == rows.end();
        const auto& [next_from, next_row] = is_last ? *rows.begin() : *next;
        const journey::Seconds again = period > 0 ? next_from + period : journey::never;
        const journey::Seconds latest = is_last ? again : next_from;
        if (row.until > latest) {
            throw table.error(row.row, to.value(),
                              fmt::format("is after the start of line {}{}", table.location(next_row.row).line,
                                          is_last ? ", when the roster repeats" : ""),
                              "give each checkpoint one number of servers at a time");
        }
        const journey::Seconds until =
            row.until.value_or(is_last ? day_seconds * (std::floor(from / day_seconds) + 1) : latest);
        // A row that ends at 5:29 leaves no gap before one that starts at 5:30.
        shifts.push_back({from, latest - until <= 60 ? latest : until, row.servers});
    }
    return shifts;
}

void lay_over(const std::vector<RosterRows>& all, const Table& table, TableColumn to, bool repeats,
              const Schedule& schedule, std::vector<Checkpoint>& checkpoints, Reporter& reporter) {
    Period starts{journey::never, -journey::never};
    for (const RosterRows& rows : all) {
        if (!rows.empty()) {
            // A row that lasts for more than a day makes the roster that long.
            const auto& [from, last] = *rows.rbegin();
            const bool is_long = last.until > from + day_seconds;
            starts = {std::min(starts.start, rows.begin()->first),
                      std::max(starts.end, is_long ? last.until.value_or(from) - 1 : from)};
        }
    }
    const journey::Seconds period =
        repeats ? day_seconds * (std::floor((starts.end - starts.start) / day_seconds) + 1) : 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (all[index].empty()) {
            continue;
        }
        Checkpoint& checkpoint = checkpoints[index];
        if (const auto& [from, last] = *all[index].rbegin(); !last.until && !checkpoint.roster.changes.empty()) {
            reporter.note(
                table.location(last.row),
                fmt::format("{} has {} from {} until midnight, whatever the earlier roster says; a column "
                            "'to' ends a row sooner",
                            in_quotes(checkpoint.name), counted(static_cast<std::size_t>(last.servers), "server"),
                            clock_time(from / 60)));
        }
        checkpoint.roster = with_shifts(checkpoint.roster, shifts_of(all[index], period, table, to), period, schedule);
    }
}

}  // namespace

void read_roster(const Source& source, const Schedule& schedule, std::vector<airport::Checkpoint>& checkpoints,
                 Reporter& reporter) {
    const Table table{source, all_headings({rostered_heading, from_heading, to_heading, open_heading})};
    const std::size_t name = table.require(rostered_heading);
    const std::size_t from = table.require(from_heading);
    const std::size_t servers = table.require(open_heading);
    const TableColumn to = table.peek(to_heading) == from ? std::nullopt : table.find(to_heading);
    if (table.rows() == 0) {
        throw Error{table.header_location(), "the roster has no rows"};
    }
    std::vector<std::string> names;
    std::map<std::string, std::size_t> by_name;
    for (const airport::Checkpoint& checkpoint : checkpoints) {
        by_name[lower_case(checkpoint.name)] = names.size();
        names.push_back(checkpoint.name);
    }
    RosterTimes times{table, {from, to}, schedule};
    std::vector<RosterRows> rows(checkpoints.size());
    bool has_ends = false;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto named = by_name.find(lower_case(table.value(row, name)));
        if (named == by_name.end()) {
            throw table.error(row, name, "is not in the table of checkpoints",
                              fmt::format("did you mean {}?", in_quotes(nearest_word(table.value(row, name), names))));
        }
        const int open = read_servers(table, row, servers, checkpoints[named->second]);
        const journey::Seconds start = std::round(60 * times.at(row, from));
        const RosterRow read{row, open, read_end(table, row, to, start, times)};
        has_ends = has_ends || read.until;
        if (const auto [other, is_new] = rows[named->second].try_emplace(start, read); !is_new) {
            throw table.error(
                row, from,
                fmt::format("is given for this checkpoint on line {} too", table.location(other->second.row).line),
                "write 24:00 or later for a time on the second day");
        }
    }
    if (times.numbers_are_ambiguous()) {
        throw Error{table.location(0), "the plain numbers of this roster could be minutes, or times of day",
                    "write a time of day with a colon, such as 5:30, or minutes with a point, such as 330.0"};
    }
    if (has_ends || std::ranges::any_of(checkpoints, [](const auto& one) { return !one.roster.changes.empty(); })) {
        lay_over(rows, table, to, !times.has_dates(), schedule, checkpoints, reporter);
    } else {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            for (const auto& [start, row] : rows[index]) {
                checkpoints[index].roster.changes.push_back({start, row.servers});
            }
        }
        repeat_rosters(checkpoints);
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (Checkpoint& checkpoint = checkpoints[index]; !rows[index].empty() && !checkpoint.roster.ever_opens()) {
            checkpoint.where = table.location(rows[index].begin()->second.row);
            reporter.note(checkpoint.where, fmt::format("{} is never open, since all its rows have 0 servers",
                                                        in_quotes(checkpoint.name)));
        }
    }
    if (const auto day = table.peek({"date", "day"}); day && *day != from) {
        reporter.warn(table.header_location(),
                      fmt::format("the days in {} are not read", in_quotes(table.heading(*day))),
                      "write the date in the time's cell, as in 2025-07-28 5:30");
    }
    table.report(reporter);
}

void write_roster(std::ostream& out, const std::vector<airport::Checkpoint>& checkpoints, Period period) {
    out << "checkpoint,from,servers\n";
    for (const airport::Checkpoint& checkpoint : checkpoints) {
        const std::vector<journey::Roster::Change>& changes = checkpoint.roster.changes;
        for (std::size_t row = 0; row < changes.size(); ++row) {
            const Minutes from = changes[row].from / 60;
            if (period.overlaps({from, row + 1 < changes.size() ? changes[row + 1].from / 60 : all_time.end})) {
                out << fmt::format("{},{},{}\n", csv_cell(checkpoint.name), clock_time(from), changes[row].servers);
            }
        }
    }
}

}  // namespace scenario::airport
