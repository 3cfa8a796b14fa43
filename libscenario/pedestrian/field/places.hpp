#pragma once

#include <memory>
#include <vector>

#include "libscenario/pedestrian/field/data.hpp"

namespace scenario::field {

inline constexpr std::size_t most_goals = 2000;

/// A field while it is built or read. With one level, `whole` is that level.
struct FieldParts {
    std::shared_ptr<SummaryData> whole;
    std::vector<std::shared_ptr<FieldData>> levels;
};

/// Sets the layouts, the options, the goals and the exits. The layout must have a scale. Without `goal_for_each_exit`,
/// the exits share the goal `exit`. Throws Error for too many goals, or two of one name.
[[nodiscard]] FieldParts begin_field(Layout layout, const FieldOptions& options, bool goal_for_each_exit = true);

/// For parts whose floors and headings are complete.
[[nodiscard]] Field join_levels(const FieldParts& parts);

}  // namespace scenario::field
