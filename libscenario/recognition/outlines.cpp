#include "libscenario/recognition/outlines.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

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

}  // namespace

Runs with_fringe(const Region& region, const Runs& fringes) {
    constexpr int widest_fringe = 3;
    std::vector<Run> near = within(fringes, dilated(region.runs, widest_fringe));
    std::erase_if(near, [&](const Run& run) { return run.label != region.label; });
    if (near.empty()) {
        return region.runs;
    }
    near.insert(near.end(), region.runs.all().begin(), region.runs.all().end());
    std::vector<Region> pieces = regions_of(Runs{std::move(near)});
    return std::move(std::ranges::max_element(pieces, {}, &Region::area)->runs);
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
    return result;
}

}  // namespace scenario::recognition
