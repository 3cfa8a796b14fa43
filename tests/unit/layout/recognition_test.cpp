#include <scenario/random.hpp>

#include <set>
#include <sstream>

#include "formats/io/gdal/drawing.hpp"
#include "formats/io/gdal/picture_reader.hpp"
#include "libscenario/pedestrian/recognition/opening.hpp"
#include "libscenario/pedestrian/recognition/overlay.hpp"
#include "libscenario/pedestrian/recognition/recognise.hpp"
#include "tests/support/support.hpp"

namespace scenario::recognition {
namespace {

using PixelSet = std::set<std::pair<int, int>>;

constexpr int side = 14;

PixelSet pixel_set(const Runs& runs) {
    PixelSet set;
    for (const Run run : runs.all()) {
        for (int x = run.begin; x < run.end; ++x) {
            set.emplace(x, run.y);
        }
    }
    return set;
}

Runs random_runs(std::uint64_t seed, double density) {
    Random random{seed, "test"};
    std::vector<Run> runs;
    for (int i = 0; i < side * side; ++i) {
        if (random.uniform() < density) {
            runs.push_back({i / side, i % side, i % side + 1});
        }
    }
    random.shuffle(runs);
    return Runs{runs};
}

/// The pixels with at least `least` of the set in the 3 x 3 square round them.
PixelSet with_neighbours(const PixelSet& set, std::size_t least) {
    PixelSet result;
    for (int y = -1; y <= side; ++y) {
        for (int x = -1; x <= side; ++x) {
            std::size_t count = 0;
            for (int i = 0; i < 9; ++i) {
                count += set.count({x + i % 3 - 1, y + i / 3 - 1});
            }
            if (count >= least) {
                result.emplace(x, y);
            }
        }
    }
    return result;
}

TEST(RunSets, DilationAndOpeningFollowTheirDefinitions) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Runs sparse = random_runs(seed, 0.05);
        EXPECT_EQ(pixel_set(dilated(sparse, 1)), with_neighbours(pixel_set(sparse), 1));
        const Runs dense = random_runs(seed, 0.85);
        const Runs kept = opened(side, [&](int y) {
            const auto row = dense.crossing(y, 0, side);
            return std::vector<recognition::Run>{row.begin(), row.end()};
        });
        EXPECT_EQ(pixel_set(kept), with_neighbours(with_neighbours(pixel_set(dense), 9), 1));
    }
}

TEST(RunSets, RegionsDoNotTouchAndTheirOutlinesHoldThem) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Runs runs = random_runs(seed, 0.4);
        double area = 0;
        for (const PixelRegion& region : regions_of(runs)) {
            area += region.area;
            EXPECT_EQ(pixel_set(Runs{within(runs, dilated(region.runs, 1))}), pixel_set(region.runs));
            const Polygon outline = outline_of(region.runs);
            for (const auto& [x, y] : pixel_set(region.runs)) {
                const Point point{1.0 * x, 1.0 * y};
                EXPECT_TRUE(contains(outline, point) || distance(point, nearest_point(outline, point)) < 1e-9);
            }
        }
        EXPECT_EQ(area, pixel_set(runs).size());
    }
}

Pixels saved_and_read(const Picture& picture, PictureFormat format) {
    std::ostringstream out;
    write_picture(out, picture, format);
    const Source source{"picture", out.str()};
    Reporter silent;
    PictureReader reader{source, silent};
    Pixels pixels{reader.width()};
    reader.read([&](const auto* red, const auto* green, const auto* blue) { pixels.add_row(red, green, blue); });
    return pixels;
}

TEST(Recognition, PixelsAreKeptWithoutLoss) {
    Random random{1, "test"};
    Picture picture{600, 5};
    for (int i = 0; i < 200; ++i) {
        const int x = random.between(0, 599);
        picture.fill_row(random.between(0, 4), x, x + random.between(1, 20),
                         {0, 0, static_cast<std::uint8_t>(random())});
    }
    const Pixels pixels = saved_and_read(picture, PictureFormat::png);
    for (int i = 0; i < 3000; ++i) {
        ASSERT_EQ(pixels.at(i % 600, i / 600), picture.at(i % 600, i / 600));
    }
}

TEST(Recognition, ADrawnLayoutComesBackFromEveryFormat) {
    const Layout drawn{.contour = rectangle({0, 10}, {280, 199}),
                       .holes = {rectangle({150, 60}, {200, 100})},
                       .objects = {{"toilets", {{rectangle({30, 40}, {90, 90})}}, {204, 0, 204}, false}},
                       .gates = {"gates", {{rectangle({40, 185}, {70, 199})}}, {204, 0, 0}}};
    Picture picture{300, 200, white, Picture::Storage::palette};
    draw_layout(picture, drawn);
    const auto expect_same = [](const Polygon& found, const Polygon& wanted) {
        EXPECT_LE(distance(bounding_box(found).min, bounding_box(wanted).min), 2);
        EXPECT_LE(distance(bounding_box(found).max, bounding_box(wanted).max), 2);
    };
    for (const auto format : {PictureFormat::png, PictureFormat::jpeg, PictureFormat::tiff}) {
        const Pixels pixels = saved_and_read(picture, format);
        Reporter silent;
        const Layout found = recognise(pixels, layout::default_legend(), {}, {}, silent);
        ASSERT_EQ(obstacles(found).size(), 2U);
        ASSERT_EQ(found.gates.shapes.size(), 1U);
        expect_same(found.contour, drawn.contour);
        expect_same(*obstacles(found)[0], *obstacles(drawn)[0]);
        expect_same(*obstacles(found)[1], *obstacles(drawn)[1]);
        expect_same(found.gates.shapes[0].outline, drawn.gates.shapes[0].outline);
        Picture overlay{300, 200};
        draw_overlay(overlay.bytes(), {overlay.width(), overlay.height()}, 1, found, &pixels);
        EXPECT_LT(overlay.at(120, 10).red, 100);
    }
}

}  // namespace
}  // namespace scenario::recognition
