#include "libscenario/airport/checkpoints/roster_check.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "libscenario/airport/checkpoints/replay.hpp"
#include "libscenario/airport/day/queue_figures.hpp"

namespace scenario::airport {

void HalfHourWaits::add(std::vector<Minutes>& day) {
    if (m_target.pooled) {
        m_pool.insert(m_pool.end(), day.begin(), day.end());
    } else {
        m_weighted += percentile(day, m_target.percent) * static_cast<double>(day.size());
        m_count += static_cast<double>(day.size());
    }
}

Minutes HalfHourWaits::figure() {
    return m_target.pooled ? percentile(m_pool, m_target.percent) : m_weighted / std::max(m_count, 1.0);
}

CheckedRoster check_roster(const Conditions& conditions, const Schedule& schedule, const LaterSchedule& later,
                           std::size_t first_day, std::size_t days, const WaitTarget& target) {
    const std::vector<Checkpoint>& list = checkpoints_of(conditions);
    std::map<std::pair<std::size_t, std::int64_t>, HalfHourWaits> cells;
    double waits = 0;
    double in_time = 0;
    for (std::size_t day = first_day; day < first_day + days; ++day) {
        Replay replay{schedule, later(day), conditions, day};
        for (std::int64_t slot = replay.is_over() ? 0 : half_hour_of(replay.first_start()); !replay.is_over(); ++slot) {
            replay.run_to(static_cast<double>(slot + 1) * half_hour);
            const bool counts = conditions.period.overlaps(part_in(all_time, slot));
            for (std::size_t queue = 0; counts && queue < list.size(); ++queue) {
                if (std::vector<Minutes>& joined = replay.waits(queue); !joined.empty()) {
                    cells.try_emplace({queue, slot}, target).first->second.add(joined);
                    waits += static_cast<double>(joined.size());
                    in_time += static_cast<double>(
                        std::ranges::count_if(joined, [&](Minutes wait) { return wait < target.limit; }));
                }
            }
        }
    }
    CheckedRoster result{{days, waits > 0 ? in_time / waits : 1, cells.size()}};
    for (auto& [key, cell] : cells) {
        const Minutes wait = cell.figure();
        if (wait >= target.limit) {
            result.misses.push_back({list[key.first].name, part_in(all_time, key.second).start, wait});
        }
        result.totals.worst_wait = std::max(result.totals.worst_wait, wait);
    }
    result.totals.misses = result.misses.size();
    return result;
}

}  // namespace scenario::airport
