#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/geometry.hpp>
#include <scenario/layout.hpp>
#include <scenario/random.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The crowd engine. Lengths are layout metres, times are seconds, and forces are accelerations in m/s².

namespace scenario {

class Field;

/// The constants of the model, which crowdsim(1) sets out. The defaults are the `design` preset.
struct Forces {
    double time_step{0.1};
    double range{2.0};      ///< Nobody further off than this is felt.
    double speed_cap{1.3};  ///< As a multiple of the free speed.

    double relaxation_time{0.55};   ///< The paper's tau.
    double repulsion{1.25};         ///< The paper's alpha.
    double repulsion_range{0.075};  ///< The paper's beta.
    double wall_push{0};            ///< The paper's gamma, felt while a body touches a wall.

    double time_gap{0.94};        ///< People keep this far behind whoever is ahead. 0 turns the rule off.
    double headway_width{0.3};    ///< How far to either side someone still counts as ahead, for a radius of 0.2 m.
    double oncoming_width{0.26};  ///< The same for oncoming and standing people.
    double oncoming_slack{0.25};  ///< Added to the gap to oncoming and standing people.
    double creep_speed{0.2};      ///< The least speed that the time gap asks for.
    double anisotropy{0.39};      ///< 0 feels all sides alike; 0.5 feels nobody behind.
    double caution{0.55};         ///< The share of the backward push of people and walls that is felt.
    double footing{1.0};          ///< The push that people stand before they step back.
    double stiffness{48};         ///< For each metre that a body overlaps another, or a wall.
    double sidestep{4};           ///< Away from oncoming and standing people.
    double keep_right{0.15};      ///< People step right unless the other is further than this to the right.
    double overtaking{0.55};      ///< Round a slower person ahead.
    double detour{9};             ///< Round a queue, to the side with fewer people.
    double giving_way{3.0};       ///< Of a standing person, out of a walker's path.
    double wall_repulsion{2.2};
    double wall_range{0.07};
    double spreading{
        1};  ///< The share of the field's slant from a near wall that is ignored. 0 follows the field in doors too.
    double noise{0.34};
    double patience{10};  ///< After so long at a standstill, people squeeze past. 0 is never.

    double headway_spread{0};  ///< What the path ahead widens by to either side, for each metre.
    double pressing{0};        ///< The share of the time gap that people give up after waiting in a wide crowd.
    double detour_speed{0.6};  ///< People look for a way round when the time gap holds them below this.
    double stride{1.5};        ///< Those who feel nobody and no wall go straight on for so long. 0 steps everybody.
    double door_flow{1.33};    ///< The most that an exit passes, in persons a second for each metre of its width.
};

enum class Preset {
    design,  ///< Doors pass no more than design codes allow.
    brisk    ///< Doors pass as many as in laboratory trials.
};

[[nodiscard]] Forces preset_forces(Preset preset);

/// The paper's three forces alone: attraction, repulsion and the wall's push.
[[nodiscard]] Forces paper_forces();

/// An adult's mean free speed in m/s, after Weidmann.
inline constexpr double adult_speed = 1.34;

/// An adult's free speed: normal with that mean and deviation 0.26, clipped to 0.7-2.0 m/s.
[[nodiscard]] double draw_free_speed(Random random);

/// The caller's own number for an agent. No two agents in a crowd at one time may share one.
/// The engine keeps a few bytes for every number up to the highest, so count from 0.
using AgentId = std::uint32_t;

/// What an agent does on entering its goal.
enum class AtGoal : std::uint8_t { leave, wait };

struct Walker {
    static constexpr double min_speed = 0.05;
    static constexpr double max_speed = 10;
    static constexpr double min_radius = 0.1;
    static constexpr double max_radius = 0.5;

    std::size_t goal{};  ///< An index into the field's goals.
    double speed{adult_speed};
    double radius{0.2};
    AtGoal at_goal{AtGoal::leave};
};

struct AgentState {
    AgentId id{};
    Point position;
    Point velocity;
    double walked{};  ///< Metres since it appeared.
    float free_speed{};
    float radius{};
    /// A Crowd leaves the rest at 0, and PeopleInside sets them.
    double height{};
    LevelIndex level{};  ///< On a link, that of the nearer end.
    bool on_link{};
};

/// People on one floor. The same calls give the same results on any number of threads and any vector width.
/// One thread at a time may use a crowd; several crowds may share a field, which must outlive them.
class Crowd {
public:
    /// Throws Error if a constant is out of range.
    Crowd(const Field& field, const Forces& forces, std::uint64_t seed);
    ~Crowd();
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;

    /// The agent appears now if there is room, and otherwise after the first step that leaves some. Those who queue
    /// for one spot appear in turn. Throws Error if no way leads from there to the goal, or the ID is in use.
    void add(AgentId id, Point position, const Walker& walker);
    /// The same, anywhere in the area of the goal `origin`.
    void add_in_goal(AgentId id, std::size_t origin, const Walker& walker);

