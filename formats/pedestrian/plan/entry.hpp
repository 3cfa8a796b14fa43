#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/pedestrian/plan/records.hpp"

namespace scenario::layout {

/// A feature while its plan is being read, with what the file said of it that a Feature does not keep.
struct Entry {
    Feature feature;
    std::size_t crs{};  ///< Its place in the reader's list.
    std::string layer;
    Drawn drawn;
    bool has_kind{};
    bool is_guessed{};   ///< Its kind, or for a platform its level, is not stated outright.
    bool is_way{};       ///< It is a line with OpenStreetMap's tags for steps or a ramp.
    bool is_oriented{};  ///< Its tags say which end of such a line is the lower.
    bool is_indoors{};   ///< It is tagged as an indoor area, a corridor or a room.
    bool is_entrance{};  ///< It is a node that is tagged so.
};

[[nodiscard]] inline bool is_floor(const Entry& entry) {
    return entry.has_kind && is_floor(entry.feature.kind) && !entry.drawn.is_text;
}

[[nodiscard]] inline bool is_of_kind(const Entry& entry, Kind kind) {
    return entry.has_kind && entry.feature.kind == kind && !entry.drawn.is_text;
}

[[nodiscard]] inline Box extent_of(const Feature& feature, Box box = {}) {
    for (const auto& line : feature.lines) {
        std::ranges::for_each(line, [&](Point point) { box.include(point); });
    }
    for (const Region::Piece& area : feature.areas) {
        std::ranges::for_each(area.outline, [&](Point point) { box.include(point); });
    }
    return box;
}

[[nodiscard]] inline double longer_side(const Box& box) {
    return std::max(box.width(), box.height());
}

/// As a share of its size, so that it holds in any unit.
[[nodiscard]] inline bool is_closed(const std::vector<Point>& line) {
    return line.size() > 3 && distance(line.front(), line.back()) <= 0.005 * longer_side(bounding_box(line));
}

}  // namespace scenario::layout
