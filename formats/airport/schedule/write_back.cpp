#include "formats/airport/schedule/write_back.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "formats/airport/schedule/headings.hpp"
#include "formats/io/text/escape.hpp"
#include "libscenario/airport/schedule/gate_rules.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

/// A flight's row, with the gate that the table gave it and the one that the plan gives.
struct Placed {
    std::size_t row{};
    GateIndex given{};
    GateIndex planned{};
    FlightType type{};
    bool second{};  ///< It is the departure of a row that has the arrival too.
};

std::vector<Placed> placed_rows(const Movements& movements, const Schedule& schedule, const Plan& plan) {
    std::vector<Placed> placed;
    for (std::size_t index = 0; index < movements.all.size(); ++index) {
        const Movement& movement = movements.all[index];
        const Flight& flight = schedule.flights[index];
        const bool departs = flight.type == FlightType::departure;
        Placed entry{movement.row, given_gate(schedule, flight), plan[flight.stay], flight.type,
                     departs && movement.partner && movements.all[*movement.partner].row == movement.row};
        if (entry.planned == no_gate) {
            continue;
        }
        placed.push_back(entry);
        for (const std::size_t row : movement.codeshare_rows) {
            entry.row = row;
            placed.push_back(entry);
        }
    }
    return placed;
}

/// What a column most often says of each gate, and how well that foretells its cells.
class GateDependence {
public:
    GateDependence(const Table& table, std::size_t column, const std::vector<Placed>& placed) {
        std::map<std::pair<GateIndex, std::string_view>, std::size_t> counts;
        std::map<std::string_view, std::size_t> overall;
        for (const Placed& entry : placed) {
            if (const std::string_view cell = trim(table.raw(entry.row, column));
                at_terminal(entry.given) && !entry.second && !is_no_value(cell)) {
                ++counts[{entry.given, cell}];
                m_commonest = std::max(m_commonest, ++overall[cell]);
                ++m_cells;
            }
        }
        for (const auto& [key, count] : counts) {
            m_usual[key.first] = std::max(m_usual[key.first], std::pair{count, key.second});
        }
    }

    /// Empty for a gate that the table does not use.
    [[nodiscard]] std::string_view usual(GateIndex gate) const {
        const auto found = m_usual.find(gate);
        return found == m_usual.end() ? std::string_view{} : found->second.second;
    }

    /// Whether knowing the gate removes most of the doubt about a cell, where some gate has several rows to show it.
    [[nodiscard]] bool is_strong() const {
        std::size_t foretold = 0;
        for (const auto& entry : m_usual) {
            foretold += entry.second.first;
        }
        return m_cells > m_commonest && foretold > m_usual.size() && 5 * (m_cells - foretold) <= m_cells - m_commonest;
    }

private:
    std::map<GateIndex, std::pair<std::size_t, std::string_view>> m_usual;
    std::size_t m_cells{};
    std::size_t m_commonest{};
};

class PlanWriter {
public:
    PlanWriter(const Table& table, const Schedule& schedule)
        : m_table{table}, m_schedule{schedule}, m_header{table.header()} {}

    void set_gates(const std::vector<Placed>& placed) {
        const ScheduleHeadings& names = schedule_headings();
        TableColumn shared = m_table.peek(names.gate);
        const TableColumn arrival = m_table.peek(names.arrival.gate);
        TableColumn departure = m_table.peek(names.departure.gate);
        std::vector<GateIndex> first_gate(m_table.rows(), no_gate);
        for (const Placed& entry : placed) {
            if (!entry.second) {
                first_gate[entry.row] = entry.planned;
                shared =
                    shared || (entry.type == FlightType::arrival ? arrival : departure) ? shared : add_column("gate");
            }
        }
        for (const Placed& entry : placed) {
            if (entry.second && !departure && entry.planned != first_gate[entry.row]) {
                departure = add_column("departure_gate");
            }
        }
        for (const Placed& entry : placed) {
            for (const TableColumn column :
                 {entry.second ? std::nullopt : shared, entry.type == FlightType::arrival ? arrival : departure}) {
                if (column) {
                    set(entry.row, *column, m_schedule.gate_name(entry.planned));
                }
            }
        }
    }

