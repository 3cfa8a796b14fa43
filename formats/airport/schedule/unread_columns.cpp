#include "formats/airport/schedule/unread_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "formats/airport/schedule/headings.hpp"
#include "formats/airport/schedule/times.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

/// Whether a column tells one day from another, by its heading or by the dates in it.
bool tells_days_apart(const Table& table, std::size_t column) {
    const std::string key = heading_key(table.heading(column));
    const bool names_days = key == "day" || key == "weekday" || key == "dayofweek";
    std::optional<std::pair<std::string_view, std::array<int, 3>>> first;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::string_view cell = trim(table.raw(row, column));
        if (is_no_value(cell)) {
            continue;
        }
        // A bare number may be anything.
        const Stamp stamp = parse_number(cell) ? Stamp{} : parse_stamp(cell, false).value_or(Stamp{});
        if (stamp.date == Stamp::Date::none && !names_days) {
            return false;
        }
        const std::pair day{names_days ? cell : std::string_view{}, stamp.fields};
        if (first.value_or(day) != day) {
            return true;
        }
        first = day;
    }
    return false;
}

bool tells_afternoons_apart(const Table& table, std::size_t column) {
    bool has_afternoon = false;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::string word = heading_key(table.raw(row, column));
        if (!is_one_of(word, {"", "am", "pm"})) {
            return false;
        }
        has_afternoon = has_afternoon || word == "pm";
    }
    return has_afternoon;
}

}  // namespace

void warn_of_lookalikes(const Table& table, Reporter& reporter) {
    const ScheduleHeadings& names = schedule_headings();
    const auto check = [&](std::string_view word, std::initializer_list<const Headings*> wanted) {
        if (std::ranges::any_of(wanted, [&](const Headings* headings) { return table.peek(*headings).has_value(); })) {
            return;
        }
        for (const std::size_t column : table.unread_columns()) {
            const std::string heading = table.heading(column);
            if (heading_key(heading).find(word) != std::string::npos) {
                const std::string& name = (*wanted.begin())->front();
                reporter.warn(table.header_location(),
                              fmt::format("there is no column {}, and {} is not taken for it", in_quotes(name),
                                          in_quotes(heading)),
                              fmt::format("if it should be, give `column` {}=HEADER", name));
                return;
            }
        }
    };
    check("gate", {&names.gate, &names.arrival.gate, &names.departure.gate});
    check("delay", {&names.delay, &names.arrival.delay, &names.departure.delay});
    for (const std::size_t column : table.unread_columns()) {
        if (tells_afternoons_apart(table, column)) {
            reporter.warn(table.header_location(),
                          fmt::format("AM and PM in the column {} are not read", in_quotes(table.heading(column))),
                          "if the times need them, write each in its time's cell, as in 8:30 PM");
        }
    }
}

void warn_of_unread_days(const Table& table, Reporter& reporter) {
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        if (tells_days_apart(table, column)) {
            reporter.warn(table.header_location(),
                          fmt::format("the times have no dates, and the days in {} are not read",
                                      in_quotes(table.heading(column))),
                          "to keep the days apart, give `column` date=HEADER, for a column of whole dates");
            return;
        }
    }
}

}  // namespace scenario::schedule
