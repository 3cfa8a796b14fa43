#include "libscenario/pedestrian/recognition/outlines.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace scenario::recognition {
namespace {

/// About the first point, since OpenCV reckons in single precision.
std::vector<cv::Point> relative_points(const Polygon& outline) {
    std::vector<cv::Point> points;
    points.reserve(outline.size());
    for (const Point point : outline) {
        points.emplace_back(static_cast<int>(point.x - outline[0].x), static_cast<int>(point.y - outline[0].y));
    }
    return points;
}

/// Sets each edge level or upright if the stretch of outline that it stands for mostly is. OpenCV picks the points
/// that stand out most as corners, and at a noisy corner those tilt a whole wall.
void square_up(Polygon& corners, const Polygon& outline) {
    const Polygon picked = corners;
    auto at = static_cast<std::size_t>(std::ranges::find(outline, picked.front()) - outline.begin());
    for (std::size_t edge = 0; edge < picked.size(); ++edge) {
        const std::size_t next = (edge + 1) % picked.size();
        // How far the outline runs along each row, and along each column.
        std::array<std::map<double, double>, 2> lengths;
        for (; outline[at] != picked[next]; at = (at + 1) % outline.size()) {
            const Point step = outline[(at + 1) % outline.size()] - outline[at];
            lengths[0][outline[at].y] += step.y == 0 ? std::abs(step.x) : 0;
            lengths[1][outline[at].x] += step.x == 0 ? std::abs(step.y) : 0;
        }
        for (const auto axis : {&Point::y, &Point::x}) {
            for (const auto& [position, length] : lengths[axis == &Point::y ? 0 : 1]) {
                if (length > std::max(4.0, 0.6 * distance(picked[edge], picked[next]))) {
                    corners[edge].*axis = corners[next].*axis = position;
                }
            }
        }
    }
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
}

}  // namespace

Runs with_fringe(const PixelRegion& region, const Runs& fringes) {
    constexpr int widest_fringe = 3;
    std::vector<Run> near = within(fringes, dilated(region.runs, widest_fringe));
    std::erase_if(near, [&](const Run& run) { return run.label != region.label; });
    if (near.empty()) {
        return region.runs;
    }
    near.insert(near.end(), region.runs.all().begin(), region.runs.all().end());
    std::vector<PixelRegion> pieces = regions_of(Runs{std::move(near)});
    return std::move(std::ranges::max_element(pieces, {}, &PixelRegion::area)->runs);
}

double size_of(const Polygon& outline) {
    const cv::Size2f sides = cv::minAreaRect(relative_points(outline)).size;
    // Rounding undoes single precision, so that an upright rectangle has exactly its count of pixels.
    return std::round((sides.width + 1.0) * (sides.height + 1.0));
}

Polygon simplified(const Polygon& outline) {
    std::vector<cv::Point> points;
    cv::approxPolyDP(relative_points(outline), points, 1.0, true);
    if (outline.size() <= 4 || points.size() < 4) {
        // A line one pixel wide has only its two ends, and other programs expect a polygon.
        Polygon whole = outline;
        whole.resize(outline.size() < 3 ? 4 : outline.size(), outline.front());
        return whole;
    }
    Polygon result;
    result.reserve(points.size());
    for (const cv::Point point : points) {
        result.push_back(outline[0] + Point{1.0 * point.x, 1.0 * point.y});
    }
    square_up(result, outline);
    return result.size() < 3 ? outline : result;
}

}  // namespace scenario::recognition
