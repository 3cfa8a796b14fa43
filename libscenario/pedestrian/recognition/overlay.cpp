#include "libscenario/pedestrian/recognition/overlay.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario::recognition {
namespace {

class OverlayPen {
public:
    OverlayPen(cv::Mat canvas, double reduction)
        : m_canvas{std::move(canvas)},
          m_reduction{reduction},
          m_weight{std::clamp(std::sqrt(static_cast<double>(m_canvas.total())) / 2000, 0.8, 2.5)} {}

    void outline(const Polygon& polygon, const cv::Scalar& ink) {
        std::vector<cv::Point> points;
        std::ranges::transform(polygon, std::back_inserter(points), [&](Point point) { return place(point); });
        cv::polylines(m_canvas, points, true, ink, static_cast<int>(std::lround(m_weight)), cv::LINE_AA);
    }

    /// `size` is 1 for a name.
    void label(const Polygon& polygon, const std::string& text, const cv::Scalar& ink, double size = 1) {
        const double scale = 0.35 * size * m_weight;
        const int stroke = std::max(1, static_cast<int>(std::lround(0.6 * size * m_weight)));
        const cv::Size extent = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, stroke, nullptr);
        const cv::Point start = place(centroid(polygon)) + cv::Point{-extent.width / 2, extent.height / 2};
        cv::putText(m_canvas, text, start, cv::FONT_HERSHEY_SIMPLEX, scale, cv::Scalar::all(255), stroke + 3,
                    cv::LINE_AA);
        cv::putText(m_canvas, text, start, cv::FONT_HERSHEY_SIMPLEX, scale, ink, stroke, cv::LINE_AA);
    }

private:
    [[nodiscard]] cv::Point place(Point point) const {
        return {static_cast<int>(point.x / m_reduction), static_cast<int>(point.y / m_reduction)};
    }

    cv::Mat m_canvas;
    double m_reduction;
    double m_weight;
};

cv::Scalar darkened(Colour colour) {
    return {0.5 * colour.red, 0.5 * colour.green, 0.5 * colour.blue};
}

void draw_faded(cv::Mat& canvas, const Pixels& pixels, int reduction) {
    for (int y = 0; y < canvas.rows; ++y) {
        auto* row = canvas.ptr<cv::Vec3b>(y);
        pixels.each_stretch(y * reduction, 0, pixels.width(), [&](int begin, int end, Colour colour) {
            const cv::Vec3b faded(128 + colour.red / 2, 128 + colour.green / 2, 128 + colour.blue / 2);
            std::fill(row + (begin + reduction - 1) / reduction, row + (end + reduction - 1) / reduction, faded);
        });
    }
}

}  // namespace

int overlay_reduction(const Pixels& pixels) {
    constexpr double most_pixels = 25e6;
    return static_cast<int>(std::ceil(std::sqrt(pixels.area() / most_pixels)));
}

void draw_overlay(std::span<std::uint8_t> rgb, ImageSize size, double reduction, const Layout& layout,
                  const Pixels* pixels) {
    cv::Mat canvas(static_cast<int>(size.height), static_cast<int>(size.width), CV_8UC3, rgb.data());
    if (pixels != nullptr) {
        draw_faded(canvas, *pixels, static_cast<int>(reduction));
    }
    OverlayPen pen{canvas, reduction};
    const cv::Scalar wall_ink{0, 70, 255};
    const cv::Scalar goal_ink{0, 130, 0};
    const cv::Scalar gate_ink{200, 0, 0};
    for (const Polygon* outline : floor_outlines(layout)) {
        pen.outline(*outline, wall_ink);
    }
    for (const Polygon& hole : layout.holes) {
        if (pixels != nullptr) {
            pen.label(hole, "hole", wall_ink);
        }
    }
    for (const auto* layers : {&layout.objects, &layout.items}) {
        for (const Layer& layer : *layers) {
            for (const Shape& shape : layer.shapes) {
                pen.outline(shape.outline, darkened(layer.colour));
                // A plane that is left over has a hash, too long to show.
                const bool paired = layer.name == planes_layer && shape.id.size() != 32;
                pen.label(shape.outline, paired ? "plane " + shape.id : layer.name, darkened(layer.colour));
            }
        }
    }
    for (const Goal& goal : layout.goals) {
        for (const Polygon& area : goal.areas) {
            pen.outline(area, goal_ink);
            // A named door is an area of `entrance` or `exit` too.
            const bool is_repeated = goal.name.starts_with("entrance:") || goal.name.starts_with("exit:");
            pen.label(area, is_repeated ? "" : goal.name, goal_ink, 1.5);
        }
    }
    for (const Shape& gate : layout.gates.shapes) {
        pen.outline(gate.outline, gate_ink);
        pen.label(gate.outline, gate.id, gate_ink, pixels != nullptr ? 2 : 1.2);
    }
}

}  // namespace scenario::recognition
