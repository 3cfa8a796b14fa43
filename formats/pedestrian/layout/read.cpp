#include <scenario/formats/layout.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <set>
#include <span>

#include "formats/pedestrian/layout/json.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario {
namespace {

constexpr double farthest_pixel = 1e9;

class LayoutReader {
public:
    using Locator = std::function<Location(const Json::json_pointer&)>;

    LayoutReader(const Json& document, Locator locate, Reporter& reporter)
        : m_document{document}, m_locate{std::move(locate)}, m_reporter{reporter} {}

    Layout read() {
        const Json::json_pointer root;
        if (m_document.is_object() && m_document.contains("format-version")) {
            check_format_version(m_document, layout_format_version, m_locate(root / "format-version"));
        }
        if (!m_document.is_object() || !(has(root / "contour") || has(root / "levels"))) {
            throw Error{m_locate(root), "this is not a layout: it has no \"contour\"",
                        "layoutgen makes a layout from a picture"};
        }
        const std::vector<std::string> own{"image-size",     "metres-per-pixel", "crs",   "geotransform",
                                           "format-version", "$schema",          "links", "levels"};
        Layout layout;
        if (has(root / "levels")) {
            warn_of_unknown_keys(root, own);
            layout.levels = levels(root / "levels");
        } else {
            layout = level(root, own);
        }
        layout.image_size = image_size(root / "image-size");
        read_placement(layout);
        share_placement(layout);
        for (std::size_t i = 0; i < length_at(root / "links"); ++i) {
            layout.links.push_back(link(root / "links" / i, layout));
        }
        return layout;
    }

private:
    /// `known` are the other keys that it may have.
    Layout level(const Json::json_pointer& place, std::vector<std::string> known) {
        known.insert(known.end(),
                     {"contour", "objects", "items", "gates", "holes", "goals", "islands", "exits", "rooms", "level"});
        warn_of_unknown_keys(place, known);
        Layout layout;
        layout.level = has(place / "level") ? name_at(place / "level") : "";
        layout.contour = polygon(required(place, "contour"), 3);
        layout.holes = polygons(place / "holes", 3);
        for (std::size_t i = 0; i < length_at(place / "islands"); ++i) {
            const Json::json_pointer island = place / "islands" / i;
            warn_of_unknown_keys(island, {"contour", "holes"});
            layout.islands.push_back({polygon(required(island, "contour"), 3), polygons(island / "holes", 3)});
        }
        layout.objects = layers(place / "objects");
        layout.items = layers(place / "items");
        read_gates(place / "gates", layout.gates);
        layout.goals = goals(place / "goals");
        for (const auto& room : keys(place / "rooms")) {
            layout.rooms.push_back({room, polygons(place / "rooms" / room, 3)});
        }
        const Goal* const exit = find_goal(layout, "exit");
        for (std::size_t i = 0; i < length_at(place / "exits"); ++i) {
            require(exit != nullptr && i < exit->areas.size(), place / "exits",
                    "a list with an entry for each area of the goal exit");
            const Json::json_pointer entry = place / "exits" / i;
            warn_of_unknown_keys(entry, {"width", "assumed"});
            layout.exits.push_back({has(entry / "width") ? std::optional{metres(entry / "width")} : std::nullopt,
                                    is_assumed(entry, "width")});
        }
        pair_planes(layout);
        return layout;
    }

    std::vector<Layout> levels(const Json::json_pointer& place) {
        require(length_at(place) >= 1 && length_at(place) <= most_levels, place,
                fmt::format("a list of 1 to {} levels", most_levels));
        std::vector<Layout> result;
        for (std::size_t i = 0; i < length_at(place); ++i) {
            Layout next = level(place / i, {"elevation"});
            require(std::ranges::count(result, next.level, &Layout::level) == 0, required(place / i, "level"),
                    "a name that no other level has");
            const Json::json_pointer height = required(place / i, "elevation");
            require(at(height).is_number() && std::abs(at(height).get<double>()) <= 1e12 &&
                        (result.empty() || at(height).get<double>() >= result.back().elevation),
                    height, "a height in metres, at or above that of the level before");
            next.elevation = at(height).get<double>();
            result.push_back(std::move(next));
        }
        return result;
    }

