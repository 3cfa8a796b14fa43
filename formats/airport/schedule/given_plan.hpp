#pragma once

#include <scenario/schedule.hpp>

#include <string_view>
#include <vector>

#include "formats/airport/schedule/movements.hpp"

namespace scenario::schedule {

/// What each row says of its gate. The `pinned` column has either yes and no, or the gates themselves.
class GateCells {
public:
    /// Throws Error for a pin that is neither.
    GateCells(const Table& table, const Movements& movements, bool gates_are_listed);

    [[nodiscard]] bool pinned(const Movement& movement) const;
    [[nodiscard]] std::string_view name(const Movement& movement) const;

private:
    const Table& m_table;
    TableColumn m_gate;
    TableColumn m_arrival_gate;
    TableColumn m_departure_gate;
    TableColumn m_pinned;
    bool m_pins_are_gates{};
};

/// In the order A2, A10, B1, whatever the order of the rows. Spellings that are nearly alike are one gate, with a
/// warning.
[[nodiscard]] std::vector<Gate> gates_named_by(const GateCells& cells, const Movements& movements, const Table& table,
                                               Reporter& reporter);

void set_given_gates(Schedule& schedule, const GateCells& cells, const Movements& movements, Reporter& reporter);

/// For gates that have no pier yet: what the table's pier column most often says of the gate, or else of the gates
/// with the same letters; or else those letters.
void set_piers(Schedule& schedule, const Table& table, const Movements& movements);

}  // namespace scenario::schedule