    /// Brings columns such as `terminal` up to date, and warns of others that seem to depend on the gate.
    void follow_gates(const std::vector<Placed>& placed, const std::vector<std::size_t>& ruled, Reporter& reporter) {
        const auto moves = [](const Placed& entry) { return !entry.second && entry.given != entry.planned; };
        if (std::ranges::none_of(placed, moves)) {
            return;
        }
        const ScheduleHeadings& names = schedule_headings();
        const std::vector<std::size_t> unread = m_table.unread_columns();
        for (std::size_t column = 0; column < m_table.header().size(); ++column) {
            const std::string key = heading_key(m_table.heading(column));
            const bool follows =
                column == m_table.peek(names.pier) ||
                std::ranges::any_of(names.pier, [&](const std::string& name) { return key == heading_key(name); });
            if (std::ranges::count(ruled, column) > 0 || (!follows && std::ranges::count(unread, column) == 0)) {
                continue;
            }
            const GateDependence dependence{m_table, column, placed};
            if (!follows && !dependence.is_strong()) {
                continue;
            }
            std::size_t changed = 0;
            std::size_t doubtful = 0;
            for (const Placed& entry : placed) {
                const std::string_view usual = dependence.usual(entry.planned);
                if (moves(entry) && usual != trim(m_table.raw(entry.row, column))) {
                    ++(follows && !usual.empty() ? changed : doubtful);
                    if (follows && !usual.empty()) {
                        set(entry.row, column, usual);
                    }
                }
            }
            const std::string heading = in_quotes(m_table.heading(column));
            if (changed > 0) {
                reporter.note({m_table.file()}, fmt::format("{} now has the new gate's usual value in {}", heading,
                                                            counted(changed, "row")));
            }
            if (doubtful > 0) {
                reporter.warn(m_table.header_location(),
                              fmt::format("{} seems to depend on the gate, and may be out of date in {} of the plan",
                                          heading, counted(doubtful, "row")),
                              "to keep each flight at gates that have its value, add this column to a gate table");
            }
        }
    }

    void write(std::ostream& out) const {
        const auto write_row = [&](const auto& cell) {
            for (std::size_t column = 0; column < m_header.size(); ++column) {
                out << (column > 0 ? std::string{m_table.separator()} : "")
                    << csv_cell(cell(column), m_table.separator());
            }
            out << '\n';
        };
        write_row([&](std::size_t column) { return m_header[column]; });
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            write_row([&](std::size_t column) {
                const auto cells = m_new_cells.find(column);
                return cells == m_new_cells.end() || cells->second[row].empty() ? m_table.raw(row, column)
                                                                                : cells->second[row];
            });
        }
    }

private:
    std::size_t add_column(const char* heading) {
        m_header.emplace_back(heading);
        return m_header.size() - 1;
    }

    void set(std::size_t row, std::size_t column, std::string_view text) {
        m_new_cells.try_emplace(column, m_table.rows()).first->second[row] = text;
    }

    const Table& m_table;
    const Schedule& m_schedule;
    std::vector<std::string> m_header;
    std::map<std::size_t, std::vector<std::string_view>> m_new_cells;  ///< By column, then by row.
};

}  // namespace

void write_plan(std::ostream& out, const Table& table, const Movements& movements, const Schedule& schedule,
                const Plan& plan, Reporter& reporter) {
    const std::vector<Placed> placed = placed_rows(movements, schedule, plan);
    PlanWriter writer{table, schedule};
    writer.set_gates(placed);
    writer.follow_gates(placed, movements.ruled_columns, reporter);
    writer.write(out);
}

}  // namespace scenario::schedule
