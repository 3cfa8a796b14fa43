#include "libscenario/pedestrian/layout/names.hpp"

#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <functional>
#include <set>
#include <span>

#include "libscenario/base/core/words.hpp"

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

std::string level_name(const Layout& layout, LevelIndex level) {
    const std::string& name = levels_of(layout)[level].level;
    return name.empty() ? "0" : name;
}

std::string on_level(const Layout& layout, LevelIndex level) {
    return layout.levels.empty() ? "" : " on level " + in_quotes(level_name(layout, level));
}

std::optional<double> level_number(std::string_view name) {
    double number{};
    const auto [end, fault] = std::from_chars(name.data(), name.data() + name.size(), number);
    const bool is_number = fault == std::errc{} && end == name.data() + name.size() && std::abs(number) < 1e4;
    return is_number ? std::optional{number} : std::nullopt;
}

LevelIndex find_level(const Layout& layout, std::string_view name, const Location& where) {
    const std::optional<double> number = level_number(name);
    std::optional<LevelIndex> alike;
    std::vector<std::string> names;
    for (LevelIndex level = 0; level < levels_of(layout).size(); ++level) {
        const std::string own = level_name(layout, level);
        if (own == name) {
            return level;
        }
        if (lower_case(own) == lower_case(name) || (number && number == level_number(own))) {
            alike = level;
        }
        names.push_back(in_quotes(own));
    }
    if (!alike) {
        throw Error{where, "the layout has no level " + in_quotes(name), "it has " + listed(names, 40)};
    }
    return *alike;
}

std::string hex_text(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string legend_text(Colour colour) {
    return fmt::format("{},{},{}", colour.red, colour.green, colour.blue);
}

}  // namespace scenario
