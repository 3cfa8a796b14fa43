#include "formats/pedestrian/layout/gate_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/table/table.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::layout {

std::vector<GateName> read_gate_names(const Source& source, Reporter& reporter) {
    const Table table{source, {"gate", "name", "id", "x", "y"}};
    const std::size_t gate = table.require({"gate", "name", "id"});
    const std::size_t x_column = table.require({"x"});
    const std::size_t y_column = table.require({"y"});
    std::vector<GateName> names;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto x = table.number(row, x_column);
        const auto y = table.number(row, y_column);
        if (!x || !y || table.text(row, gate).empty()) {
            throw Error{table.location(row), "this row lacks its gate, x or y",
                        "give a name and a pixel on or near the gate, such as A1,520,9780"};
        }
        names.push_back({std::string{table.text(row, gate)}, {*x, *y}, table.location(row)});
    }
    if (names.empty()) {
        throw Error{table.header_location(), "the table names no gates", "add a row for each, such as A1,520,9780"};
    }
    table.report(reporter);
    return names;
}

void name_gates(Layer& gates, const std::vector<GateName>& names) {
    std::vector<const GateName*> named_by(gates.shapes.size());
    for (const GateName& name : names) {
        const auto nearest = std::ranges::min_element(gates.shapes, {}, [&](const Shape& gate) {
            return contains(gate.outline, name.near) ? 0 : distance(name.near, nearest_point(gate.outline, name.near));
        });
        if (nearest == gates.shapes.end()) {
            throw Error{name.where, "the picture has no gates to name"};
        }
        const GateName*& earlier = named_by[nearest - gates.shapes.begin()];
        if (earlier != nullptr) {
            const Point centre = centroid(nearest->outline);
            throw Error{
                name.where,
                fmt::format("{} and {} (line {}) are both nearest the gate at {:.0f},{:.0f}", in_quotes(name.name),
                            in_quotes(earlier->name), earlier->where.line, centre.x, centre.y),
                "x and y are pixels of the picture, from its top left corner"};
        }
        earlier = &name;
        nearest->id = name.name;
    }
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        if (std::ranges::count(gates.shapes, name->name, &Shape::id) > 1) {
            throw Error{name->where, fmt::format("two gates would be called {}", in_quotes(name->name)),
                        "give each a name of its own; a gate that the table leaves out keeps its number"};
        }
    }
}

}  // namespace scenario::layout
