#include "formats/airport/schedule/transfers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "formats/airport/schedule/headings.hpp"
#include "formats/airport/schedule/movements.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

struct TransferHeadings {
    Headings from{"from", "arrival", "from flight", "arrival flight", "arriving flight", "inbound", "inbound flight"};
    Headings to{"to", "departure", "to flight", "departure flight", "departing flight", "outbound", "outbound flight"};
    Headings from_date{"from_date", "arrival date", "date"};
    Headings to_date{"to_date", "departure date"};
    Headings passengers{"passengers", "pax", "passenger count", "count"};
};

const TransferHeadings& transfer_headings() {
    static const TransferHeadings headings;
    return headings;
}

using FlightList = std::span<const std::uint32_t>;

/// Finds the flights of one type that a transfer's row may mean.
class TransferEnd {
public:
    TransferEnd(const Table& table, const Schedule& schedule, const Movements& movements, FlightType type)
        : m_table{table},
          m_schedule{schedule},
          m_type{type},
          m_name{table.require(type == FlightType::arrival ? transfer_headings().from : transfer_headings().to)},
          m_date{
              table.find(type == FlightType::arrival ? transfer_headings().from_date : transfer_headings().to_date)} {
        std::unordered_map<std::string, std::vector<std::uint32_t>> by_alias;
        for (std::uint32_t flight = 0; flight < schedule.flights.size(); ++flight) {
            if (schedule.flights[flight].type != type) {
                continue;
            }
            m_flights[loose_name(schedule.flights[flight].name)].push_back(flight);
            for (const std::string& alias : schedule.flights[flight].aliases) {
                by_alias[loose_name(alias)].push_back(flight);
            }
        }
        m_flights.merge(by_alias);
        for (auto& [name, flights] : m_flights) {
            std::ranges::stable_sort(flights, {}, [&](std::uint32_t flight) { return time(flight); });
        }
        for (const auto& name : movements.skipped) {
            m_skipped.insert(loose_name(name));
        }
    }

    [[nodiscard]] Minutes time(std::uint32_t flight) const { return m_schedule.flights[flight].time; }

    void observe_dates(DateReader& date_reader) const {
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            date_reader.observe(read_stamp(m_table, row, m_date).value_or(Stamp{}));
        }
    }

    /// In order of time. Empty for a cancelled flight.
    [[nodiscard]] FlightList flights(std::size_t row, const DateReader& date_reader) const {
        const std::string key = loose_name(m_table.text(row, m_name));
        const auto named = m_flights.find(key);
        FlightList found = named == m_flights.end() ? FlightList{} : FlightList{named->second};
        const auto day = date_reader.day(read_stamp(m_table, row, m_date).value_or(Stamp{}), m_table.text(row, m_date),
                                         m_table.location(row));
        const bool dated = day && m_schedule.first_day && !found.empty();
        if (dated) {
            found = std::ranges::equal_range(found, *day - *m_schedule.first_day, {}, [&](std::uint32_t flight) {
                return static_cast<int>(std::floor(time(flight) / minutes_per_day));
            });
        }
        if (found.empty() && !m_skipped.contains(key)) {
            throw m_table.error(
                row, m_name,
                fmt::format("matches no {} of the schedule{}", to_string(m_type), dated ? " on that day" : ""),
                "a transfer goes from an arrival to a departure, each named by its flight or turnaround");
        }
        return found;
    }

private:
    const Table& m_table;
    const Schedule& m_schedule;
    FlightType m_type;
    std::size_t m_name;
    TableColumn m_date;
    std::unordered_map<std::string, std::vector<std::uint32_t>> m_flights;
    std::unordered_set<std::string> m_skipped;
};

/// Where one of the two names has several flights, it means the one that makes the shortest connection.
Transfer connect(const Schedule& schedule, FlightList arrivals, FlightList departures, const Location& where) {
    const auto time = [&](std::uint32_t flight) { return schedule.flights[flight].time; };
    const auto name = [&](FlightList flights) { return in_quotes(schedule.flights[flights.front()].name); };
    if (time(departures.back()) <= time(arrivals.front())) {
        throw Error{
            where,
            fmt::format("{} leaves at {}, before its passengers arrive on {} at {}", name(departures),
                        clock_time(time(departures.back())), name(arrivals), clock_time(time(arrivals.front()))),
            "a transfer goes from an arrival to a later departure"};
    }
    if (arrivals.size() > 1 && departures.size() > 1) {
        throw Error{where,
                    fmt::format("the schedule has both {} and {} more than once", name(arrivals), name(departures)),
                    "add a from_date column, or name the turnarounds in place of the flights"};
    }
    return {*std::prev(std::ranges::lower_bound(arrivals, time(departures.back()), {}, time)),
            *std::ranges::upper_bound(departures, time(arrivals.front()), {}, time)};
}

}  // namespace

Table open_transfer_table(const Source& source, const ScheduleDialect& dialect) {
    const TransferHeadings& names = transfer_headings();
    return open_table(source, dialect,
                      all_headings({names.from, names.to, names.from_date, names.to_date, names.passengers}));
}

void add_transfers(const Table& table, const Movements& movements, Schedule& schedule, Reading& reading) {
    const TransferEnd from{table, schedule, movements, FlightType::arrival};
    const TransferEnd to{table, schedule, movements, FlightType::departure};
    const std::size_t count = table.require(transfer_headings().passengers);
    DateReader date_reader{movements.date_order == DateOrder::unknown ? reading.dialect.date_order
                                                                      : movements.date_order};
    from.observe_dates(date_reader);
    to.observe_dates(date_reader);
    reading.note_use(date_reader);

    std::vector<int> aboard(schedule.flights.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const FlightList arrivals = from.flights(row, date_reader);
        const FlightList departures = to.flights(row, date_reader);
        const auto passengers = table.whole_number(row, count, 0, ScheduleLimits::passengers);
        if (!passengers) {
            throw Error{table.location(row), "this transfer has no passengers", "say how many make it"};
        }
        if (arrivals.empty() || departures.empty()) {
            table.skip(row, "cancelled flight");
            continue;
        }
        Transfer transfer = connect(schedule, arrivals, departures, table.location(row));
        transfer.passengers = *passengers;
        for (const std::uint32_t flight : {transfer.arrival, transfer.departure}) {
            aboard[flight] += *passengers;
            if (aboard[flight] > ScheduleLimits::passengers) {
                throw table.error(row, count, "take a flight past its limit",
                                  fmt::format("a flight has at most {} passengers", ScheduleLimits::passengers));
            }
        }
        schedule.transfers.push_back(transfer);
    }

    std::size_t raised = 0;
    for (std::size_t flight = 0; flight < aboard.size(); ++flight) {
        if (auto& passengers = schedule.flights[flight].passengers; passengers && *passengers < aboard[flight]) {
            passengers = aboard[flight];
            ++raised;
        }
    }
    if (raised > 0) {
        reading.reporter.warn(
            {table.file()},
            fmt::format("raised the passengers of {} to the number who transfer", counted(raised, "flight")),
            "a flight's passengers include those who transfer");
    }
}

}  // namespace scenario::schedule
