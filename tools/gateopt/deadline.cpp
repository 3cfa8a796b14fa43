#include "tools/gateopt/deadline.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <limits>

namespace scenario::gateopt {
namespace {

std::atomic<long long> first_interrupt_ms;
std::atomic<void (*)(int)> earlier_handler;

/// timeout(1) and the like signal both a process and its group, so two that come at once count as one.
void note_interrupt(int signal) {
    constexpr long long echo_ms = 250;
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const long long now_ms = 1 + time.tv_sec * 1000LL + time.tv_nsec / 1'000'000;
    if (long long first = 0; !first_interrupt_ms.compare_exchange_strong(first, now_ms) && now_ms - first > echo_ms) {
        std::signal(signal, earlier_handler);
        std::raise(signal);
    }
}

}  // namespace

Deadline::Deadline(Clock::time_point start, std::optional<double> seconds)
    : m_start{start}, m_seconds{seconds.value_or(std::numeric_limits<double>::infinity())} {
    earlier_handler = std::signal(SIGINT, note_interrupt);
}

bool Deadline::interrupted() {
    return first_interrupt_ms != 0;
}

double Deadline::share_spent() const {
    return interrupted() ? 1 : std::chrono::duration<double>{Clock::now() - m_start}.count() / m_seconds;
}

double Deadline::seconds_left() const {
    return m_seconds * (1 - share_spent());
}

}  // namespace scenario::gateopt
