#include "libscenario/base/core/parallel.hpp"

#include <scenario/threads.hpp>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace scenario {
namespace {

struct ThreadPool {
    explicit ThreadPool(std::size_t threads)
        : count{threads > 0 ? threads : static_cast<std::size_t>(tbb::info::default_concurrency())},
          limit{tbb::global_control::max_allowed_parallelism, count},
          arena{static_cast<int>(count)} {}

    std::size_t count;
    tbb::global_control limit;
    tbb::task_arena arena;
};

std::unique_ptr<ThreadPool>& thread_pool() {
    static auto pool = std::make_unique<ThreadPool>(0);
    return pool;
}

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see the synchronisation inside a TBB that was built without it.
void spread(std::size_t pieces, const std::function<void(std::size_t)>& run) {
    std::atomic<std::size_t> next{0};
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < std::min(pieces, thread_count()); ++i) {
        threads.emplace_back([&] {
            for (std::size_t piece = next++; piece < pieces; piece = next++) {
                run(piece);
            }
        });
    }
}
#else
void spread(std::size_t pieces, const std::function<void(std::size_t)>& run) {
    // Isolation keeps a thread that waits in an inner loop from starting another piece of an outer one.
    thread_pool()->arena.execute(
        [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, pieces, run); }); });
}
#endif

}  // namespace

void set_thread_count(std::size_t count) {
    thread_pool().reset();
    thread_pool() = std::make_unique<ThreadPool>(count);
}

std::size_t thread_count() {
    return thread_pool()->count;
}

void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body) {
    const std::size_t pieces = (count + grain - 1) / grain;
    if (pieces <= 1 || thread_count() == 1) {
        for (std::size_t begin = 0; begin < count; begin += grain) {
            body(begin, std::min(count, begin + grain));
        }
        return;
    }
    std::mutex mutex;
    std::exception_ptr failure;
    std::atomic<std::size_t> first_failed{pieces};
    spread(pieces, [&](std::size_t piece) {
        try {
            if (piece < first_failed) {
                body(piece * grain, std::min(count, (piece + 1) * grain));
            }
        } catch (...) {
            const std::scoped_lock lock{mutex};
            if (piece < first_failed) {
                first_failed = piece;
                failure = std::current_exception();
            }
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace scenario
