#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/report/frames/reader.hpp"
#include "tools/simview/playback/spool.hpp"

namespace scenario::view {

/// Every frame that has come so far: the bytes on disk, and a small index in memory. One thread adds to it while
/// others read.
class Timeline {
public:
    static constexpr std::size_t most_frames = 2'000'000;
    static constexpr std::uint64_t most_stored_bytes = std::uint64_t{16} << 30U;

    enum class Encoding { json, compact };

    struct Sample {
        double seconds{};
        std::size_t people{};
        double total_delay_minutes{};
    };

    struct Status {
        std::size_t frames{};
        bool complete{};
        std::size_t faults{};
        std::string first_fault;

        friend bool operator==(const Status&, const Status&) = default;
    };

    void set_header(ParsedHeader header);
    /// `seconds` must be later than the frame before. Throws Error past the limits, or if the disk is full.
    void add(std::string_view line, ParsedFrame frame, double seconds);
    void add_fault(const std::string& message);
    void set_complete();

    /// Null until it has come.
    [[nodiscard]] std::shared_ptr<const ParsedHeader> header() const;
    [[nodiscard]] Status status() const;
    /// At most `most` frames, evenly spread, among them the first and the last.
    [[nodiscard]] std::vector<Sample> samples(std::size_t most) const;

    // The rest need a frame to have come.
    [[nodiscard]] double seconds(std::size_t index) const;
    [[nodiscard]] std::string read(std::size_t index, Encoding encoding) const;
    /// The last frame at or before this time, or else the first.
    [[nodiscard]] std::size_t index_at(double seconds) const;
    /// The first frame after this time, or else the last.
    [[nodiscard]] std::size_t index_after(double seconds) const;

private:
    struct Entry {
        Sample sample;
        Spool::Block json;
        Spool::Block compact;
    };

    [[nodiscard]] Entry entry(std::size_t index) const;
    [[nodiscard]] std::size_t count_until(double seconds) const;

    Spool m_spool;
    mutable std::mutex m_mutex;
    std::shared_ptr<const ParsedHeader> m_header;
    std::deque<Entry> m_entries;
    Status m_status;
};

}  // namespace scenario::view
