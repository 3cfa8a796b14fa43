#include "libscenario/pedestrian/layout/terminal.hpp"

#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libscenario/pedestrian/layout/legend.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

// Lengths here are metres. The hall's back wall lies on y = 0 and is centred on x = 0, with the apron above it.

namespace scenario::layout {
namespace {

/// At this scale a narrow-body airliner has the size that the default legend expects of a plane.
constexpr double terminal_metres_per_pixel = 0.076;
constexpr double stand_width = 44;
constexpr double concourse_width = 24;
/// Room for a concourse, a plane on each side of it and a taxi lane.
constexpr double concourse_pitch = 160;
constexpr double hall_depth = 76;
constexpr double apron_margin = 56;

/// A corner of the outer wall, which runs clockwise.
struct Corner {
    Point at;
    bool has_stands{};  ///< Planes may park along the wall from here to the next corner.
};
using Walls = std::vector<Corner>;

double hall_half_width(int gate_count) {
    return stand_width * std::min(5, 1 + (gate_count + 30) / 40);
}

/// Closes the walls round the hall, from the east end of the concourse behind it to the west end.
void add_hall(Walls& walls, double concourse_half, double hall_half, bool stands_beside_hall) {
    walls.insert(walls.end(), {{{concourse_half, -concourse_width}},
                               {{concourse_half, 0}, stands_beside_hall},
                               {{hall_half, 0}},
                               {{hall_half, hall_depth}},
                               {{-hall_half, hall_depth}},
                               {{-hall_half, 0}, stands_beside_hall},
                               {{-concourse_half, 0}}});
}

Walls linear_walls(int gate_count) {
    constexpr int most_on_one_side = 24;
    const double hall_half = hall_half_width(gate_count);
    const bool both_sides = gate_count > most_on_one_side;
    const double wanted = both_sides ? std::ceil((gate_count + 2 * hall_half / stand_width) / 4) : gate_count / 2.0;
    const double half = std::max(wanted * stand_width, hall_half) + 4;
    Walls walls{{{-half, -concourse_width}, true}};
    add_hall(walls, half, hall_half, both_sides);
    return walls;
}

Walls pier_walls(int gate_count) {
    const int piers = std::max(1, static_cast<int>(std::lround(std::sqrt(gate_count / 5.0))));
    const double tip = -concourse_width - 8 - std::ceil(gate_count / (2.0 * piers)) * stand_width;
    const double hall_half = hall_half_width(gate_count);
    const double half = std::max(((piers - 1) * concourse_pitch + concourse_width) / 2, hall_half) + 4;
    Walls walls{{{-half, -concourse_width}}};
    for (int pier = 0; pier < piers; ++pier) {
        const double west = (pier - (piers - 1) / 2.0) * concourse_pitch - concourse_width / 2;
        const double east = west + concourse_width;
        walls.insert(
            walls.end(),
            {{{west, -concourse_width}, true}, {{west, tip}}, {{east, tip}, true}, {{east, -concourse_width}}});
    }
    add_hall(walls, half, hall_half, false);
    return walls;
}

Walls satellite_walls(int gate_count) {
    constexpr double passage_half = 6;
    const int satellites = std::max(1, static_cast<int>(std::lround(std::sqrt(gate_count / 12.0))));
    const double tip = passage_half + 8 + std::ceil(gate_count / (4.0 * satellites)) * stand_width;
    const double hall_half = hall_half_width(gate_count);
    Walls walls{{{-hall_half - 4, -concourse_width}}, {{-passage_half, -concourse_width}}};
    for (int satellite = 1; satellite <= satellites; ++satellite) {
        const double south = 36 - satellite * concourse_pitch;
        const double north = south - concourse_width;
        walls.insert(
            walls.end(),
            {{{-passage_half, south}, true}, {{-tip, south}}, {{-tip, north}, true}, {{-passage_half, north}}});
    }
    // The east side mirrors the west, so each of its walls starts where its mirror image ends.
    for (std::size_t i = walls.size() - 1; i > 0; --i) {
        walls.push_back({{-walls[i].at.x, walls[i].at.y}, walls[i - 1].has_stands});
    }
    add_hall(walls, hall_half + 4, hall_half, false);
    return walls;
}

double wall_length(const Walls& walls, std::size_t index) {
    return distance(walls[index].at, walls[(index + 1) % walls.size()].at);
}

/// How many planes park along each wall: the same number, as far as there is room.
std::vector<int> share_out_stands(const Walls& walls, int gate_count) {
    std::vector<int> stands(walls.size());
    for (std::size_t i = 0; gate_count > 0; i = (i + 1) % walls.size()) {
        if (walls[i].has_stands && (stands[i] + 1) * stand_width <= wall_length(walls, i)) {
            ++stands[i];
            --gate_count;
        }
    }
    return stands;
}

/// An airliner seen from above, with its nose at the origin and its tail along y.
Polygon airliner() {
    Polygon outline{{0.6, 0},  {1.6, 1.6}, {2, 4},    {2, 13},     {18, 20.5}, {18, 23},
                    {2, 20.5}, {2, 31},    {1.4, 35}, {6.4, 37.8}, {6.4, 40},  {0.6, 39}};
    for (std::size_t i = outline.size(); i-- > 0;) {
        outline.push_back({-outline[i].x, outline[i].y});
    }
    return outline;
}

class TerminalBuilder {
public:
    TerminalBuilder(const Walls& walls, std::uint64_t seed) : m_random{seed, "terminal"} {
        Box extent;
        for (const Corner& corner : walls) {
            extent.include(corner.at);
        }
        m_origin = extent.min - Point{apron_margin, apron_margin};
        const Point size = pixel(extent.max + Point{apron_margin, apron_margin / 4});
        m_layout.image_size = ImageSize{std::llround(size.x), std::llround(size.y)};
        m_layout.metres_per_pixel = terminal_metres_per_pixel;
        const Legend legend = default_legend();
        m_least_object_pixels = 1.1 * legend.objects_eps * size.x * size.y;
        std::ranges::transform(legend.objects, std::back_inserter(m_layout.objects), layer_for);
        m_layout.objects.push_back(empty_seating());
        std::ranges::transform(legend.items, std::back_inserter(m_layout.items), layer_for);
    }

