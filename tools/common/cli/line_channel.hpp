#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace scenario::cli {

/// Lines to and from another program, through two descriptors that it does not own.
class LineChannel {
public:
    /// For each line. Absent for no limit.
    using Patience = std::optional<std::chrono::duration<double>>;
    enum class Status { done, closed, timed_out, too_long };

    static constexpr std::size_t longest_line = std::size_t{64} << 20U;

    /// A write can time out only if `output` does not block.
    LineChannel(int input, int output, Patience patience) : m_input{input}, m_output{output}, m_patience{patience} {}

    /// Waits for a line, and stores it without its end.
    [[nodiscard]] Status read(std::string& line);
    /// Adds the line end.
    [[nodiscard]] Status write(std::string line);

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] bool wait_for(int descriptor, short events, Clock::time_point start) const;

    int m_input;
    int m_output;
    Patience m_patience;
    std::string m_buffer;
    std::size_t m_taken{};  ///< How much of the buffer has been given out.
};

}  // namespace scenario::cli