    Link link(const Json::json_pointer& place, const Layout& layout) {
        warn_of_unknown_keys(place, {"kind", "name", "levels", "ends", "width", "length", "direction", "assumed"});
        Link link{.kind = static_cast<LinkKind>(one_of(required(place, "kind"), link_kind_names)),
                  .name = name_at(required(place, "name")),
                  .width = metres(required(place, "width")),
                  .length = metres(required(place, "length")),
                  .width_assumed = is_assumed(place, "width"),
                  .length_assumed = is_assumed(place, "length")};
        if (has(place / "direction")) {
            link.direction = static_cast<Direction>(one_of(place / "direction", direction_names));
        }
        const Polygon ends = polygon(required(place, "ends"), 2);
        require(ends.size() == 2, place / "ends", "two points, the lower end first");
        link.ends = {{{0, ends[0]}, {0, ends[1]}}};
        if (!layout.levels.empty()) {
            const Json::json_pointer names = required(place, "levels");
            require(length_at(names) == 2, names, "the names of two levels");
            for (std::size_t end = 0; end < 2; ++end) {
                const auto found = std::ranges::find(layout.levels, name_at(names / end), &Layout::level);
                require(found != layout.levels.end(), names / end, "the name of one of the levels");
                link.ends.at(end).level = static_cast<LevelIndex>(found - layout.levels.begin());
            }
            require(link.ends[0].level <= link.ends[1].level, names, "two levels, the lower one first");
        }
        return link;
    }

    [[nodiscard]] Json::json_pointer required(const Json::json_pointer& place, const std::string& key) const {
        require(has(place / key), place, fmt::format("an object with the key \"{}\"", key));
        return place / key;
    }

    /// An absent list is empty.
    [[nodiscard]] std::size_t length_at(const Json::json_pointer& place) const {
        require(!has(place) || at(place).is_array(), place, "a list in [ ]");
        return has(place) ? at(place).size() : 0;
    }

    [[nodiscard]] std::string name_at(const Json::json_pointer& place) const {
        require(at(place).is_number() || (at(place).is_string() && !unquoted_text(at(place)).empty()), place, "a name");
        return unquoted_text(at(place));
    }

    [[nodiscard]] double metres(const Json::json_pointer& place) const {
        require(at(place).is_number() && at(place).get<double>() > 0 && at(place).get<double>() <= 1e6, place,
                "a number of metres above 0, and at most 1e6");
        return at(place).get<double>();
    }

    [[nodiscard]] std::size_t one_of(const Json::json_pointer& place, std::span<const std::string_view> words) const {
        const auto found = std::ranges::find(words, unquoted_text(at(place)));
        require(found != words.end(), place, listed({words.begin(), words.end()}, words.size(), "or"));
        return static_cast<std::size_t>(found - words.begin());
    }

    [[nodiscard]] bool is_assumed(const Json::json_pointer& place, const char* key) const {
        const Json::json_pointer list = place / "assumed";
        return length_at(list) > 0 && std::find(at(list).begin(), at(list).end(), Json(key)) != at(list).end();
    }

    [[nodiscard]] bool has(const Json::json_pointer& place) const {
        return m_document.contains(place) && !at(place).is_null();
    }
    [[nodiscard]] const Json& at(const Json::json_pointer& place) const { return m_document.at(place); }

    void require(bool right, const Json::json_pointer& place, std::string_view wanted) const {
        if (!right) {
            throw Error{m_locate(place), fmt::format("{} is {}, not {}", printable(place.to_string().substr(1)),
                                                     in_quotes(json_text(at(place))), wanted)};
        }
    }

