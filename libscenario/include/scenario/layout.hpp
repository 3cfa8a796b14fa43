#pragma once

#include <scenario/geometry.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

struct Colour {
    std::uint8_t red{};
    std::uint8_t green{};
    std::uint8_t blue{};

    friend bool operator==(Colour, Colour) = default;
};

struct Shape {
    Polygon outline;
    std::string id;
    bool numeric_id{};  ///< The file spells the ID as a number, not a string.
};

/// All the shapes of one kind, such as shops.
struct Layer {
    std::string name;
    std::vector<Shape> shapes;
    Colour colour;
    bool fill{true};               ///< Affects drawing only.
    std::optional<bool> walkable;  ///< When absent, items and the object layer `route` are walkable.
};

/// Somewhere to walk to. Entering any of its areas reaches it.
struct Goal {
    std::string name;
    std::vector<Polygon> areas;
};

struct ImageSize {
    std::int64_t width{};
    std::int64_t height{};
};

/// One floor of a terminal, or the streets of a town. Coordinates are pixels, with y down.
struct Layout {
    Polygon contour;
    std::vector<Polygon> holes;  ///< A hole may cross the contour.
    std::optional<ImageSize> image_size;
    std::vector<Layer> objects;
    std::vector<Layer> items;
    Layer gates{.name = "gates", .colour = {204, 0, 0}};
    std::vector<Goal> goals;  ///< `entrance`, `exit` and any others; gates are not repeated here.
    std::optional<double> metres_per_pixel;
    std::string crs;
    std::optional<std::array<double, 6>> geotransform;  ///< From pixels to `crs`, in GDAL's order.
};

/// What is not floor inside the contour: the holes, and the shapes of layers that are not walkable.
[[nodiscard]] std::vector<const Polygon*> obstacles(const Layout& layout);

/// Null if the layout has no such goal.
[[nodiscard]] const Goal* find_goal(const Layout& layout, std::string_view name);

/// Adds a square round `centre` to the goal `name`, which is made if need be. The square is 2 m wide, so set the scale
/// first: without one, it takes a share of the contour's size. It shrinks so as not to reach through a wall.
void add_goal_point(Layout& layout, std::string_view name, Point centre);

/// Gives each shape of the layer `planes` the ID of the gate that serves it: one to one, with the least sum of squared
/// distances. A plane left over never has a gate's ID. Throws Error above 5,000 planes or gates.
void pair_planes(Layout& layout);

}  // namespace scenario