    void add_wall(Point from, Point to, int stands) {
        m_layout.contour.push_back(pixel(from));
        const double length = distance(from, to);
        const Point along = (to - from) / length;
        for (int stand = 0; stand < stands; ++stand) {
            add_stand(from + along * (length / 2 + (stand - (stands - 1) / 2.0) * stand_width), along);
        }
    }

    /// Check-in desks with their queues by the doors, and a row of shops behind them, in bays on both sides of an
    /// aisle. Security is at the far end of that aisle, and passport control at the end of another.
    void furnish_hall(double half_width) {
        constexpr std::array trades{"shop", "restaurant", "services", "shop", "general"};
        const int bays = static_cast<int>(2 * half_width / stand_width);
        m_layout.goals = {{"entrance", {pixels(rectangle({8, hall_depth - 4}, {16, hall_depth - 1}))}},
                          {"exit", {pixels(rectangle({-16, hall_depth - 4}, {-8, hall_depth - 1}))}}};
        for (int bay = 0; bay < bays; ++bay) {
            const double x = -half_width + (bay + 0.5) * stand_width;
            const char* trade = bay < 2 ? trades[bay] : trades[m_random.below(trades.size())];
            const double half = m_random.between(12, 15);
            add_object(trade, pixels(rectangle({x - half, 8}, {x + half, 28})));
            add_object("checkin", pixels(rectangle({x - 14, 42}, {x + 14, 52})));
            m_layout.goals.push_back(
                {fmt::format("check-in-{}", bay + 1), {pixels(rectangle({x - 14, 52}, {x + 14, 54}))}});
            for (int line = -2; line <= 2; ++line) {
                add_shape(m_layout.items, "lines",
                          pixels(rectangle({x + 5 * line - 0.3, 54}, {x + 5 * line + 0.3, 56.5})));
            }
        }
        m_layout.goals.push_back({"security", {pixels(rectangle({-5, 2}, {5, 4}))}});
        m_layout.goals.push_back({"passport", {pixels(rectangle({1 - stand_width, 2}, {6.5 - stand_width, 4}))}});
    }

