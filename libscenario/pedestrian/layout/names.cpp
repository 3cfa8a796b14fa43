#include "libscenario/pedestrian/layout/names.hpp"

#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <set>
#include <span>

namespace scenario {

std::string shape_id(std::string_view layer, const Polygon& outline) {
    const auto half = [&](std::uint64_t seed) {
        Random hash{seed, layer};
        for (const Point point : outline) {
            hash = hash.fork(std::bit_cast<std::uint64_t>(point.x)).fork(std::bit_cast<std::uint64_t>(point.y));
        }
        return hash();
    };
    return fmt::format("{:016x}{:016x}", half(1), half(2));
}

void number_gates(Layer& gates, double level_pixels) {
    const auto top = [](const Shape& gate) { return bounding_box(gate.outline).min.y; };
    const auto left = [](const Shape& gate) { return bounding_box(gate.outline).min.x; };
    std::ranges::stable_sort(gates.shapes, std::greater{}, top);
    for (auto row = gates.shapes.begin(); row != gates.shapes.end();) {
        const double highest = top(*row) - level_pixels;
        const auto end = std::find_if(row, gates.shapes.end(), [&](const Shape& gate) { return top(gate) < highest; });
        std::ranges::stable_sort(std::span{row, end}, std::greater{}, left);
        row = end;
    }
    for (std::size_t i = 0; i < gates.shapes.size(); ++i) {
        gates.shapes[i].id = std::to_string(i + 1);
    }
}

void name_unnamed_gates(Layer& gates) {
    std::set<std::string> taken;
    for (const Shape& gate : gates.shapes) {
        taken.insert(gate.id);
    }
    int number = 0;
    for (Shape& gate : gates.shapes) {
        while (gate.id.empty()) {
            gate.id = taken.contains(std::to_string(++number)) ? "" : std::to_string(number);
        }
    }
}

std::string hex_text(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string legend_text(Colour colour) {
    return fmt::format("{},{},{}", colour.red, colour.green, colour.blue);
}

}  // namespace scenario