    /// An absent object has none.
    [[nodiscard]] std::vector<std::string> keys(const Json::json_pointer& place) const {
        if (!has(place)) {
            return {};
        }
        require(at(place).is_object(), place, "an object in { }");
        std::vector<std::string> names;
        for (const auto& item : at(place).items()) {
            names.push_back(item.key());
        }
        return names;
    }

    void warn_of_unknown_keys(const Json::json_pointer& place, const std::vector<std::string>& known) {
        // Each warning scans the file for its line.
        constexpr std::size_t most_warnings = 10;
        for (const auto& key : keys(place)) {
            if (std::ranges::find(known, key) == known.end() && ++m_warnings <= most_warnings) {
                m_reporter.warn(m_locate(place / key),
                                fmt::format("the key {} is unknown, and ignored", in_quotes(key)),
                                fmt::format("the nearest known key is '{}'", nearest_word(key, known)));
            }
        }
    }

    static bool is_numbers(const Json& value, std::size_t count, double largest) {
        return value.is_array() && value.size() == count && std::all_of(value.begin(), value.end(), [&](const Json& x) {
                   return x.is_number() && std::abs(x.get<double>()) <= largest;
               });
    }

    [[nodiscard]] Polygon polygon(const Json::json_pointer& place, std::size_t fewest) const {
        const Json& points = at(place);
        require(points.is_array() && points.size() >= fewest, place,
                fmt::format("a list of at least {} [x, y]", counted(fewest, "point")));
        Polygon outline;
        outline.reserve(points.size());
        for (const Json& point : points) {
            if (!is_numbers(point, 2, farthest_pixel)) {
                require(false, place / outline.size(), "a point [x, y] of two numbers between -1e9 and 1e9");
            }
            outline.push_back({point[0].get<double>(), point[1].get<double>()});
        }
        return outline;
    }

    [[nodiscard]] std::vector<Polygon> polygons(const Json::json_pointer& place, std::size_t fewest) const {
        std::vector<Polygon> outlines;
        if (has(place)) {
            const Json& list = at(place);
            const bool one_polygon = list.is_array() && !list.empty() && is_numbers(list[0], 2, farthest_pixel);
            require(list.is_array() && !one_polygon, place, "a list of polygons, such as [[[0,0],[9,0],[9,9]]]");
            for (std::size_t i = 0; i < list.size(); ++i) {
                outlines.push_back(polygon(place / i, fewest));
            }
        }
        return outlines;
    }

    [[nodiscard]] std::optional<ImageSize> image_size(const Json::json_pointer& place) const {
        if (!has(place)) {
            return std::nullopt;
        }
        const Json& size = at(place);
        require(is_numbers(size, 2, farthest_pixel) && size[0].get<double>() > 0 && size[1].get<double>() > 0, place,
                "[width, height] in pixels, both above 0");
        return ImageSize{std::llround(std::ceil(size[0].get<double>())),
                         std::llround(std::ceil(size[1].get<double>()))};
    }

    [[nodiscard]] std::optional<bool> truth(const Json::json_pointer& place) const {
        if (!has(place)) {
            return std::nullopt;
        }
        require(at(place).is_boolean(), place, "true or false");
        return at(place).get<bool>();
    }

    [[nodiscard]] Colour colour(const Json::json_pointer& place) const {
        const std::string text = at(place).is_string() ? at(place).get<std::string>() : "";
        const char* const end = text.data() + text.size();
        unsigned bits{};
        require(text.size() == 7 && text[0] == '#' && std::from_chars(text.data() + 1, end, bits, 16).ptr == end, place,
                "a colour such as \"#cc0000\"");
        return {static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
                static_cast<std::uint8_t>(bits)};
    }

