#include "libscenario/pedestrian/recognition/opening.hpp"

#include <algorithm>
#include <utility>

#include "libscenario/base/core/parallel.hpp"

namespace scenario::recognition {
namespace {

using Row = std::vector<Run>;

/// Where two rows have the same label for at least 3 pixels.
Row agreement(const Row& upper, const Row& lower) {
    Row both;
    for (auto a = upper.begin(), b = lower.begin(); a != upper.end() && b != lower.end(); a->end < b->end ? ++a : ++b) {
        const Run shared{a->y, std::max(a->begin, b->begin), std::min(a->end, b->end), a->label};
        if (a->label == b->label && shared.end - shared.begin >= 3) {
            both.push_back(shared);
        }
    }
    return both;
}

Runs opened_band(const std::function<Row(int)>& row, int top, int bottom) {
    std::vector<Run> kept;
    Row first = row(top - 2);
    Row second = row(top - 1);
    for (int y = top; y < bottom + 2; ++y) {
        Row third = row(y);
        for (const Run run : agreement(agreement(first, second), third)) {
            for (int covered = std::max(top, y - 2); covered <= std::min(bottom - 1, y); ++covered) {
                kept.push_back({covered, run.begin, run.end, run.label});
            }
        }
        first = std::exchange(second, std::move(third));
    }
    return Runs{std::move(kept)};
}

}  // namespace

Runs opened(int height, const std::function<std::vector<Run>(int)>& row) {
    const std::function row_or_none = [&](int y) { return y >= 0 && y < height ? row(y) : Row{}; };
    std::vector<Runs> bands(height / band_rows + 1);
    parallel_for(height, band_rows, [&](std::size_t top, std::size_t bottom) {
        bands[top / band_rows] = opened_band(row_or_none, static_cast<int>(top), static_cast<int>(bottom));
    });
    std::vector<Run> runs;
    for (const Runs& band : bands) {
        runs.insert(runs.end(), band.all().begin(), band.all().end());
    }
    return Runs{std::move(runs)};
}

}  // namespace scenario::recognition
