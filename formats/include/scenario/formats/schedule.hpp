#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/schedule.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace scenario {

/// The most that the readers accept.
struct ScheduleLimits {
    static constexpr std::size_t flights = 1'000'000;
    static constexpr std::size_t gates = 5000;
    static constexpr int passengers = 2000;  ///< On one flight.
    static constexpr int days = 1000;
    static constexpr Minutes delay = 7 * minutes_per_day;
};

enum class DateOrder { unknown, day_month_year, month_day_year, year_month_day };

/// How to read a user's tables. Each setting applies to every table that it fits.
struct ScheduleDialect {
    struct Column {
        std::string name;    ///< Ours, such as `time`.
        std::string header;  ///< The user's.

        friend bool operator==(const Column&, const Column&) = default;
    };

    std::vector<Column> columns;
    std::string sheet;       ///< The schedule's, in a workbook. Otherwise the one whose header fits best.
    DateOrder date_order{};  ///< When unknown, the dates must show it.
    std::string airport;     ///< Whose flights to take from a US on-time table.
    bool link{true};         ///< Join that table's flights into turnarounds, by tail number.
    Minutes max_turn{300};   ///< An aircraft that stays longer is towed away, so its flights are not joined.
    /// Read another schedule's plan, with no closures. Flights and gates alone will do, each an arrival at 0:00.
    bool bare_plan{};
};

/// Where the gates come from: the first of these that is given, or else the schedule.
struct GateSources {
    std::vector<std::string> names;  ///< A field's. A table then adds rules to some of them.
    std::optional<Source> table;
    std::optional<std::size_t> count;
};

/// Reads a schedule and the tables that go with it, from CSV, .xlsx or .ods. Every function throws Error for bad input.
class ScheduleReader {
public:
    /// `reporter` must outlive the reader.
    ScheduleReader(ScheduleDialect dialect, Reporter& reporter);
    ~ScheduleReader();
    ScheduleReader(const ScheduleReader&) = delete;
    ScheduleReader& operator=(const ScheduleReader&) = delete;

    [[nodiscard]] Schedule read(const Source& source, const GateSources& gates = {});

    /// The gates alone, for a day that has no file. Empty if no source gives any.
    [[nodiscard]] std::vector<Gate> read_gates(const GateSources& gates);

    /// Adds transfers to a schedule, and raises any flight's passengers to the number of its transfer passengers.
    void read_transfers(const Source& source, Schedule& schedule);

    [[nodiscard]] DelaySamples read_delays(const Source& source);

    /// The dialect's columns that have been of no use so far: no table has the header, or the name means nothing.
    [[nodiscard]] std::vector<ScheduleDialect::Column> unused_columns() const;

    /// Writes the table of the last read() as CSV, with the plan's gates and every other cell as it was.
    void write_back(std::ostream& out, const Schedule& schedule, const Plan& plan) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Writes CSV with `flight,type,time,gate,passengers`, and with `delay`, `turnaround`, `from` and `to` where used.
void write_schedule(std::ostream& out, const Schedule& schedule);

}  // namespace scenario
