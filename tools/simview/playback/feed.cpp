#include "tools/simview/playback/feed.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <utility>

namespace scenario::view {
namespace {

constexpr std::size_t most_reported_faults = 20;
constexpr std::chrono::milliseconds stop_delay{100};

}  // namespace

Feed::Feed(const std::string& path, Timeline& timeline, Reporter& reporter)
    : m_input{path},
      m_lines{m_input.name(), [this](std::span<char> buffer) { return read_some(buffer); }},
      m_timeline{timeline},
      m_reporter{reporter} {
    if (m_input.size()) {
        read_header();
    }
    m_thread = std::thread{[this] { run(); }};
}

Feed::~Feed() {
    m_stopping = true;
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void Feed::check() const {
    if (m_failed) {
        std::rethrow_exception(m_failure);
    }
}

void Feed::finish() {
    m_thread.join();
    check();
}

std::size_t Feed::read_some(std::span<char> buffer) {
    pollfd input{m_input.descriptor(), POLLIN, 0};
    while (!m_stopping) {
        if (poll(&input, 1, stop_delay.count()) > 0) {
            return m_input.read_some(buffer);
        }
    }
    throw Stopped{};
}

void Feed::run() {
    try {
        if (!m_timeline.header()) {
            read_header();
        }
        read_frames();
        if (!m_last_seconds) {
            throw Error{Location{m_input.name()}, "there is a header, but no frame to show",
                        "the command that was to write them may have failed"};
        }
        m_timeline.set_complete();
    } catch (const Stopped&) {
        return;
    } catch (...) {
        m_failure = std::current_exception();
        m_failed = true;
    }
}

void Feed::read_header() {
    if (!m_lines.next()) {
        throw m_input.empty_error();
    }
    m_timeline.set_header(parse_frames_header(m_lines.line(), m_lines.number()));
}

void Feed::read_frames() {
    try {
        bool lacks_end = false;
        while (m_lines.next()) {
            auto frame = parse();
            lacks_end = frame && !frame->last && m_timeline.header()->marks_last;
            if (frame) {
                m_last_seconds = frame->seconds;
                m_timeline.add(m_lines.line().bytes, std::move(*frame), *m_last_seconds);
            }
        }
        if (lacks_end) {
            wait_for_stop();
            throw Error{Location{m_input.name(), m_lines.number()},
                        "the stream is cut short: its last frame is missing",
                        "the program that wrote it may have been stopped, or its disk may be full"};
        }
    } catch (const Error& error) {
        report(error);
    }
    if (const std::size_t faults = m_timeline.status().faults; faults > most_reported_faults) {
        m_reporter.report({Severity::error, {m_input.name()}, fmt::format("{} lines in all were left out", faults)});
    }
}

std::optional<ParsedFrame> Feed::parse() {
    try {
        ParsedFrame frame = parse_frame(m_lines.line(), m_lines.number());
        if (!frame.seconds) {
            frame.seconds = m_last_seconds ? *m_last_seconds + m_timeline.header()->frame_seconds : 0;
        }
        if (m_last_seconds && *frame.seconds <= *m_last_seconds) {
            throw Error{Location{m_input.name(), m_lines.number()}, "this frame is no later than the one before it",
                        "a stream holds one run, in order of time"};
        }
        return frame;
    } catch (const Error& error) {
        if (m_lines.unfinished()) {
            wait_for_stop();
        }
        report(error);
        return std::nullopt;
    }
}

/// Ctrl-C stops the writer of a pipe too, perhaps in the middle of a line, and that is no fault.
void Feed::wait_for_stop() const {
    if (!m_input.size()) {
        std::this_thread::sleep_for(5 * stop_delay);
    }
    if (m_stopping) {
        throw Stopped{};
    }
}

std::string Feed::run_name() const {
    struct stat status{};
    fstat(m_input.descriptor(), &status);
    return fmt::format(
        "{:x}", std::hash<std::string>{}(fmt::format("{} {} {} {} {}", status.st_dev, status.st_ino, status.st_size,
                                                     status.st_mtime, m_input.size() ? 0 : getpid())));
}

void Feed::report(const Error& error) {
    const Diagnostic& diagnostic = error.diagnostics().front();
    if (m_timeline.status().faults < most_reported_faults) {
        m_reporter.report(diagnostic);
    }
    m_timeline.add_fault(fmt::format("line {}: {}", m_lines.number(), diagnostic.message));
}

}  // namespace scenario::view