    /// These four act on agents on the floor or queued to appear, and throw Error for any other ID.
    void remove(AgentId id);
    /// It stands where it is, and gives way to those who walk.
    void hold(AgentId id);
    void release(AgentId id);
    /// It walks to another goal, even if it was held.
    void redirect(AgentId id, std::size_t goal, AtGoal at_goal = AtGoal::leave);

    /// Advances one time step, and gives those who entered their goals in it, by ID. They have left, or are now held.
    /// The result lasts until the next step.
    std::span<const AgentState> step();

    /// Moves the clock on to the first step at or after `time`, and nobody with it. It costs nothing.
    void skip_to(double time);

    [[nodiscard]] double time() const;
    /// How many are on the floor, held or not.
    [[nodiscard]] std::size_t size() const;
    /// How many wait for room to appear.
    [[nodiscard]] std::size_t queued() const;
    /// Whether everybody on the floor is held and nobody is queued, so that steps may be skipped.
    [[nodiscard]] bool idle() const;
    /// The sum of size() over all steps.
    [[nodiscard]] std::uint64_t agent_steps() const;

    /// Absent unless the agent is on the floor.
    [[nodiscard]] std::optional<AgentState> find(AgentId id) const;
    /// Everybody on the floor, by ID.
    [[nodiscard]] std::vector<AgentState> agents() const;
    /// The same in no order, which is quicker.
    void each_agent(const std::function<void(const AgentState&)>& visit) const;

private:
    class Engine;
    std::unique_ptr<Engine> m_engine;
};

/// Everybody in a building at one moment, on its floors and on its links.
class PeopleInside {
public:
    virtual ~PeopleInside() = default;

    [[nodiscard]] virtual double time() const = 0;
    [[nodiscard]] virtual std::size_t size() const = 0;
    /// By ID.
    [[nodiscard]] virtual std::vector<AgentState> agents() const = 0;
};

/// One person of a run. Their place in the list is their AgentId.
struct Trip {
    static constexpr double max_start = 1e7;
    static constexpr std::uint32_t no_choice = ~0U;

    Point position;
    double start{};
    Walker walker;
    bool at_goal_already{};           ///< They count as arrived at `start`, and never appear.
    bool stays{};                     ///< Unless they are at their goal, they count as unreachable.
    std::uint16_t level{};            ///< A LevelIndex.
    std::uint32_t choice{no_choice};  ///< An index into RunOptions::choices, whose goals include the walker's own.
};

enum class Fate : std::uint8_t {
    arrived,
    unreachable,  ///< No way leads from their position to their goal. They never appear.
    stuck,        ///< The run ended because nobody was getting any further.
    unfinished,   ///< The run reached its time limit.
    withdrawn     ///< The caller gave them another outcome, such as no room in a shelter.
};

struct Outcome {
    Fate fate{Fate::unfinished};
    LevelIndex level{};
    double time{};   ///< Of arrival.
    Point position;  ///< The last one.
};

/// The state of a building's exits and links.
struct Egress {
    std::vector<std::string> closed;  ///< Their names.
    bool belts_run{true};             ///< If not, escalators are stairs and walkways are floor, both ways.
};

/// What passed through an exit or a link.
struct Throughput {
    std::size_t people{};
    std::optional<double> last;  ///< When the last of them left it.
    std::size_t max_queue{};     ///< The most who were held up on their way to it at one time.
    std::size_t max_held{};      ///< The most who were on a link at one time.
};

struct RunOptions {
    Forces forces;
    std::uint64_t seed{1};
    std::optional<double> max_time;
    /// Called at time 0 and after every step, for the crowd of each level. Time in which nobody walks is skipped.
    std::function<void(const Crowd&)> observe;
    /// Sets of goals, among which people choose by distance and queue, and may think again.
    std::vector<std::vector<std::size_t>> choices;
    /// Called when someone enters their goal. If it gives another, they walk on to that.
    std::function<std::optional<std::size_t>(AgentId, Point position)> walk_on;
    /// Called at the same times as `observe`, once for the whole building.
    std::function<void(const PeopleInside&)> watch;
    Egress egress;
};

struct RunResult {
    std::vector<Outcome> outcomes;  ///< One for each trip.
    double end_time{};
    std::uint64_t agent_steps{};
    std::vector<Throughput> exits;  ///< For each of FieldSummary::exits().
    std::vector<Throughput> links;  ///< For each of Layout::links.

    [[nodiscard]] std::size_t count(Fate fate) const;
};

/// Walks everybody to their goal, through exits and over links. It always ends, even if some cannot arrive.
[[nodiscard]] RunResult run_crowd(const Field& field, std::span<const Trip> trips, const RunOptions& options,
                                  Reporter& reporter);

}  // namespace scenario
