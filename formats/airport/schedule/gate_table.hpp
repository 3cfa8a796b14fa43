#pragma once

#include <scenario/formats/schedule.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/airport/schedule/movements.hpp"
#include "formats/io/table/table.hpp"

namespace scenario::schedule {

/// A user's table of gates and their rules.
class GateTable {
public:
    /// The gates are `names`, or the table's own if that is empty. Closures are put on the clock of `movements`.
    GateTable(Table table, const std::vector<std::string>& names, const Movements& movements, Reading& reading);

    [[nodiscard]] const Table& table() const { return m_table; }
    [[nodiscard]] const std::vector<Gate>& gates() const { return m_gates; }
    [[nodiscard]] std::optional<double> remote_walk_metres() const { return m_remote_walk; }

    /// Sorts the stays into kinds by size, by whether they are pinned, and by the columns that both tables have.
    /// Also gives the gates any piers that the table names.
    void classify(Schedule& schedule, const ScheduleReader& flights, Reporter& reporter) const;

private:
    void read_names(const std::vector<std::string>& names);
    void check_names(Reporter& reporter) const;
    void read_rules();
    void read_neighbours();
    void read_piers(Schedule& schedule, const ScheduleReader& flights) const;
    /// The letter of each stay's aircraft, or 0.
    [[nodiscard]] std::vector<char> sizes(const Schedule& schedule, Reporter& reporter) const;

    Table m_table;
    std::vector<Gate> m_gates;
    std::vector<GateIndex> m_gate_of_row;
    std::vector<char> m_max_size;  ///< By gate; 0 for any.
    std::optional<double> m_remote_walk;
};

[[nodiscard]] Table open_gate_table(const Source& source, const ScheduleDialect& dialect);

/// Gates with these names and no rules.
[[nodiscard]] std::vector<Gate> named_gates(const std::vector<std::string>& names);

/// Throws Error if `count` gates pass the limit.
void check_gate_count(std::size_t count, const Location& where);

}  // namespace scenario::schedule
