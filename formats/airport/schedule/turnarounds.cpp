#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "formats/airport/schedule/aircraft.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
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
                all[index].flight.aliases.emplace_back(named(index));
            }
        }
        const auto pairs_off = [&](const auto& group) {
            return group.size() == 2 && all[group[0]].flight.type != all[group[1]].flight.type;
        };
        if (!std::ranges::all_of(groups, pairs_off) && may_be_minutes()) {
            throw Error{m_table.header_location(),
                        fmt::format("{} could hold the names of turnarounds, or their minutes",
                                    in_quotes(m_table.heading(*m_turnaround))),
                        "for names, give `column` turnaround=HEADER; for minutes, give `column` turnaround="};
        }
        for (auto& group : groups) {
            std::ranges::stable_sort(group, {}, [&](std::size_t index) {
                return std::pair{all[index].flight.time, all[index].flight.type};
            });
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
            if (std::string tail = tail_key(m_table.value(all[index].row, column)); !tail.empty()) {
                order.emplace_back(std::move(tail), all[index].flight.time, all[index].flight.type, index);
            }
        }
        std::ranges::sort(order);
        if (!order.empty()) {
            m_movements.names_aircraft = true;
            m_reading.used.insert("link");
        }
        for (std::size_t next = 1; next < order.size() && m_reading.dialect.link; ++next) {
            const auto& [tail, time, type, index] = order[next - 1];
            const auto& [next_tail, next_time, next_type, next_index] = order[next];
            if (tail == next_tail && type == FlightType::arrival && type != next_type && !all[index].partner &&
                !all[next_index].partner && next_time - time <= m_reading.dialect.max_turn.value_or(next_time - time)) {
                m_movements.link(index, next_index);
                all[index].linked_by_tail = true;
            }
        }
    }

private:
    /// Whether the `turnaround` column has only durations, or numbers of which the least has two digits.
    [[nodiscard]] bool may_be_minutes() const {
        if (m_table.is_renamed(*m_turnaround) ||
            !is_one_of(heading_key(m_table.heading(*m_turnaround)), {"turnaround", "turn"})) {
            return false;
        }
        double least = 100;
        for (const Movement& movement : m_movements.all) {
            if (const std::string_view text = m_table.value(movement.row, m_turnaround); !text.empty()) {
                const bool is_duration = text.ends_with("min") || (text.find(':') < 3 && parse_stamp(text, false));
                least = std::min(least, is_duration ? 10 : parse_number(text).value_or(0));
            }
        }
        return least >= 10 && least < 100;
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

std::string tail_key(std::string_view tail) {
    const std::string key = heading_key(loose_name(tail));
    return key == "0" || key == "unknown" ? "" : key;
}

void link_turnarounds(Movements& movements, const Table& table, Reading& reading) {
    Linker linker{movements, table, reading};
    linker.link_by_name();
    if (const TableColumn tail = table.find(schedule_headings().tail)) {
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
                              "add a tail column or a turnaround column");
    } else if (turnarounds > 0 && (movements.names_aircraft || (arrivals > 0 && departures > 0))) {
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

}  // namespace scenario::schedule
