#include "libscenario/base/core/sorting.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace scenario {

void Sortable::sort_stably(std::size_t size) {
    std::vector<std::uint32_t> sources(size);
    std::iota(sources.begin(), sources.end(), 0);
    std::stable_sort(sources.begin(), sources.end(), [this](std::uint32_t a, std::uint32_t b) { return before(a, b); });
    // Each cycle of the permutation is followed once.
    for (std::uint32_t first = 0; first < size; ++first) {
        std::uint32_t at = first;
        for (; sources[at] != first; at = std::exchange(sources[at], at)) {
            swap(at, sources[at]);
        }
        sources[at] = at;
    }
}

}  // namespace scenario