    Layout finish() {
        std::erase_if(m_layout.objects, [](const Layer& layer) { return layer.shapes.empty(); });
        number_gates(m_layout.gates);
        pair_planes(m_layout);
        return std::move(m_layout);
    }

private:
    [[nodiscard]] Point pixel(Point metres) const {
        const Point exact = (metres - m_origin) / terminal_metres_per_pixel;
        return {std::round(exact.x), std::round(exact.y)};
    }

    [[nodiscard]] Polygon pixels(Polygon outline) const {
        std::ranges::transform(outline, outline.begin(), [&](Point point) { return pixel(point); });
        return outline;
    }

    static void add_shape(std::vector<Layer>& layers, std::string_view name, const Polygon& outline) {
        std::ranges::find(layers, name, &Layer::name)->shapes.push_back({outline, shape_id(name, outline)});
    }

    /// Leaves out what the default legend would take for too small an object in a picture of this size.
    void add_object(std::string_view name, const Polygon& outline) {
        if (std::abs(signed_area(outline)) > m_least_object_pixels) {
            add_shape(m_layout.objects, name, outline);
        }
    }

    /// A plane, its bridge and its gate, with seats on both sides of the gate and a room beside them. `middle` is on
    /// the wall.
    void add_stand(Point middle, Point along) {
        const auto placed = [&](Polygon outline, double out = 0) {
            for (Point& point : outline) {
                point = middle + along * point.x + Point{along.y, -along.x} * (point.y + out);
            }
            return pixels(outline);
        };
        const Polygon bridge = placed({{-12, 0}, {-12, 12}, {-3.5, 12}, {-3.5, 9}, {-9, 9}, {-9, 0}});
        m_layout.contour.insert(m_layout.contour.end(), bridge.begin(), bridge.end());
        m_layout.gates.shapes.push_back({placed(rectangle({-13.5, -3}, {-7.5, 0}))});
        add_shape(m_layout.items, planes_layer, placed(airliner(), 4));
        add_shape(m_layout.objects, seating_layer, placed(rectangle({-21, -6}, {-14.5, 0})));
        add_shape(m_layout.objects, seating_layer, placed(rectangle({-6.5, -6}, {-1, 0})));
        constexpr std::array uses{"shop", "restaurant", "rest-space", "rest-space", "toilets", "general", "info"};
        const char* use = uses[m_random.below(uses.size())];
        const double end = m_random.between(16, 21);
        add_object(use, placed(rectangle({0, -5}, {end, 0})));
    }

    Random m_random;
    Point m_origin;
    double m_least_object_pixels{};
    Layout m_layout;
};

}  // namespace

Layout generate_terminal(TerminalForm form, int gate_count, std::uint64_t seed) {
    if (gate_count < 1 || gate_count > most_generated_gates) {
        throw Error{fmt::format("a terminal has 1 to {} gates, not {}", most_generated_gates, gate_count)};
    }
    const Walls walls = form == TerminalForm::linear ? linear_walls(gate_count)
                        : form == TerminalForm::pier ? pier_walls(gate_count)
                                                     : satellite_walls(gate_count);
    const std::vector<int> stands = share_out_stands(walls, gate_count);
    TerminalBuilder builder{walls, seed};
    for (std::size_t i = 0; i < walls.size(); ++i) {
        builder.add_wall(walls[i].at, walls[(i + 1) % walls.size()].at, stands[i]);
    }
    builder.furnish_hall(hall_half_width(gate_count));
    return builder.finish();
}

}  // namespace scenario::layout
