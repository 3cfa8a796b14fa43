#include "libscenario/pedestrian/recognition/runs.hpp"

#include <scenario/random.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "libscenario/base/core/disjoint_sets.hpp"

namespace scenario::recognition {

Runs::Runs(std::vector<Run> runs) : m_runs{std::move(runs)} {
    const auto earlier = [](const Run& a, const Run& b) { return a.y != b.y ? a.y < b.y : a.begin < b.begin; };
    if (!std::ranges::is_sorted(m_runs, earlier)) {
        std::ranges::stable_sort(m_runs, earlier);
    }
    std::uint32_t kept = 0;
    for (const Run run : m_runs) {
        if (Run* last = kept > 0 ? &m_runs[kept - 1] : nullptr;
            last != nullptr && last->y == run.y && last->label == run.label && last->end >= run.begin) {
            last->end = std::max(last->end, run.end);
        } else {
            m_row_starts.resize(run.y - m_runs.front().y + 1, kept);
            m_runs[kept++] = run;
        }
    }
    m_runs.resize(kept);
    m_row_starts.push_back(kept);
}

std::span<const Run> Runs::crossing(int y, int begin, int end) const {
    if (m_runs.empty() || y < m_runs.front().y || y > m_runs.back().y) {
        return {};
    }
    const int row = y - m_runs.front().y;
    const Run* const row_end = m_runs.data() + m_row_starts[row + 1];
    const Run* const first = std::partition_point(m_runs.data() + m_row_starts[row], row_end,
                                                  [&](const Run& run) { return run.end <= begin; });
    return {first, std::find_if(first, row_end, [&](const Run& run) { return run.begin >= end; })};
}

std::vector<PixelRegion> regions_of(const Runs& runs, Touch touch) {
    const std::vector<Run>& all = runs.all();
    const int slack = touch == Touch::corners ? 1 : 0;
    DisjointSets sets{all.size()};
    std::vector<int> covered(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const Run& above : runs.crossing(all[i].y - 1, all[i].begin - slack, all[i].end + slack)) {
            if (above.label == all[i].label) {
                sets.join(i, static_cast<std::size_t>(&above - all.data()));
                covered[i] += std::min(above.end, all[i].end) - std::max(above.begin, all[i].begin);
            }
        }
    }
    std::vector<PixelRegion> regions;
    std::vector<std::vector<Run>> members;
    std::vector<std::optional<std::uint32_t>> places(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Run run = all[i];
        auto& place = places[sets.find(i)];
        if (!place) {
            place = regions.size();
            regions.push_back({run.label});
            members.emplace_back();
        }
        members[*place].push_back(run);
        PixelRegion& region = regions[*place];
        region.box.include({1.0 * run.begin, 1.0 * run.y});
        region.box.include({run.end - 1.0, 1.0 * run.y});
        region.area += run.end - run.begin;
        region.perimeter += 2 * (run.end - run.begin + 1 - covered[i]);
    }
    for (std::size_t i = 0; i < regions.size(); ++i) {
        regions[i].runs = Runs{std::move(members[i])};
    }
    return regions;
}

void append(std::vector<Run>& runs, Run run) {
    if (!runs.empty() && runs.back().y == run.y && runs.back().end == run.begin && runs.back().label == run.label) {
        runs.back().end = run.end;
    } else {
        runs.push_back(run);
    }
}

Runs dilated(const Runs& runs, int reach) {
    const std::vector<Run>& all = runs.all();
    std::vector<Run> result;
    std::vector<Run> row;
    auto first = all.begin();
    for (int y = all.empty() ? 0 : all.front().y - reach; first != all.end(); ++y) {
        row.clear();
        for (auto run = first; run != all.end() && run->y <= y + reach; ++run) {
            row.push_back({y, run->begin - reach, run->end + reach, run->label});
        }
        std::ranges::sort(row, {}, &Run::begin);
        for (const Run run : row) {
            if (!result.empty() && result.back().y == y && result.back().end >= run.begin) {
                result.back().end = std::max(result.back().end, run.end);
            } else {
                result.push_back(run);
            }
        }
        first = std::find_if(first, all.end(), [&](const Run& run) { return run.y > y - reach; });
    }
    return Runs{std::move(result)};
}

Runs complement(const Runs& runs, const Box& box) {
    std::vector<Run> rest;
    for (int y = static_cast<int>(box.min.y); y <= box.max.y; ++y) {
        append_outside(rest, {y, static_cast<int>(box.min.x), static_cast<int>(box.max.x) + 1}, runs);
    }
    return Runs{std::move(rest)};
}

std::vector<Run> within(const Runs& runs, const Runs& mask) {
    std::vector<Run> parts;
    for (const Run window : mask.all()) {
        for (const Run run : runs.crossing(window.y, window.begin, window.end)) {
            parts.push_back({run.y, std::max(run.begin, window.begin), std::min(run.end, window.end), run.label});
        }
    }
    return parts;
}

void append_outside(std::vector<Run>& runs, Run run, const Runs& mask) {
    for (const Run cover : mask.crossing(run.y, run.begin, run.end)) {
        if (cover.begin > run.begin) {
            append(runs, {run.y, run.begin, cover.begin, run.label});
        }
        run.begin = cover.end;
    }
    if (run.begin < run.end) {
        append(runs, run);
    }
}

// Moore's tracing. OpenCV's needs two bitmaps of the whole building, which would triple the memory of a run.
Polygon outline_of(const Runs& runs) {
    static constexpr std::array<Pixel, 8> steps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    const auto way_on = [&](Pixel from, int arrival) -> std::optional<int> {
        for (int turn = 0; turn < 8; ++turn) {
            const int way = (arrival + 6 + turn) % 8;
            if (runs.has(from.x + steps[way].x, from.y + steps[way].y)) {
                return way;
            }
        }
        return std::nullopt;
    };
    const Pixel start{runs.all().front().begin, runs.all().front().y};
    Polygon outline{{1.0 * start.x, 1.0 * start.y}};
    const std::optional<int> first_way = way_on(start, 0);
    Pixel at = start;
    for (std::optional<int> way = first_way; way;) {
        at = {at.x + steps[*way].x, at.y + steps[*way].y};
        const std::optional<int> next = way_on(at, *way);
        if (at.x == start.x && at.y == start.y && next == first_way) {
            break;
        }
        if (next != way) {
            outline.push_back({1.0 * at.x, 1.0 * at.y});
        }
        way = next;
    }
    return outline;
}

std::vector<Pixel> sample_of(const PixelRegion& region, int most) {
    // Evenly spaced samples could all fall in one column of a narrow strip.
    Random jitter{0, "sample"};
    const auto step = static_cast<std::int64_t>(std::ceil(region.area / most));
    std::vector<Pixel> sample;
    std::int64_t passed = 0;
    std::int64_t next = 0;
    for (const Run run : region.runs.all()) {
        for (passed += run.end - run.begin; next < passed;) {
            sample.push_back({run.end - static_cast<int>(passed - next), run.y});
            next = std::ssize(sample) * step + static_cast<std::int64_t>(jitter.below(step));
        }
    }
    return sample;
}

}  // namespace scenario::recognition
