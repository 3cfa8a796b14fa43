#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "libscenario/pedestrian/field/link_graph.hpp"
#include "libscenario/pedestrian/journey/link_rules.hpp"

namespace scenario::journey {

/// Which exits and links of a field are closed. Throws Error for a name that none of them has.
struct Closures {
    Closures(const FieldSummary& field, std::span<const std::string> names);

    std::vector<bool> exits;
    std::vector<bool> links;
};

/// Tells people where to walk on their own level: to a goal, to one exit, or to a link that leads on. It works ways out
/// when they are first asked for, so only one thread may use it.
class Wayfinder {
public:
    /// A set of goals, of which any one will do.
    using Target = std::uint32_t;

    /// Somewhere to walk to on one level.
    struct Aim {
        GoalIndex goal{};
        double onward{};  ///< The time from there to the target, as the metres that an adult would walk in it.
        Box box;

        /// No walk from `point` is shorter.
        [[nodiscard]] double least_metres(Point point) const;
    };

    /// One area of a goal.
    struct Start {
        LevelIndex level{};
        std::size_t area{};  ///< Among those on that level.
        Point middle;
        GoalIndex aim{};
    };

    /// The field must outlive it.
    explicit Wayfinder(const Field& field, const Egress& egress = {}, double door_flow = Forces{}.door_flow);

    [[nodiscard]] const Field& field() const { return m_field; }
    [[nodiscard]] const field::LinkGraph& graph() const { return m_graph; }
    [[nodiscard]] const std::vector<LinkRules>& rules() const { return m_rules; }

    /// The goal `exit` stands for every open exit, and `exit:NAME` for those of that name. Throws Error for a goal
    /// that the field lacks.
    [[nodiscard]] Target target(GoalIndex goal, std::span<const GoalIndex> others = {});
    /// A link is left out if the best way from its far end would come back to this level, unless it is the best itself.
    [[nodiscard]] std::span<const Aim> aims(Target target, LevelIndex level) const {
        return m_targets[target].aims[level];
    }
    [[nodiscard]] bool has_way(Target target, LevelIndex level, Point point) const;
    /// The aim that is quickest if there are no queues. Absent if there is no way.
    [[nodiscard]] std::optional<GoalIndex> best_aim(Target target, LevelIndex level, Point point);
    /// The area of `from` that has the quickest way. Absent if none has a way.
    [[nodiscard]] std::optional<Start> best_start(GoalIndex from, Target target);
    /// The same, or else any area of `from`, with `from` as its aim.
    [[nodiscard]] Start start_or_first(GoalIndex from, Target target);
    /// The link that someone who stands at `end` takes next. Absent if they walk to a goal, or there is no way.
    [[nodiscard]] std::optional<field::LinkGraph::Walk> next_link(Target target, LinkEnd end) const {
        return m_targets[target].onward[end].next;
    }

    /// Field::distance_from() of the first point in this cell that was asked about, or infinity.
    [[nodiscard]] double metres(LevelIndex level, Point point, GoalIndex goal);

private:
    struct Ways {
        std::vector<std::vector<Aim>> aims;  ///< By level.
        std::vector<field::LinkGraph::Onward> onward;
    };
    static constexpr std::size_t page_cells = 256;
    using Page = std::array<float, page_cells>;

    [[nodiscard]] std::vector<GoalIndex> with_exits(std::span<const GoalIndex> goals) const;
    [[nodiscard]] Ways ways_to(std::span<const GoalIndex> goals) const;
    [[nodiscard]] bool comes_back(const Ways& ways, LinkEnd end) const;

    const Field& m_field;
    field::LinkGraph m_graph;
    Closures m_closed;
    std::vector<LinkRules> m_rules;
    std::vector<double> m_rides;  ///< By end, in the unit of Aim::onward.
    std::deque<Ways> m_targets;
    std::vector<std::optional<Target>> m_single_targets;  ///< By goal.
    std::map<std::vector<GoalIndex>, Target> m_other_targets;
    std::map<std::pair<GoalIndex, Target>, std::optional<Start>> m_starts;
    std::map<std::pair<LevelIndex, GoalIndex>, std::vector<std::unique_ptr<Page>>> m_metres;
};

}  // namespace scenario::journey
