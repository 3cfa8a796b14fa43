#include "tools/common/cli/line_channel.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>

namespace scenario::cli {

bool LineChannel::wait_for(int descriptor, short events, Clock::time_point start) const {
    while (true) {
        const std::chrono::duration<double> waited = Clock::now() - start;
        const double seconds_left = m_patience ? m_patience->count() - waited.count() : 60;
        if (seconds_left <= 0) {
            return false;
        }
        pollfd request{descriptor, events, 0};
        if (poll(&request, 1, static_cast<int>(std::ceil(std::min(seconds_left, 60.0) * 1000))) > 0) {
            return true;
        }
    }
}

LineChannel::Status LineChannel::read(std::string& line) {
    const auto start = Clock::now();
    std::size_t end = m_buffer.find('\n', m_taken);
    while (end == std::string::npos) {
        m_buffer.erase(0, m_taken);
        m_taken = 0;
        if (m_buffer.size() > longest_line) {
            return Status::too_long;
        }
        if (!wait_for(m_input, POLLIN, start)) {
            return Status::timed_out;
        }
        std::array<char, 1U << 16U> piece;
        const auto count = ::read(m_input, piece.data(), piece.size());
        const std::size_t searched = m_buffer.size();
        if (count > 0) {
            m_buffer.append(piece.data(), static_cast<std::size_t>(count));
        } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
            if (m_buffer.empty()) {
                return Status::closed;
            }
            m_buffer += '\n';
        }
        end = m_buffer.find('\n', searched);
    }
    line.assign(m_buffer, m_taken, end - m_taken);
    m_taken = end + 1;
    return Status::done;
}

LineChannel::Status LineChannel::write(std::string line) {
    const auto start = Clock::now();
    line += '\n';
    for (std::string_view rest = line; !rest.empty();) {
        const auto count = ::write(m_output, rest.data(), rest.size());
        if (count >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR && errno != EAGAIN) {
            return Status::closed;
        } else if (!wait_for(m_output, POLLOUT, start)) {
            return Status::timed_out;
        }
    }
    return Status::done;
}

}  // namespace scenario::cli
