#pragma once

#include <scenario/formats/schedule.hpp>
#include <scenario/schedule.hpp>

#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/io/table/table.hpp"
#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/common/schedule_options/day_options.hpp"

namespace scenario::cli {

/// Declares the options that say what the schedule, its gates, its delays and the procedures are, and loads them.
/// Make it before Tool::run(), and call its functions inside.
class ScheduleOptions {
public:
    explicit ScheduleOptions(Tool& tool);
    ScheduleOptions(const ScheduleOptions&) = delete;
    ScheduleOptions& operator=(const ScheduleOptions&) = delete;

    [[nodiscard]] bool has_schedule() const { return m_schedule.has_value(); }
    [[nodiscard]] const std::optional<std::string>& schedule_path() const { return m_schedule; }
    [[nodiscard]] Procedures procedures() const;

    /// Reads --schedule with its gate table and transfers. It has at least one gate.
    /// `field_gates` is empty if there is no field.
    [[nodiscard]] Schedule schedule(const std::vector<std::string>& field_gates);
    /// The paper's day on the same gates, with the transfers. For when there is no --schedule.
    [[nodiscard]] Schedule random_day(const RandomDayOptions& options, const std::vector<std::string>& field_gates,
                                      std::uint64_t seed);
    /// A second plan for the same airport, read in the same way but without the transfers. Its gates are the first's
    /// if those came from a field, a table or a count, and otherwise those that it names itself. It may be a bare plan.
    [[nodiscard]] Schedule other_schedule(const std::string& path);
    /// Empty without --delays.
    [[nodiscard]] DelaySamples delays();

    /// Adds the rules of --keep, and those that the plan shows, to schedule() or to another plan for its flights.
    /// Returns the latter in words, which are empty if there are none.
    std::string keep_gates(Schedule& schedule);

    /// Each flight's cell in a column of the schedule: see ScheduleReader::column().
    [[nodiscard]] std::optional<std::vector<std::string_view>> column(const std::string& name) {
        return reader().column(name);
    }
    [[nodiscard]] ScheduleReader& reader();
    /// A file that --encoding applies to.
    [[nodiscard]] Source read(const std::string& path);
    /// A further table, which --column applies to as well. Pass it to report() when it has been read.
    [[nodiscard]] Table table(const std::string& path, Headings known);
    void report(const Table& table);

    /// The names and values of what the schedule needs and the user did not give, for a report.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> assumptions(const Schedule& schedule) const;

    /// Call it once every table is read. Throws Error for a --column that fits none of them, and warns of other options
    /// that had no effect.
    void check_columns_used();
    /// Says how many flights have their passengers drawn, if any do. For a model that has passengers.
    void note_drawn_passengers(const Schedule& schedule) const;

    /// The table of schedule() with the plan's gates.
    void write_back(std::ostream& out, const Schedule& schedule, const Plan& plan);

private:
    [[nodiscard]] ScheduleDialect dialect() const;
    void warn_of_idle_options();
    void choose_gates(const std::vector<std::string>& field_gates);
    void declare_procedures();

    Tool& m_tool;
    const std::optional<std::string>& m_schedule;
    TableFiles m_files;
    const std::optional<std::string>& m_sheet;
    const std::optional<DateOrder>& m_date_order;
    const std::optional<std::string>& m_airport;
    const bool& m_hhmm;
    const std::optional<Codeshares>& m_codeshares;
    const std::optional<bool>& m_link;
    const bool& m_no_link;
    const std::optional<Minutes>& m_max_turn;
    const std::optional<Minutes>& m_tow_after;
    const std::optional<int>& m_parking;
    const std::optional<double>& m_load_factor;
    const std::optional<std::string>& m_gate_table;
    const std::optional<int>& m_gate_count;
    const std::vector<std::string>& m_keep;
    const std::optional<std::string>& m_transfers;
    const std::optional<std::string>& m_delays;
    const PassengerRange& m_passengers;
    const std::optional<Minutes>& m_max_hold;
    Procedures m_procedures;

    GateSources m_gates;
    std::optional<ScheduleReader> m_reader;
    std::optional<ScheduleReader> m_other_reader;
    bool m_towed{};
    bool m_read_standard_input{};
};

}  // namespace scenario::cli
