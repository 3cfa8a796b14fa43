#include "formats/town/rescue/map_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/io/text/escape.hpp"

namespace scenario {
namespace {

struct LabelPlace {
    Point middle;
    double angle{};
};

/// `half` is from the label's middle to its corner.
std::vector<LabelPlace> places_for(const MapLabel& label, Point half) {
    constexpr double gap = 10;
    std::vector<LabelPlace> places;
    for (const auto& [from, to] : label.along) {
        const Point way = from.x < to.x ? to - from : from - to;
        places.push_back({(from + to) / 2, std::atan2(way.y, way.x)});
    }
    if (label.along.empty()) {
        for (const Point side : {Point{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            places.push_back({label.at + Point{side.x * (half.x + gap), side.y * (half.y + gap)}});
        }
    }
    return places;
}

}  // namespace

double text_width(std::string_view text) {
    double width = 0;
    for (const unsigned char byte : text) {
        width += byte < 0x80 ? 7.6 : 5;
    }
    return width;
}

std::string placed_labels(std::span<const MapLabel> labels, const Box& frame, double size) {
    std::string svg = fmt::format(
        R"(<g class="labels-{0:g}" font-size="{0:g}" text-anchor="middle" stroke="#fff" stroke-width="{1:g}" )"
        "stroke-linejoin=\"round\" paint-order=\"stroke\">\n",
        size, size / 4);
    std::vector<Box> taken;
    for (const MapLabel& label : labels) {
        const Point half{size * (text_width(label.text) / 26 + 0.2), size * 0.65};
        for (const auto& [middle, angle] : places_for(label, half)) {
            const double cosine = std::abs(std::cos(angle));
            const double sine = std::abs(std::sin(angle));
            const Point reach{half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
            Box box;
            box.include(middle - reach);
            box.include(middle + reach);
            const auto touches = [&](const Box& other) {
                return box.min.x < other.max.x && other.min.x < box.max.x && box.min.y < other.max.y &&
                       other.min.y < box.max.y;
            };
            if (box.min.x < frame.min.x || box.min.y < frame.min.y || box.max.x > frame.max.x ||
                box.max.y > frame.max.y || std::ranges::any_of(taken, touches)) {
                continue;
            }
            taken.push_back(box);
            svg +=
                fmt::format("<text transform=\"translate({:.1f} {:.1f}) rotate({:.0f})\" y=\"{:.1f}\"{}>{}</text>\n",
                            middle.x, middle.y, angle * 180 / std::numbers::pi, size * 0.35,
                            label.along.empty() ? "" : R"( font-style="italic" fill="#4d5967")", xml_text(label.text));
            break;
        }
    }
    return svg + "</g>\n";
}

}  // namespace scenario
