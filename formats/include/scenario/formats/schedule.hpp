#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/schedule.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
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

/// Whether rows with the same type, time, gate and places are one flight.
enum class Codeshares { where_places_show, merge, keep };

/// How to read a user's tables. Each setting applies to every table that it fits.
struct ScheduleDialect {
    struct Column {
        std::string name;    ///< Ours, such as `time`.
        std::string header;  ///< The user's.

        friend bool operator==(const Column&, const Column&) = default;
    };

    std::vector<Column> columns;
    std::string sheet;                ///< The schedule's, in a workbook. Otherwise the one whose header fits best.
    DateOrder date_order{};           ///< When unknown, the dates must show it.
    std::string airport;              ///< Whose flights to take from a table of legs, such as a US on-time table.
    bool link{true};                  ///< Join flights into turnarounds by tail number.
    std::optional<Minutes> max_turn;  ///< The longest stay whose flights are joined in that way.
    /// Read another schedule's plan, with no closures. Flights and gates alone will do, each an arrival at 0:00.
    bool bare_plan{};
    Codeshares codeshares{};
    bool hhmm{};             ///< A time such as 830 is 8:30, even where the table does not show it.
    Minutes tow_after{180};  ///< A longer stay is towed if tail numbers joined it: see split_long_stays().
    bool tow_any{};          ///< So is any other turnaround.
    std::optional<double> load_factor{0.85};  ///< The share of its seats that a flight fills if it gives no passengers.
    bool usual_loads{true};                   ///< A flight that still has none gets the usual load of like flights.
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
    /// Those of the last read().
    [[nodiscard]] DelaySamples own_delays() const;

    /// Whether the last read() had a tail number or an aircraft type.
    [[nodiscard]] bool names_aircraft() const;
    /// The names and values of what the last read() assumed, for a report.
    [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& assumptions() const;

    /// Whether one of these settings has had an effect so far: `sheet`, `date-order`, `airport`, `link`, `codeshares`,
    /// `hhmm` or `load-factor`.
    [[nodiscard]] bool has_used(std::string_view setting) const;

    /// Each flight's cell in a column of the last read(), by our name for it or by its heading. A mark for no value is
    /// empty, unless it may be a code, as `NA` may. Absent without that column. The views last until the next read().
    [[nodiscard]] std::optional<std::vector<std::string_view>> column(const std::string& name) const;

    /// Writes the table of the last read() as CSV in UTF-8, with the plan's gates. A column such as `terminal` follows
    /// the gate, and every other cell stays as it was.
    void write_back(std::ostream& out, const Schedule& schedule, const Plan& plan) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Writes CSV with `flight,type,time,gate,passengers`, and with `delay`, `turnaround`, `from` and `to` where used.
void write_schedule(std::ostream& out, const Schedule& schedule);

}  // namespace scenario
