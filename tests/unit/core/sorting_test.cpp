#include "libscenario/base/core/sorting.hpp"

#include <scenario/random.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/support.hpp"

namespace scenario::test {
namespace {

TEST(Sorting, AgreesWithTheStandardLibrary) {
    using Item = std::pair<int, std::string>;
    Random random{1, "sorting"};
    for (std::size_t size = 0; size < 100; ++size) {
        std::vector<Item> items;
        while (items.size() < size) {
            items.emplace_back(random.between(0, 9), std::to_string(items.size()));
        }
        std::vector<Item> expected = items;
        std::ranges::stable_sort(expected, std::greater{}, &Item::first);
        sort_stably(items, std::greater{}, &Item::first);
        EXPECT_EQ(items, expected);
    }
}

}  // namespace
}  // namespace scenario::test
