#include "formats/town/quake/legacy_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/io/text/print.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::quake {
namespace {

using NumberPair = std::array<std::int64_t, 2>;

std::int64_t millimetres(double metres) {
    return std::llround(metres * 1000);
}

/// The next line that is not empty, or nothing at the end.
std::optional<NumberPair> next_pair(Lines& lines) {
    while (lines.next()) {
        if (trim(lines.text()).empty()) {
            continue;
        }
        const auto cells = split(lines.text(), ",");
        const auto first = parse_integer(cells.front());
        const auto second = parse_integer(cells.back());
        constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
        if (cells.size() != 2 || !first || !second || std::max(*first, *second) > most ||
            std::min(*first, *second) < -most) {
            throw Error{lines.at(lines.text()), "this line is not two whole numbers and a comma",
                        "the shaking is a galpolydata.dat, with lines such as 23357100,3810900, or a GeoTIFF"};
        }
        return NumberPair{*first, *second};
    }
    return std::nullopt;
}

}  // namespace

std::vector<ShakingZone> read_galpolydata(const Source& source, Reporter& reporter) {
    Lines lines{source};
    const auto required_pair = [&] {
        if (const auto pair = next_pair(lines)) {
            return *pair;
        }
        throw Error{Location{source.name, lines.number()}, "the file ends before its last polygon does",
                    "the first line ends with the number of polygons, and each polygon starts with level,vertices"};
    };
    // The first number should count the lines, but RandomPolydata doubles it.
    const std::int64_t polygons = required_pair()[1];
    std::vector<ShakingZone> zones;
    bool has_open_ring = false;
    while (std::ssize(zones) < polygons) {
        const auto [level, vertices] = required_pair();
        const Location where = lines.at(lines.text());
        if (level < -1 || level > level_of(most_acceleration) || vertices < 3) {
            throw Error{where,
                        vertices < 3 ? "a polygon needs at least 3 vertices"
                                     : fmt::format("level {} is not from -1 to {}", level, level_of(most_acceleration)),
                        "a polygon starts with level,vertices, and its shaking is 100 × level + 150 cm/s²"};
        }
        Polygon outline;
        while (std::ssize(outline) < vertices) {
            const auto [x, y] = required_pair();
            outline.push_back(Point{static_cast<double>(x), static_cast<double>(y)} / 1000);
        }
        if (outline.front() != outline.back() && !std::exchange(has_open_ring, true)) {
            reporter.warn(where, "this polygon does not end with its first point, and is closed here",
                          "the legacy collapse simulator would leave it open");
        }
        zones.push_back({static_cast<int>(level), std::move(outline)});
    }
    if (next_pair(lines)) {
        throw Error{lines.at(lines.text()),
                    fmt::format("the first line announces {}, but more follows", counted(zones.size(), "polygon")),
                    "correct the numbers of polygons and vertices"};
    }
    return zones;
}

void write_galpolydata(std::ostream& out, const std::vector<ShakingZone>& zones) {
    std::string text;
    for (const auto& [level, outline] : zones) {
        const std::size_t vertices = outline.size() + (outline.front() == outline.back() ? 0 : 1);
        text += fmt::format("{},{}\n", level, vertices);
        for (std::size_t i = 0; i < vertices; ++i) {
            const Point corner = outline[i % outline.size()];
            text += fmt::format("{},{}\n", millimetres(corner.x), millimetres(corner.y));
        }
    }
    print(out, "{},{}\n{}", std::ranges::count(text, '\n'), zones.size(), text);
}

void write_shindopolydata(std::ostream& out, std::vector<ShakingZone> zones) {
    for (ShakingZone& zone : zones) {
        zone.level = 1 + static_cast<int>(
                             std::ranges::count_if(std::array{1, 3, 7}, [&](int step) { return zone.level >= step; }));
    }
    write_galpolydata(out, zones);
}

bool is_without_quake(std::string_view bytes) {
    return bytes.find_first_not_of("0, \t\r\n") == std::string_view::npos;
}

void write_blockades(std::ostream& out, const Town& town, const Damage& damage) {
    struct Blockade {
        NumberPair middle;
        std::int64_t width;
    };
    std::vector<Blockade> blockades;
    for (const Town::Road& road : town.roads) {
        const auto [head, tail] = road.axis;
        blockades.push_back(
            {{(millimetres(head.x) + millimetres(tail.x)) / 2, (millimetres(head.y) + millimetres(tail.y)) / 2}, 0});
    }
    for (const auto& road : damage.roads) {
        blockades[road.index].width =
            millimetres(std::max(0.0, town.roads[road.index].width - (road.blocked ? 0 : road.width)));
    }
    std::ranges::stable_sort(blockades, {}, &Blockade::middle);
    for (const Blockade& blockade : blockades) {
        print(out, "{}\n", blockade.width);
    }
}

}  // namespace scenario::quake
