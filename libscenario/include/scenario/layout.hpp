#pragma once

#include <scenario/geometry.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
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

/// Which way people may take a link. On a walkway, `up` is from its first end to its second.
enum class Direction { both, up, down };

/// A level's place in levels_of().
using LevelIndex = std::uint32_t;

enum class LinkKind { stairs, escalator, walkway };

/// A way from one point of the floor to another, which is usually on a higher level.
struct Link {
    struct End {
        LevelIndex level{};
        Point at;
    };

    LinkKind kind{};
    std::string name;         ///< The flights of one stair may share it.
    std::array<End, 2> ends;  ///< The lower one first.
    double width{};           ///< In metres, as is the length.
    double length{};          ///< Along the slope.
    Direction direction{};
    bool width_assumed{};  ///< The plan did not give it.
    bool length_assumed{};
};

/// What is known of one area of the goal `exit`.
struct Exit {
    std::optional<double> width;  ///< In metres. Without it, the exit is as wide as its area is long.
    bool width_assumed{};
};

/// A piece of floor apart from the contour, such as a platform.
struct Island {
    Polygon outline;
    std::vector<Polygon> holes;
};

struct ImageSize {
    std::int64_t width{};
    std::int64_t height{};
};

/// A building, one level of it, or the streets of a town. Coordinates are pixels, with y down.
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

    std::vector<Island> islands;
    std::vector<Exit> exits;  ///< For the first areas of the goal `exit`, in their order.
    std::vector<Goal> rooms;  ///< Named areas that people can be put in.
    std::string level;        ///< Its name. It may be empty if it is the only level.
    double elevation{};       ///< In metres.
    /// From the lowest up, if there are several. They then hold all that is drawn, and repeat this layout's size, scale
    /// and place on the earth.
    std::vector<Layout> levels;
    std::vector<Link> links;  ///< Those of all levels.
};

/// A layout of one level is that level.
[[nodiscard]] inline std::span<const Layout> levels_of(const Layout& layout) {
    return layout.levels.empty() ? std::span{&layout, 1} : std::span{layout.levels};
}

[[nodiscard]] inline std::span<Layout> levels_of(Layout& layout) {
    return layout.levels.empty() ? std::span{&layout, 1} : std::span{layout.levels};
}

/// The level that is nearest to an elevation of 0.
[[nodiscard]] LevelIndex ground_level(const Layout& layout);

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
