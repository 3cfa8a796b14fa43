#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/report/frames/frames.hpp"

namespace scenario {

/// Cuts a stream into lines, which end with LF, CRLF or CR. It passes over blank ones and a byte-order mark.
class FrameLines {
public:
    /// Fills the start of a buffer, and says how many bytes it wrote: 0 at the end.
    using Read = std::function<std::size_t(std::span<char>)>;

    static constexpr std::size_t longest_bytes = std::size_t{128} << 20U;

    FrameLines(std::string name, Read read);

    /// Moves on to the next line. False at the end. Throws Error for one that is too long.
    bool next();
    [[nodiscard]] const Source& line() const { return m_line; }
    [[nodiscard]] std::size_t number() const { return m_number; }
    /// Whether the stream stopped before this line had its end.
    [[nodiscard]] bool unfinished() const { return m_ended; }

private:
    void read_line();

    Read m_read;
    Source m_line;
    std::size_t m_number{};
    std::vector<char> m_buffer;
    std::span<const char> m_unread;
    bool m_after_return{};
    bool m_ended{};
};

struct ParsedHeader {
    double frame_seconds{};
    bool marks_last{};  ///< Whether a whole stream ends with a frame that says so.
    std::string json;   ///< With every key present, and the layout as our own writer spells it.
};

/// Throws Error if the line is no header, or its layout is bad.
[[nodiscard]] ParsedHeader parse_frames_header(const Source& line, std::size_t number);

struct ParsedPassenger {
    static constexpr std::uint16_t no_flight = 0xFFFF;

    std::uint32_t key{};  ///< The ID if that is a small whole number, or else a hash of it.
    float x_pixels{};
    float y_pixels{};
    std::uint16_t flight{no_flight};  ///< An index into the board's `passengerFlights`.
    FramePassenger::State state{};
    std::uint16_t level{};
};

struct ParsedFrame {
    std::optional<double> seconds;  ///< From `seconds`, or else `timestamp`. The original's frames have neither.
    double total_delay_minutes{};
    std::size_t people{};  ///< All who walk, of whom the passengers may be a sample.
    bool last{};
    std::vector<ParsedPassenger> passengers;
    std::string board;  ///< A JSON object with the rest of the frame, and the list `passengerFlights`.
};

/// Throws Error if the line is no frame.
[[nodiscard]] ParsedFrame parse_frame(const Source& line, std::size_t number);

}  // namespace scenario