    void read_ids(const Json::json_pointer& place, Layer& layer) const {
        const Json& ids = at(place);
        require(ids.is_array() && ids.size() == layer.shapes.size(), place,
                fmt::format("a list of {}, one for each shape", counted(layer.shapes.size(), "ID")));
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (!ids[i].is_string() && !ids[i].is_number()) {
                require(false, place / i, "a string or a number");
            }
            layer.shapes[i].id = unquoted_text(ids[i]);
            layer.shapes[i].numeric_id = ids[i].is_number();
        }
    }

    void read_layer(const Json::json_pointer& place, Layer& layer) {
        warn_of_unknown_keys(place, {"points", "ids", "fill", "color", "walkable"});
        // airport-ai writes shapes of one point or two, for specks.
        for (auto& outline : polygons(place / "points", 1)) {
            std::string id = shape_id(layer.name, outline);
            layer.shapes.push_back({std::move(outline), std::move(id)});
        }
        if (has(place / "ids")) {
            read_ids(place / "ids", layer);
        }
        if (has(place / "color")) {
            layer.colour = colour(place / "color");
        }
        layer.fill = truth(place / "fill").value_or(true);
        layer.walkable = truth(place / "walkable");
    }

    std::vector<Layer> layers(const Json::json_pointer& place) {
        std::vector<Layer> result;
        for (const auto& name : keys(place)) {
            read_layer(place / name, result.emplace_back(Layer{.name = name, .colour = {128, 128, 128}}));
        }
        return result;
    }

    void read_gates(const Json::json_pointer& place, Layer& gates) {
        read_layer(place, gates);
        const bool named = has(place / "ids");
        std::set<std::string_view> seen;
        for (std::size_t i = 0; i < gates.shapes.size(); ++i) {
            std::string& id = gates.shapes[i].id;
            if (!named) {
                id = std::to_string(i + 1);
            } else if (trim(id).empty() || !seen.insert(id).second) {
                require(false, place / "ids" / i, "an ID that names this gate and no other");
            }
        }
    }

    [[nodiscard]] std::vector<Goal> goals(const Json::json_pointer& place) const {
        std::vector<Goal> result;
        for (const auto& name : keys(place)) {
            if (name.empty() || name.starts_with("gate:")) {
                throw Error{m_locate(place / name), fmt::format("a goal cannot be called {}", in_quotes(name)),
                            "give it a name that does not start with gate:, which is kept for the gates"};
            }
            result.push_back({name, polygons(place / name, 3)});
            require(!result.back().areas.empty(), place / name, "a list of one polygon or more");
        }
        return result;
    }

    void read_placement(Layout& layout) const {
        if (const Json::json_pointer place = Json::json_pointer{} / "metres-per-pixel"; has(place)) {
            require(at(place).is_number() && at(place).get<double>() >= 1e-6 && at(place).get<double>() <= 1e6, place,
                    "a number from 1e-6 to 1e6");
            layout.metres_per_pixel = at(place).get<double>();
        }
        if (const Json::json_pointer place = Json::json_pointer{} / "crs"; has(place)) {
            require(at(place).is_string(), place, "text such as \"EPSG:32630\"");
            layout.crs = at(place).get<std::string>();
        }
        if (const Json::json_pointer place = Json::json_pointer{} / "geotransform"; has(place)) {
            require(is_numbers(at(place), 6, 1e15), place, "a list of six numbers");
            layout.geotransform = at(place).get<std::array<double, 6>>();
        }
    }

    const Json& m_document;
    Locator m_locate;
    Reporter& m_reporter;
    std::size_t m_warnings{};
};

}  // namespace

Layout layout_from_json(const Json& document, const Location& where) {
    Reporter silent;
    return LayoutReader{document, [&](const Json::json_pointer& /*place*/) { return where; }, silent}.read();
}

Layout read_layout(const Source& source, Reporter& reporter) {
    const Json document = parse_json(source);
    return LayoutReader{document, [&](const Json::json_pointer& place) { return locate_json(source, place); }, reporter}
        .read();
}

}  // namespace scenario
