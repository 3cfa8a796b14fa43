#include "libscenario/airport/checkpoints/neighbours.hpp"

#include <algorithm>

namespace scenario::airport {
namespace {

/// Empty stands for all.
bool have_any_in_common(const std::vector<bool>& one, const std::vector<bool>& other) {
    return one.empty() || other.empty() || !std::ranges::equal(one, other, [](bool a, bool b) { return !(a && b); });
}

}  // namespace

std::vector<std::size_t> neighbours_of(const Checkpoints& checkpoints, Checkpoints::Index index) {
    const Checkpoint& own = checkpoints.list[index];
    std::vector<std::size_t> neighbours;
    for (const Checkpoints::Index member : checkpoints.stages(own.flow)[checkpoints.stage_of(index)].members) {
        const Checkpoint& other = checkpoints.list[member];
        if (member != index && have_any_in_common(own.gates, other.gates) &&
            have_any_in_common(own.flights, other.flights)) {
            neighbours.push_back(member);
        }
    }
    std::ranges::stable_sort(neighbours, {}, [&](std::size_t member) {
        return checkpoints.metres(checkpoints.goal(index), checkpoints.goal(static_cast<Checkpoints::Index>(member)));
    });
    return neighbours;
}

}  // namespace scenario::airport
