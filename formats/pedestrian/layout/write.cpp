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

/// Indents objects and lists of polygons, and keeps each polygon to one line.
void print_by_polygon(std::ostream& out, const Json& value, const std::string& indent) {
    const bool polygons =
        value.is_array() && !value.empty() && value[0].is_array() && !value[0].empty() && value[0][0].is_array();
    if (value.empty() || !(value.is_object() || polygons)) {
        out << json_text(value);
        return;
    }
    const char* before = polygons ? "[\n" : "{\n";
    for (const auto& item : value.items()) {
        out << before << indent << "  " << (polygons ? "" : json_text(item.key()) + ": ");
        print_by_polygon(out, item.value(), indent + "  ");
        before = ",\n";
    }
    out << '\n' << indent << (polygons ? ']' : '}');
}

}  // namespace

Json layout_to_json(const Layout& layout) {
    Json document{{"format-version", layout_format_version}};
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
    document["contour"] = polygon_json(layout.contour);
    document["holes"] = polygons_json(layout.holes);
    document["goals"] = Json::object();
    for (const auto& goal : layout.goals) {
        document["goals"][goal.name] = polygons_json(goal.areas);
    }
    document["gates"] = layer_json(layout.gates);
    document["objects"] = layers_json(layout.objects);
    document["items"] = layers_json(layout.items);
    return document;
}

void write_layout(std::ostream& out, const Layout& layout) {
    print_by_polygon(out, layout_to_json(layout), "");
    out << '\n';
}

}  // namespace scenario
