#pragma once

#include <cstddef>

namespace scenario {

/// Caps the threads that the library uses from now on; 0 means one for each core. Results never depend on it.
/// Call it while no other library function is running.
void set_thread_count(std::size_t count);

[[nodiscard]] std::size_t thread_count();

}  // namespace scenario
