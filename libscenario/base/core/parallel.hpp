#pragma once

#include <cstddef>
#include <functional>

namespace scenario {

/// Calls `body(begin, end)` on the pieces [0, grain), [grain, 2 grain)... of [0, count), in any order and on any
/// thread. The pieces are the same for every thread count. Calls may nest. If bodies throw, the exception of the
/// earliest piece comes out.
void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body);

}  // namespace scenario
