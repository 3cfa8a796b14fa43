#pragma once

#include <scenario/formats/schedule.hpp>
#include <scenario/schedule.hpp>

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "tools/cli/tool.hpp"
#include "tools/schedule_options/day_options.hpp"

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

    /// Call it once every table is read. Throws Error for a --column that fits none of them.
    void check_columns_used();
    /// Says how many flights have their passengers drawn, if any do. For a model that has passengers.
    void note_drawn_passengers(const Schedule& schedule) const;

    /// The table of schedule() with the plan's gates.
    void write_back(std::ostream& out, const Schedule& schedule, const Plan& plan);

private:
    [[nodiscard]] ScheduleDialect dialect() const;
    [[nodiscard]] ScheduleReader& reader();
    [[nodiscard]] Source read(const std::string& path);
    void choose_gates(const std::vector<std::string>& field_gates);
    void declare_procedures();

    Tool& m_tool;
    const std::optional<std::string>& m_schedule;
    const std::optional<std::string>& m_sheet;
    const std::vector<ScheduleDialect::Column>& m_columns;
    const std::optional<DateOrder>& m_date_order;
    const std::optional<std::string>& m_airport;
    const bool& m_no_link;
    const Minutes& m_max_turn;
    const std::optional<std::string>& m_gate_table;
    const std::optional<int>& m_gate_count;
    const std::optional<std::string>& m_transfers;
    const std::optional<std::string>& m_delays;
    const PassengerRange& m_passengers;
    const std::optional<Minutes>& m_max_hold;
    Procedures m_procedures;

    GateSources m_gates;
    std::optional<ScheduleReader> m_reader;
    std::optional<ScheduleReader> m_other_reader;
    bool m_read_standard_input{};
};

}  // namespace scenario::cli
