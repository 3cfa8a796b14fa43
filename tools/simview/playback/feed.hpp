#pragma once

#include <scenario/diagnostic.hpp>

#include <atomic>
#include <exception>
#include <optional>
#include <string>
#include <thread>

#include "formats/io/text/input.hpp"
#include "formats/report/frames/reader.hpp"
#include "tools/simview/playback/timeline.hpp"

namespace scenario::view {

/// Reads a file or a pipe into a timeline, as fast as it comes, on a thread of its own. A bad frame is reported and
/// left out; only a stream with nothing to show is a failure.
class Feed {
public:
    /// Throws Error if the input cannot be opened, or is a file with a bad header.
    Feed(const std::string& path, Timeline& timeline, Reporter& reporter);
    ~Feed();
    Feed(const Feed&) = delete;
    Feed& operator=(const Feed&) = delete;

    /// Throws the reason if the stream has turned out to have nothing to show.
    void check() const;
    /// Waits for the end of the stream, and then checks.
    void finish();
    /// The same for a file that has not changed, so that a page can keep its place when the server restarts.
    [[nodiscard]] std::string run_name() const;

private:
    struct Stopped {};

    std::size_t read_some(std::span<char> buffer);
    void run();
    void read_header();
    void read_frames();
    /// The frame on this line, with its time settled. Absent if it is bad.
    std::optional<ParsedFrame> parse();
    void wait_for_stop() const;
    void report(const Error& error);

    InputFile m_input;
    FrameLines m_lines;
    Timeline& m_timeline;
    Reporter& m_reporter;
    std::optional<double> m_last_seconds;
    std::exception_ptr m_failure;
    std::atomic<bool> m_failed;
    std::atomic<bool> m_stopping;
    std::thread m_thread;
};

}  // namespace scenario::view
