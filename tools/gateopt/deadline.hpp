#pragma once

#include <chrono>
#include <optional>

namespace scenario::gateopt {

/// When gateopt must have its answer: at a time limit, or at the first Ctrl-C. A second Ctrl-C ends the tool at once.
class Deadline {
public:
    using Clock = std::chrono::steady_clock;

    /// It takes over SIGINT from here on. The limit counts from `start`.
    Deadline(Clock::time_point start, std::optional<double> seconds);

    [[nodiscard]] static bool interrupted();
    /// 0 without a limit, and 1 once interrupted.
    [[nodiscard]] double share_spent() const;
    [[nodiscard]] double seconds_left() const;

private:
    Clock::time_point m_start;
    double m_seconds;
};

}  // namespace scenario::gateopt
