#include <scenario/geometry.hpp>
#include <scenario/random.hpp>
#include <scenario/threads.hpp>

#include <array>
#include <numeric>

#include "libscenario/base/core/parallel.hpp"
#include "libscenario/base/core/words.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

TEST(Diagnostic, PutsACaretUnderTheFault) {
    const Error error{Location{"a.txt", 41, 5, 2, "abc\t95 x"}, "too large", "write 0.95"};
    EXPECT_STREQ(error.what(),
                 "a.txt:41:5: error: too large\n"
                 "   41 | abc 95 x\n"
                 "      |     ^~\n"
                 "note: write 0.95");
}

TEST(Diagnostic, CutsALongLineBetweenCharacters) {
    const auto repeated = [](int count) {
        std::string text;
        while (count-- > 0) {
            text += "町";
        }
        return text;
    };
    const std::string line = repeated(30) + " 9" + repeated(30);
    const std::string text = to_string(Diagnostic{.where = {"a.txt", 1, 92, 1, line}});
    EXPECT_NE(text.find("| " + repeated(20) + " 9" + repeated(19) + "\n"), std::string::npos) << text;
}

TEST(Words, ListsAndSuggests) {
    EXPECT_EQ(listed({"a", "b", "c"}), "a, b and c");
    EXPECT_EQ(listed({"a", "b", "c"}, 1), "a and 2 more");
    EXPECT_EQ(nearest_word("OBJECTVE", {"output", "objective", "objects"}), "objective");
    EXPECT_EQ(in_quotes("a\033[2Jb"), "'a [2Jb'");
}

TEST(Random, StreamsDependOnSeedPurposeAndKeyAlone) {
    Random stream{1, "a"};
    const auto child = stream.fork(7)();
    EXPECT_EQ(child, Random(1, "a").fork(7)());
    EXPECT_NE(child, Random(1, "a").fork(8)());
    EXPECT_NE(child, Random(1, "b").fork(7)());
    EXPECT_NE(child, Random(2, "a").fork(7)());
}

TEST(Random, ShuffleIsUniform) {
    constexpr int draws = 60'000;
    std::array<int, 9> seen{};
    for (int draw = 0; draw < draws; ++draw) {
        std::array items{0, 1, 2};
        Random{1, "shuffle"}.fork(draw).shuffle(items);
        ++seen.at(items[0] * 3 + items[1]);
    }
    double chi_squared = 0;
    for (const int count : {seen[1], seen[2], seen[3], seen[5], seen[6], seen[7]}) {
        chi_squared += (count - draws / 6.0) * (count - draws / 6.0) / (draws / 6.0);
    }
    EXPECT_LT(chi_squared, 20.5);  // Five degrees of freedom, p = 0.001.
}

TEST(ParallelFor, CoversEachIndexOnceAndThrowsTheEarliestFault) {
    for (const std::size_t threads : {1, 3, 0}) {
        set_thread_count(threads);
        std::vector<int> visits(1001);
        parallel_for(visits.size(), 10, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                ++visits[i];
            }
        });
        EXPECT_THAT(visits, testing::Each(1));
        const auto fail_from_40 = [](std::size_t begin, std::size_t /*end*/) {
            if (begin >= 40) {
                throw Error{std::to_string(begin)};
            }
        };
        EXPECT_EQ(test::error_of([&] { parallel_for(1000, 10, fail_from_40); }), "error: 40");
    }
}

TEST(Geometry, MeasuresAnL) {
    const Polygon shape{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    EXPECT_DOUBLE_EQ(signed_area(shape), 3);
    EXPECT_DOUBLE_EQ(centroid(shape).x, (2 * 1.0 + 1 * 0.5) / 3);
    EXPECT_TRUE(contains(shape, {0.5, 1.5}));
    EXPECT_FALSE(contains(shape, {1.5, 1.5}));
    EXPECT_EQ(nearest_point(shape, {1.25, 1.75}), (Point{1, 1.75}));
}

}  // namespace
}  // namespace scenario
