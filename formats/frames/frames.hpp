#pragma once

#include <scenario/geometry.hpp>
#include <scenario/layout.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

// The stream that simview plays, as frames(5) describes it. Times are seconds from the first day's midnight.

namespace scenario {

inline constexpr int frames_format_version = 1;

struct FrameHeader {
    enum class Kind { airport, crowd };

    Kind kind{Kind::crowd};
    double frame_seconds{10};  ///< The usual simulated time between frames. Idle stretches may be left out.
    std::chrono::sys_days first_day{std::chrono::year{2021} / 1 / 12};
};

struct FramePassenger {
    /// A crowd is walking, or queueing where it is held up. The other three are an airport's.
    enum class State { walking, queueing, to_gate, waiting, to_exit };

    std::string id;  ///< The same in every frame, so that the viewer can move people smoothly.
    Point metres;    ///< In layout metres; the writer turns them into pixels.
    State state{State::walking};
    std::string flight_id;  ///< May be empty.
};

/// As the stream spells each State.
inline constexpr std::array<std::string_view, 5> passenger_state_names{"walking", "queueing", "to-gate", "waiting",
                                                                       "to-exit"};

struct FrameFlight {
    enum class Type { arrival, departure };
    /// `holding` is waiting for its gate to be freed.
    enum class Phase { scheduled, holding, at_gate, done };

    std::string id;  ///< Unique in the stream.
    std::string name;
    Type type{Type::departure};
    Phase phase{Phase::scheduled};
    std::string from;
    std::string to;
    std::string gate;          ///< Empty while it has none.
    std::string planned_gate;  ///< If neither empty nor `gate`, the flight shows a change of gate.
    double scheduled_seconds{};
    double delay_seconds{};  ///< As expected at this moment. It is negative for an early flight.
    int passengers{};
};

struct FrameGate {
    std::string id;
    std::optional<std::string> flight_id;
};

struct Frame {
    double seconds{};
    std::vector<FramePassenger> passengers;
    std::vector<FrameFlight> flights;  ///< Those on the board at this moment, among them all that hold a gate.
    std::vector<FrameGate> gates;
    double total_delay_seconds{};  ///< Of all flights since the run began.
};

/// Writes the header at once, and flushes each line so that a viewer at the end of a pipe is never kept waiting.
class FrameWriter {
public:
    /// A layout without a scale counts as one metre a pixel.
    FrameWriter(std::ostream& out, const Layout& layout, const FrameHeader& header);

    /// Frames come in order of time.
    void write(const Frame& frame);

private:
    void add_passenger(const FramePassenger& passenger);
    void add_flight(const FrameFlight& flight);
    void add_gate(const FrameGate& gate);
    void end_line();

    std::ostream& m_out;
    FrameHeader m_header;
    double m_metres_per_pixel;
    double m_steps_per_pixel;
    std::string m_line;
};

}  // namespace scenario
