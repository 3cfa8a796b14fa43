#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "formats/airport/schedule/aircraft.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/sorting.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule_tables {
namespace {

struct Peak {
    std::size_t count{};
    Minutes time{};
};

/// When the most periods overlap, or when more than `limit` first do.
Peak peak_of(const std::vector<Period>& periods, std::optional<std::size_t> limit = {}) {
    std::vector<std::pair<Minutes, int>> changes;
    for (const Period& period : periods) {
        changes.insert(changes.end(), {{period.start, 1}, {period.end, -1}});
    }
    std::ranges::sort(changes);
    Peak peak;
    std::ptrdiff_t count = 0;
    for (const auto& [time, change] : changes) {
        count += change;
        if (std::cmp_greater(count, peak.count) && peak.count <= limit.value_or(peak.count)) {
            peak = {static_cast<std::size_t>(count), time};
        }
    }
    return peak;
}

class Linker {
public:
    Linker(Movements& movements, const Table& table, Reading& reading)
        : m_movements{movements}, m_table{table}, m_reading{reading} {}

    /// A name may serve again on a later day, so the flights that share one pair off in order of time.
    void link_by_name() {
        auto& all = m_movements.all;
        const auto named = [&](std::size_t index) {
            return m_table.value(all[index].row_with(m_table, m_turnaround), m_turnaround);
        };
        std::unordered_map<std::string, std::size_t> group_of_name;
        std::vector<std::vector<std::size_t>> groups;
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (all[index].partner > index) {
                check_order(all[index], all[*all[index].partner]);
            } else if (!all[index].partner && !named(index).empty()) {
                const std::string key = loose_name(named(index));
                const std::size_t group = group_of_name.try_emplace(key, groups.size()).first->second;
                groups.resize(group_of_name.size());
                groups[group].push_back(index);
            }
            if (!named(index).empty()) {
                all[index].aliases.emplace_back(named(index));
            }
        }
        if (!groups.empty() && has_minutes()) {
            const bool paired = std::ranges::all_of(groups, [&](const auto& group) {
                return group.size() == 2 && all[group[0]].flight.type != all[group[1]].flight.type;
            });
            m_reading.reporter.warn(
                m_table.header_location(),
                fmt::format("{} looks like minutes, {}", in_quotes(m_table.heading(*m_turnaround)),
                            paired ? "but is read as the names of turnarounds, since its values pair off"
                                   : "so it joins no flights into turnarounds"),
                "if it has names, give `column` turnaround=HEADER; if it has minutes, rename it");
            groups.resize(paired ? groups.size() : 0);
        }
        for (auto& group : groups) {
            sort_stably(group,
                        [&](std::size_t index) { return std::pair{all[index].flight.time, all[index].flight.type}; });
            for (std::size_t first = 0; first + 1 < group.size(); first += 2) {
                link_pair(group[first], group[first + 1]);
            }
            if (group.size() > 1 && group.size() % 2 == 1) {
                const std::size_t row = all[*std::ranges::max_element(group)].row;
                throw m_table.error(row, *m_turnaround, fmt::format("has {} flights", group.size()),
                                    "a turnaround is one arrival and one departure");
            }
        }
    }

    /// Joins each arrival to its aircraft's next flight, if that is a departure.
    void link_by_tail(std::size_t column) {
        auto& all = m_movements.all;
        std::vector<std::tuple<std::string, Minutes, FlightType, std::size_t>> order;
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (std::string tail = heading_key(loose_name(m_table.value(all[index].row, column)));
                !tail.empty() && tail != "0") {
                order.emplace_back(std::move(tail), all[index].flight.time, all[index].flight.type, index);
            }
        }
        std::ranges::sort(order);
        FewWarnings twice{m_reading.reporter};
        std::vector<Period> too_long;
        for (std::size_t next = 1; next < order.size(); ++next) {
            const auto& [tail, time, type, index] = order[next - 1];
            const auto& [next_tail, next_time, next_type, next_index] = order[next];
            if (tail != next_tail) {
                continue;
            }
            m_reading.used.insert("link");
            const bool arrives = type == FlightType::arrival;
            if (type == next_type && m_reading.dialect.link_tails) {
                twice.warn(m_table.location(all[next_index].row),
                           fmt::format("tail {} {} twice without {}, here and on line {}",
                                       in_quotes(m_table.text(all[index].row, column)), arrives ? "arrives" : "departs",
                                       arrives ? "departing" : "arriving", all[index].flight.line),
                           "a flight between them is missing or has no tail, so one of the two stays unlinked");
            }
            if (arrives && type != next_type && !all[index].partner && !all[next_index].partner) {
                if (next_time - time <= m_reading.dialect.max_turn) {
                    m_movements.link(index, next_index);
                } else {
                    too_long.push_back({time, next_time});
                }
            }
        }
        twice.finish("tails that arrive or depart twice");
        if (!too_long.empty()) {
            const Peak peak = peak_of(too_long);
            m_reading.reporter.warn(
                {m_table.file()},
                fmt::format("{} of more than {:g} minutes hold{} no gate or stand between arrival and departure, with "
                            "up to {} aircraft at once, at {}",
                            counted(too_long.size(), "stay"), m_reading.dialect.max_turn,
                            too_long.size() == 1 ? "s" : "", peak.count, moment_text(m_movements.first_day, peak.time)),
                "to keep them at a gate, give `link` tail with no `max-turn`; `tow-after` moves them to parking "
                "stands");
        }
    }

