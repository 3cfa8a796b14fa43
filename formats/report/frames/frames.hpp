#pragma once

#include <scenario/geometry.hpp>
#include <scenario/layout.hpp>

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

// The stream that simview plays, as frames(5) describes it. Times are seconds from the first day's midnight.

namespace scenario {

inline constexpr int frames_format_version = 1;

/// What an evacuation shows besides its walkers. Positions are layout metres.
struct FrameTown {
    /// People who stay in one place for a time, such as those of a building until the last has left.
    struct Mark {
        /// `trapped` is anybody who cannot walk.
        enum class State { indoors, cut_off, trapped, no_room, stayed, caught };
        /// So many people are there from this second on.
        struct Step {
            double seconds{};
            std::size_t people{};
        };
        Point metres;
        State state{};
        std::size_t people{};     ///< All who are ever there.
        std::vector<Step> steps;  ///< In order of time, and at least one.
    };
    struct Shelter {
        std::string name;
        Point metres;
        std::optional<std::size_t> capacity;
        bool destroyed{};  ///< Or on fire.
    };
    /// A building that is `damaged` or `collapsed`, or a street that is `narrowed` or `blocked`.
    struct Damage {
        enum class State { damaged, collapsed, narrowed, blocked };
        State state{};
        std::string name;
        Polygon outline;
    };

    /// When a hazard comes to each square of a grid, row by row. A square that it never reaches has no finite time.
    struct Hazard {
        Point corner;
        double side{};
        std::size_t columns{};
        std::vector<double> times;
    };

    std::optional<Hazard> hazard;
    std::vector<Mark> marks;
    std::vector<Shelter> shelters;
    std::vector<Damage> damage;
    std::vector<Segment> streets;  ///< Only for a stream whose frames have `street_levels`.
};

struct FrameHeader {
    enum class Kind { airport, crowd };

    Kind kind{Kind::crowd};
    double frame_seconds{10};  ///< The usual simulated time between frames. Idle stretches may be left out.
    std::chrono::sys_days first_day{std::chrono::year{2021} / 1 / 12};
    std::optional<FrameTown> town;
};

struct FramePassenger {
    /// A crowd is walking, or queueing where it is held up. An airport has the last four: its queues are at
    /// checkpoints.
    enum class State { walking, queueing, to_gate, waiting, to_exit };

    std::string id;  ///< The same in every frame, so that the viewer can move people smoothly.
    Point metres;    ///< In layout metres; the writer turns them into pixels.
    State state{State::walking};
    std::string flight_id;  ///< May be empty.
    LevelIndex level{};
};

/// As the stream spells each State.
inline constexpr std::array<std::string_view, 5> passenger_state_names{"walking", "queueing", "to-gate", "waiting",
                                                                       "to-exit"};

struct FrameFlight {
    enum class Type { arrival, departure };
    /// `holding` is waiting for its gate to be freed.
    enum class Phase { scheduled, holding, at_gate, done };
    /// The departure that an arrival's aircraft makes next.
    struct Onward {
        std::string id;
        std::string name;
        double scheduled_seconds{};
    };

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
    std::optional<double> gate_in_seconds;  ///< When it is expected at its gate, if it is not there yet.
    std::optional<Onward> onward;
};

struct FrameGate {
    std::string id;
    std::optional<std::string> flight_id;
};

struct FrameCheckpoint {
    std::string name;
    std::string goal;  ///< Its place in the layout.
    std::size_t queue{};
    std::size_t servers{};
    double wait_seconds{};  ///< What somebody who joins now can expect.
};

/// An aircraft between two parts of its stay.
struct FrameParked {
    std::string name;
    bool under_tow{};
    std::string next_gate;
    double due_seconds{};  ///< When it is expected there.
};

/// Where everybody of a town is. `walking` may be more than the frame's passengers, who are then a sample.
struct FrameCounts {
    std::size_t indoors{};
    std::size_t walking{};
    std::size_t safe{};
    std::size_t cut_off{};
    std::size_t trapped{};
    std::size_t no_room{};
    std::size_t stayed{};
    std::optional<std::size_t> caught;  ///< Only with a hazard.
};

struct Frame {
    double seconds{};
    std::vector<FramePassenger> passengers;
    std::vector<FrameFlight> flights;  ///< Those on the board at this moment, among them all that hold a gate.
    std::vector<FrameGate> gates;
    double total_delay_seconds{};  ///< Of all flights since the run began.
    std::vector<FrameCheckpoint> checkpoints;
    std::vector<FrameParked> parked;
    std::optional<FrameCounts> counts;
    std::vector<std::size_t> shelters;  ///< The people in each of the town's shelters.
    /// A character for each of the town's streets: `.` if it is empty, or else its level of service, `A` to `F`.
    std::string street_levels;
};

/// Writes the header at once, and each frame when the next one comes, flushed for a viewer at the end of a pipe.
/// The destructor writes the last and marks it, unless an exception is ending the run. A reader can then tell a whole
/// stream from one that was cut short.
class FrameWriter {
public:
    /// A layout without a scale counts as one metre a pixel.
    FrameWriter(std::ostream& out, const Layout& layout, const FrameHeader& header);

    ~FrameWriter();
    FrameWriter(const FrameWriter&) = delete;
    FrameWriter& operator=(const FrameWriter&) = delete;

    /// Frames come in order of time.
    void write(const Frame& frame);

private:
    void add_passenger(const FramePassenger& passenger);
    void add_flight(const FrameFlight& flight);
    void add_gate(const FrameGate& gate);
    void add_additions(const Frame& frame);
    [[nodiscard]] nlohmann::ordered_json town_json(const FrameTown& town) const;
    void end_line();

    std::ostream& m_out;
    FrameHeader::Kind m_kind;
    std::chrono::sys_days m_first_day;
    double m_metres_per_pixel;
    double m_steps_per_pixel;
    std::string m_line;
};

}  // namespace scenario
