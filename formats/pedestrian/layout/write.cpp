#include <scenario/formats/layout.hpp>

#include <cmath>

#include "formats/pedestrian/layout/json.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario {
namespace {

/// airport-ai hands coordinates to OpenCV, which wants whole numbers without a decimal point.
Json coordinate_json(double value) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
    return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json polygon_json(const Polygon& polygon) {
    Json points = Json::array();
    for (const Point point : polygon) {
        points.push_back(Json::array({coordinate_json(point.x), coordinate_json(point.y)}));
    }
    return points;
}

Json polygons_json(const std::vector<Polygon>& polygons) {
    Json list = Json::array();
    for (const auto& polygon : polygons) {
        list.push_back(polygon_json(polygon));
    }
    return list;
}

Json layer_json(const Layer& layer) {
    Json ids = Json::array();
    Json points = Json::array();
    for (const auto& shape : layer.shapes) {
        ids.push_back(shape.numeric_id ? try_parse_json(shape.id).value_or(shape.id) : Json(shape.id));
        points.push_back(polygon_json(shape.outline));
    }
    Json result{{"color", hex_text(layer.colour)}, {"fill", layer.fill}};
    if (layer.walkable) {
        result["walkable"] = *layer.walkable;
    }
    result["ids"] = std::move(ids);
    result["points"] = std::move(points);
    return result;
}

Json layers_json(const std::vector<Layer>& layers) {
    Json result = Json::object();
    for (const auto& layer : layers) {
        result[layer.name] = layer_json(layer);
    }
    return result;
}

Json areas_json(const std::vector<Goal>& goals) {
    Json result = Json::object();
    for (const Goal& goal : goals) {
        result[goal.name] = polygons_json(goal.areas);
    }
    return result;
}

void add_level(Json& document, const Layout& level) {
    document["contour"] = polygon_json(level.contour);
    document["holes"] = polygons_json(level.holes);
    for (const Island& island : level.islands) {
        document["islands"].push_back(
            {{"contour", polygon_json(island.outline)}, {"holes", polygons_json(island.holes)}});
    }
    document["goals"] = areas_json(level.goals);
    for (const Exit& exit : level.exits) {
        Json entry = exit.width ? Json{{"width", *exit.width}} : Json::object();
        if (exit.width_assumed) {
            entry["assumed"] = Json::array({"width"});
        }
        document["exits"].push_back(std::move(entry));
    }
    if (!level.rooms.empty()) {
        document["rooms"] = areas_json(level.rooms);
    }
    document["gates"] = layer_json(level.gates);
    document["objects"] = layers_json(level.objects);
    document["items"] = layers_json(level.items);
}

Json link_json(const Layout& layout, const Link& link) {
    const auto& [lower, upper] = link.ends;
    Json entry{{"kind", link_kind_names.at(static_cast<std::size_t>(link.kind))}, {"name", link.name}};
    if (!layout.levels.empty()) {
        entry["levels"] = Json::array({level_name(layout, lower.level), level_name(layout, upper.level)});
    }
    entry["ends"] = polygon_json({lower.at, upper.at});
    entry["width"] = link.width;
    entry["length"] = link.length;
    entry["direction"] = direction_names.at(static_cast<std::size_t>(link.direction));
    if (link.width_assumed) {
        entry["assumed"].push_back("width");
    }
    if (link.length_assumed) {
        entry["assumed"].push_back("length");
    }
    return entry;
}

/// Indents objects and lists of polygons, and keeps each polygon, link and exit to one line.
void print_by_polygon(std::ostream& out, const Json& value, const std::string& indent) {
    const bool is_list = value.is_array() && !value.empty() &&
                         (value[0].is_object() || (value[0].is_array() && !value[0].empty() && value[0][0].is_array()));
    const bool is_measured = value.is_object() && member(value, "width").is_number();
    if (value.empty() || is_measured || !(value.is_object() || is_list)) {
        out << json_text(value);
        return;
    }
    const char* before = is_list ? "[\n" : "{\n";
    for (const auto& item : value.items()) {
        out << before << indent << "  " << (is_list ? "" : json_text(item.key()) + ": ");
        print_by_polygon(out, item.value(), indent + "  ");
        before = ",\n";
    }
    out << '\n' << indent << (is_list ? ']' : '}');
}

}  // namespace

Json layout_to_json(const Layout& layout) {
    Json document{{"format-version", layout.levels.empty() ? 1 : layout_format_version}};
    if (layout.image_size) {
        document["image-size"] = Json::array({layout.image_size->width, layout.image_size->height});
    }
    if (layout.metres_per_pixel) {
        document["metres-per-pixel"] = *layout.metres_per_pixel;
    }
    if (!layout.crs.empty()) {
        document["crs"] = layout.crs;
    }
    if (layout.geotransform) {
        document["geotransform"] = *layout.geotransform;
    }
    if (layout.levels.empty()) {
        if (!layout.level.empty()) {
            document["level"] = layout.level;
        }
        add_level(document, layout);
    }
    for (LevelIndex level = 0; level < layout.levels.size(); ++level) {
        Json entry{{"level", level_name(layout, level)}, {"elevation", layout.levels[level].elevation}};
        add_level(entry, layout.levels[level]);
        document["levels"].push_back(std::move(entry));
    }
    for (const Link& link : layout.links) {
        document["links"].push_back(link_json(layout, link));
    }
    return document;
}

void write_layout(std::ostream& out, const Layout& layout) {
    print_by_polygon(out, layout_to_json(layout), "");
    out << '\n';
}

}  // namespace scenario