private:
    /// Whether the `turnaround` column has durations, or numbers that are round or far apart as no serial numbers are.
    [[nodiscard]] bool has_minutes() const {
        const std::string heading = heading_key(m_table.heading(*m_turnaround));
        if (m_table.is_renamed(*m_turnaround) || (heading != "turnaround" && heading != "turn")) {
            return false;
        }
        std::set<double> values;
        for (const Movement& movement : m_movements.all) {
            const std::string_view text = m_table.value(movement.row, m_turnaround);
            if (text.empty() || text.ends_with("min") || (text.find(':') < 3 && parse_stamp(text, false))) {
                continue;
            }
            values.insert(parse_number(text).value_or(0));
        }
        if (values.empty()) {
            return true;
        }
        const auto is_round = [](double value) { return std::fmod(value, 5) == 0; };
        const double least = *values.begin();
        const double range = *values.rbegin() - least;
        return least >= 10 && least < 100 && range < minutes_per_day &&
               (std::ranges::all_of(values, is_round) || range > 2 * static_cast<double>(values.size()));
    }

    void link_pair(std::size_t first, std::size_t second) {
        Movement& one = m_movements.all[first];
        Movement& other = m_movements.all[second];
        if (one.flight.type == other.flight.type) {
            throw m_table.error(std::max(one.row, other.row), *m_turnaround,
                                fmt::format("has two {}s, here and on line {}", to_string(one.flight.type),
                                            std::min(one.flight.line, other.flight.line)),
                                "a turnaround is one arrival and one departure");
        }
        const bool in_order = one.flight.type == FlightType::arrival;
        check_order(in_order ? one : other, in_order ? other : one);
        m_movements.link(first, second);
        one.named_turnaround = other.named_turnaround = true;
    }

    void check_order(const Movement& arrival, const Movement& departure) const {
        if (departure.flight.time > arrival.flight.time) {
            return;
        }
        throw Error{m_table.location(departure.row),
                    fmt::format("the turnaround of {} leaves at {}, {} it arrives at {}{}",
                                in_quotes(departure.flight.name), clock_time(departure.flight.time),
                                departure.flight.time < arrival.flight.time ? "before" : "just as",
                                clock_time(arrival.flight.time),
                                arrival.row == departure.row ? "" : fmt::format(" on line {}", arrival.flight.line)),
                    "for a departure on the next day, give dates, or write hours past 23 such as 25:10"};
    }

    Movements& m_movements;
    const Table& m_table;
    Reading& m_reading;
    TableColumn m_turnaround = m_table.find(schedule_headings().turnaround);
};

}  // namespace

void link_turnarounds(Movements& movements, const Table& table, bool by_tail, Reading& reading) {
    Linker linker{movements, table, reading};
    linker.link_by_name();
    const TableColumn tail = by_tail ? table.find(schedule_headings().tail) : table.peek(schedule_headings().tail);
    if (tail && by_tail) {
        linker.link_by_tail(*tail);
    }
    std::size_t arrivals = 0;
    std::size_t departures = 0;
    for (const Movement& movement : movements.all) {
        (movement.flight.type == FlightType::arrival ? arrivals : departures) += movement.partner ? 0 : 1;
    }
    const std::size_t turnarounds = (movements.all.size() - arrivals - departures) / 2;
    if (reading.dialect.bare_plan || !reading.dialect.link) {
        return;
    }
    if (turnarounds == 0 && arrivals > 0 && departures > 0) {
        reading.reporter.warn({table.file()},
                              "arrivals and departures are not linked, so no aircraft holds a gate between the two",
                              tail && !by_tail ? "`link` tail joins them by tail number"
                                               : "add a turnaround column, or a tail column and `link` tail");
    } else if (turnarounds > 0 && (by_tail || reading.dialect.merge_codeshares || (arrivals > 0 && departures > 0))) {
        const std::string lone =
            fmt::format("; {} and {} are not linked", counted(arrivals, "arrival"), counted(departures, "departure"));
        reading.reporter.note({table.file()},
                              fmt::format("{} make {}{}", counted(movements.all.size(), "movement"),
                                          counted(turnarounds, "turnaround"), arrivals + departures > 0 ? lone : ""));
    }
}

void check_parking(const Schedule& schedule, const Procedures& procedures, std::optional<std::size_t> stands,
                   Reporter& reporter) {
    std::vector<Period> parked;
    for (const Stay& stay : schedule.stays) {
        if (stay.other_part && stay.arrival) {
            parked.push_back(parked_period(schedule, stay, procedures));
        }
    }
    const Peak peak = peak_of(parked);
    const std::string when = moment_text(schedule.first_day, peak.time);
    if (stands && peak.count > *stands) {
        throw Error{Location{schedule.file},
                    fmt::format("too few parking stands at {}: more than {} aircraft {} parked then",
                                moment_text(schedule.first_day, peak_of(parked, stands).time), *stands,
                                *stands == 1 ? "is" : "are"),
                    fmt::format("the most is {}, at {}; raise `parking`, or `tow-after` to keep more at gates",
                                peak.count, when)};
    }
    if (!parked.empty()) {
        reporter.note({schedule.file}, fmt::format("{} aircraft towed to a parking stand and back, with {} of {:g} "
                                                   "minutes; the most parked at once is {}, at {}",
                                                   parked.size(), counted(schedule.tows(), "tow"), procedures.tow_time,
                                                   peak.count, when));
    }
}

}  // namespace scenario::schedule_tables
