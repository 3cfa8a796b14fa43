#pragma once

#include <scenario/airport.hpp>
#include <scenario/field.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/common/cli/tool.hpp"
#include "tools/common/schedule_options/schedule_options.hpp"

namespace scenario::cli {

/// Declares the options that say when passengers come, where they walk and queue, and how they board.
class PassengerOptions {
public:
    PassengerOptions(Tool& tool, ScheduleOptions& tables);

    struct Needs {
        bool servers{true};  ///< Otherwise the checkpoints may have none.
        bool boarding{};     ///< Under real procedures, known loads board even where nothing gives their walks.
        bool passengers{};   ///< There are passengers even where nothing gives their walks.
    };

    /// Sets the walks and all else about passengers. Set the procedures and any concourse first, and call
    /// ScheduleOptions::check_columns_used() afterwards. `field` may be null. The walks stay empty if nothing gives
    /// them and nothing needs passengers.
    void apply(Conditions& conditions, const Schedule& schedule, const FieldSummary* field, Needs needs);

    /// After apply(), for a model that has passengers: says what they are assumed to do. `field` may be null.
    void tell_assumptions(const Schedule& schedule, const FieldSummary* field);

    /// The first of these options that the user typed.
    [[nodiscard]] std::optional<std::string> any_given() const;
    /// After apply(): the names and values of what passengers need and the user did not give, for a report.
    [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& assumptions() const { return m_assumed; }

private:
    [[nodiscard]] bool has_real_procedures(const Schedule& schedule) const;
    void set_boarding(Conditions& conditions);
    void read_show_up(Conditions& conditions);
    void read_checkpoints(Conditions& conditions, const Schedule& schedule, const FieldSummary* field);

    Tool& m_tool;
    ScheduleOptions& m_tables;
    const std::optional<bool>& m_chose_real;
    const std::optional<std::string>& m_distances;
    const std::optional<std::string>& m_show_up;
    const std::optional<std::string>& m_checkpoints;
    const std::vector<std::string>& m_rosters;
    const std::optional<double>& m_board_rate;
    const std::optional<Minutes>& m_gate_close;
    bool m_real{};
    std::vector<std::pair<std::string, std::string>> m_assumed;
};

/// Adds to the schedule the rules of its checkpoints and of ScheduleOptions::keep_gates(), and says which of them were
/// inferred, in a note and in `assumed`.
void add_gate_rules(Schedule& schedule, const Conditions& conditions, ScheduleOptions& tables, Reporter& reporter,
                    std::vector<std::pair<std::string, std::string>>& assumed);

/// Warns of the departure that waits longest for passengers, if that is an hour or more and nothing limits it.
class LongHolds {
public:
    void add(const Schedule& schedule, const Conditions& conditions, const Day& day);
    void warn(Reporter& reporter) const;

private:
    Minutes m_longest{};
    Diagnostic m_warning;
};

}  // namespace scenario::cli
