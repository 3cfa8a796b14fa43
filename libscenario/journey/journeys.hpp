#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <queue>
#include <span>
#include <variant>
#include <vector>

// People follow stages. An Itinerary says what each does next, and a Mover how they get there.

namespace scenario::journey {

using Seconds = double;
inline constexpr Seconds never = std::numeric_limits<Seconds>::infinity();

/// Walk from a point, or from a goal's area, to the nearest of `walker.goal` and `other_goals`.
struct Walk {
    std::variant<GoalIndex, Point> from;
    Walker walker;
    std::span<const GoalIndex> other_goals;
};

/// Stay off the floor until called. The last stage of every journey.
struct Wait {};

using Stage = std::variant<Wait, Walk>;

/// Someone is due to begin a stage.
struct Call {
    Seconds time{};
    AgentId person{};
    std::uint32_t stage{};  ///< How many they have finished.

    auto operator<=>(const Call&) const = default;
};

/// A call, with the walk that led to it, if any.
struct Progress : Call {
    GoalIndex goal{};
    Point position;
    double metres{};
};

class Itinerary {
public:
    virtual ~Itinerary() = default;

    [[nodiscard]] virtual Stage next(const Progress& progress) = 0;
};

class Mover {
public:
    virtual ~Mover() = default;

    virtual void set_off(const Call& call, const Walk& walk) = 0;
    /// The latest call that may be made before the next step.
    [[nodiscard]] virtual Seconds horizon(Seconds until) const = 0;
    /// Takes one step, unless there is none to take by `until`, and adds those who end their walks in it.
    virtual bool step(Seconds until, std::vector<Progress>& arrivals) = 0;
};

class Journeys {
public:
    /// `starts` are in order. All three must outlive this.
    Journeys(Itinerary& itinerary, Mover& mover, std::span<const Call> starts = {})
        : m_itinerary{&itinerary}, m_mover{&mover}, m_starts{starts} {}

    /// For someone who waits, or has not started.
    void call(const Call& call) { m_calls.push(call); }
    /// The same, but at once and with a given stage.
    void begin(const Call& call, const Stage& stage);

    /// Makes one call or takes one step. False if there is neither by `until`.
    bool advance(Seconds until);
    [[nodiscard]] Seconds next_call() const;

private:
    [[nodiscard]] bool start_is_next() const;

    Itinerary* m_itinerary;
    Mover* m_mover;
    std::span<const Call> m_starts;
    std::priority_queue<Call, std::vector<Call>, std::greater<>> m_calls;
    std::vector<Progress> m_arrivals;
};

}  // namespace scenario::journey
