#pragma once

#include <scenario/formats/schedule.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/schedule/movements.hpp"
#include "formats/table/table.hpp"

namespace scenario::schedule_tables {

/// A user's table of gates and their rules.
class GateTable {
public:
    /// The gates are `names`, or the table's own if that is empty.
    GateTable(const Source& source, const ScheduleDialect& dialect, const std::vector<std::string>& names);

    [[nodiscard]] const Table& table() const { return m_table; }
    /// With their walks and neighbours.
    [[nodiscard]] const std::vector<Gate>& gates() const { return m_gates; }
    [[nodiscard]] std::optional<double> remote_walk_metres() const { return m_remote_walk; }

    /// Sets the closed periods of the schedule's gates. One without a date recurs on each day up to that of
    /// `last_time`.
    void close_gates(Schedule& schedule, Minutes last_time, DateOrder order) const;

    /// Sorts the schedule's stays into kinds by the columns that both tables have, and notes the other columns.
    /// `movements` are the schedule's flights as `flights` has them.
    void classify(Schedule& schedule, const Table& flights, const Movements& movements, Reporter& reporter) const;

    /// For a day that has no table, and so none of the columns.
    void note_idle_columns(Reporter& reporter) const;

private:
    [[nodiscard]] std::vector<std::size_t> rule_columns() const;
    void note_unmatched(const std::vector<std::size_t>& columns, Reporter& reporter) const;
    void read_names(const std::vector<std::string>& names);
    void read_neighbours();

    Table m_table;
    std::vector<Gate> m_gates;
    std::vector<GateIndex> m_gate_of_row;
    std::optional<double> m_remote_walk;
};

/// Gates with these names and no rules.
[[nodiscard]] std::vector<Gate> named_gates(const std::vector<std::string>& names);

/// Throws Error if `count` gates pass the limit.
void check_gate_count(std::size_t count, const Location& where);

}  // namespace scenario::schedule_tables
