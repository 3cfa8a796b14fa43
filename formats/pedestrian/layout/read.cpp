#include <scenario/formats/layout.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <set>

#include "formats/pedestrian/layout/json.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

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
        if (!m_document.is_object() || !has(root / "contour")) {
            throw Error{m_locate(root), "this is not a layout: it has no \"contour\"",
                        "layoutgen makes a layout from a picture"};
        }
        warn_of_unknown_keys(root, {"contour", "image-size", "objects", "items", "gates", "holes", "goals",
                                    "metres-per-pixel", "crs", "geotransform", "format-version", "$schema"});
        Layout layout;
        layout.contour = polygon(root / "contour", 3);
        layout.holes = polygons(root / "holes", 3);
        layout.image_size = image_size(root / "image-size");
        layout.objects = layers(root / "objects");
        layout.items = layers(root / "items");
        read_gates(root / "gates", layout.gates);
        layout.goals = goals(root / "goals");
        read_placement(layout);
        pair_planes(layout);
        return layout;
    }

private:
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
