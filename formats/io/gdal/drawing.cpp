#include "formats/io/gdal/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scenario {
namespace {

struct RowSpan {
    int y{};
    int begin{};
    int end{};
};

int pixel_within(double position, int size) {
    return static_cast<int>(std::floor(std::clamp(position, -1.0, static_cast<double>(size))));
}

/// The pixels that an outline passes through.
std::vector<RowSpan> edge_spans(const Picture& picture, const Polygon& outline, const View& view) {
    std::vector<RowSpan> spans;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        Point top = view(outline[i]);
        Point bottom = view(outline[(i + 1) % outline.size()]);
        if (top.y > bottom.y) {
            std::swap(top, bottom);
        }
        const auto column_at = [&](double y, double if_level) {
            const double share = top.y < bottom.y ? std::clamp((y - top.y) / (bottom.y - top.y), 0.0, 1.0) : if_level;
            return pixel_within(top.x + share * (bottom.x - top.x), picture.width());
        };
        for (int y = pixel_within(top.y, picture.height()); y <= pixel_within(bottom.y, picture.height()); ++y) {
            const int enters = column_at(y, 0);
            const int leaves = column_at(y + 0.999, 1);
            spans.push_back({y, std::min(enters, leaves), std::max(enters, leaves) + 1});
        }
    }
    return spans;
}

void fill_interior(Picture& picture, const Polygon& outline, Colour colour, const View& view) {
    std::vector<std::pair<int, double>> crossings;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point from = view(outline[i]);
        const Point to = view(outline[(i + 1) % outline.size()]);
        const int end = pixel_within(std::max(from.y, to.y) + 0.5, picture.height());
        for (int y = pixel_within(std::min(from.y, to.y) + 0.5, picture.height()); y < end; ++y) {
            crossings.emplace_back(y, from.x + (y + 0.5 - from.y) / (to.y - from.y) * (to.x - from.x));
        }
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
        picture.fill_row(crossings[i].first, pixel_within(crossings[i - 1].second + 0.5, picture.width()),
                         pixel_within(crossings[i].second + 0.5, picture.width()), colour);
    }
}

/// Draws a line along the inner side of the outline, so that the shape keeps its size.
void stroke_inside(Picture& picture, const Polygon& outline, Colour colour, const View& view) {
    constexpr double stroke_layout_pixels = 8;
    const int reach = static_cast<int>(std::min(1.0, view.zoom) * stroke_layout_pixels);
    const Box box = bounding_box(outline);
    const int left = pixel_within(view(box.min).x, picture.width());
    const int top = pixel_within(view(box.min).y, picture.height());
    Picture inside{pixel_within(view(box.max).x, picture.width()) - left + 1,
                   pixel_within(view(box.max).y, picture.height()) - top + 1, white, Picture::Storage::palette};
    fill_polygon(inside, outline, Colour{}, {view.origin + Point{1.0 * left, 1.0 * top} / view.zoom, view.zoom});
    for (const RowSpan span : edge_spans(picture, outline, view)) {
        for (int y = std::max(top, span.y - reach); y < std::min(top + inside.height(), span.y + reach + 1); ++y) {
            for (int x = std::max(left, span.begin - reach); x < std::min(left + inside.width(), span.end + reach);
                 ++x) {
                if (inside.at(x - left, y - top) != white) {
                    picture.set(x, y, colour);
                }
            }
        }
    }
}

void draw_layer(Picture& picture, const Layer& layer, const View& view) {
    for (const auto& shape : layer.shapes) {
        (layer.fill ? fill_polygon : stroke_inside)(picture, shape.outline, layer.colour, view);
    }
}

}  // namespace

void fill_polygon(Picture& picture, const Polygon& outline, Colour colour, const View& view) {
    fill_interior(picture, outline, colour, view);
    for (const RowSpan span : edge_spans(picture, outline, view)) {
        picture.fill_row(span.y, span.begin, span.end, colour);
    }
}

void draw_layout(Picture& picture, const Layout& layout, const View& view) {
    const auto draw_piece = [&](const Polygon& outline, const std::vector<Polygon>& holes) {
        fill_polygon(picture, outline, floor_colour, view);
        for (const auto& hole : holes) {
            fill_polygon(picture, hole, white, view);
        }
    };
    draw_piece(layout.contour, layout.holes);
    for (const Island& island : layout.islands) {
        draw_piece(island.outline, island.holes);
    }
    for (const auto* layers : {&layout.objects, &layout.items}) {
        for (const auto& layer : *layers) {
            draw_layer(picture, layer, view);
        }
    }
    draw_layer(picture, layout.gates, view);
}

}  // namespace scenario
