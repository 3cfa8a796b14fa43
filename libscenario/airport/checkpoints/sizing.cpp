#include <scenario/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "libscenario/airport/checkpoints/neighbours.hpp"
#include "libscenario/airport/checkpoints/replay.hpp"
#include "libscenario/airport/checkpoints/roster_check.hpp"
#include "libscenario/airport/day/manifest.hpp"
#include "libscenario/airport/day/queue_figures.hpp"
#include "libscenario/base/core/parallel.hpp"
#include "libscenario/base/core/words.hpp"

// The search starts from the work that arrives in each half hour, adds servers where the target is missed, and then
// takes away one at a time for as long as it is met. A trial runs from the last saved moment that the change cannot
// have affected, and stops at its first miss. A half hour that misses the target with all servers open is excused:
// its servers stay open, and its limit is the wait that it then has.

namespace scenario::airport {
namespace {

constexpr std::size_t least_sizing_days = 30;
constexpr std::size_t most_sizing_days = 1000;
constexpr std::size_t most_sized_passengers = 20'000'000;
constexpr std::size_t most_half_hours = 48UL * 8;
constexpr std::size_t all_day = std::numeric_limits<std::uint32_t>::max();

int most_servers_of(const Checkpoint& checkpoint) {
    return checkpoint.max_servers.value_or(Checkpoint::most_servers);
}

class RosterSearch {
public:
    RosterSearch(const Conditions& conditions, const Schedule& schedule, const LaterSchedule& later, std::size_t days,
                 WaitTarget target)
        : m_checkpoints{std::make_shared<Checkpoints>(*conditions.checkpoints)},
          m_list{m_checkpoints->list},
          m_conditions{conditions},
          m_schedule{schedule},
          m_later{later},
          m_target{target},
          m_days(days) {
        m_conditions.model = Model::walk;
        m_conditions.checkpoints = m_checkpoints;
    }

    [[nodiscard]] std::shared_ptr<const Checkpoints> run(Reporter& reporter) {
        guess();
        // Queues can hold departures, and so move the arrivals whose passengers join queues. A new replay has that.
        constexpr int most_trims = 3;
        constexpr int most_rounds = 10;
        const bool feeds_back = std::ranges::any_of(
            m_list, [](const Checkpoint& checkpoint) { return checkpoint.flow != Flow::departure; });
        for (int round = 0; round < most_rounds; ++round) {
            const bool added = repair();
            if (round == 0) {
                trim_roughly(reporter);
            }
            const bool removed = round < most_trims && trim(reporter);
            if (!feeds_back || (round > 0 && !added && !removed)) {
                break;
            }
            load_days();
        }
        return m_checkpoints;
    }

    [[nodiscard]] bool has_excused() const { return !m_excused.empty(); }
    [[nodiscard]] CheckedRoster check(std::size_t first_day, std::size_t days) const {
        return check_roster(m_conditions, m_schedule, m_later, first_day, days, m_target);
    }

private:
    /// Half hours count from m_first.
    struct Slot {
        std::size_t queue{};
        std::size_t half_hour{};

        bool operator<(const Slot& other) const {
            return std::pair{queue, half_hour} < std::pair{other.queue, other.half_hour};
        }
    };
    struct Miss {
        Slot slot;
        Minutes wait{};
    };
    /// Every day at the start of one half hour.
    using Moments = std::vector<Replay::Moment>;

    [[nodiscard]] journey::Seconds start_of(std::size_t slot) const {
        return static_cast<double>(m_first + static_cast<std::int64_t>(slot)) * half_hour;
    }
    [[nodiscard]] std::size_t rows(std::size_t queue) const { return m_list[queue].roster.changes.size(); }
    [[nodiscard]] bool is_over() const {
        return std::ranges::all_of(m_days, [](const auto& day) { return day->is_over(); });
    }

    [[nodiscard]] Moments save() const {
        Moments moments;
        moments.reserve(m_days.size());
        for (const auto& day : m_days) {
            moments.push_back(day->save());
        }
        return moments;
    }

    void load_days() {
        const auto load = [&](std::size_t day) {
            m_days[day] = std::make_unique<Replay>(m_schedule, m_later(day), m_conditions, day);
        };
        load(0);
        if (m_days.size() > most_sizing_days || m_days.size() * m_days.front()->passengers() > most_sized_passengers) {
            throw Error{fmt::format("a roster is sized on at most {} days and {} passengers", most_sizing_days,
                                    most_sized_passengers),
                        "lower `replications`"};
        }
        parallel_for(m_days.size() - 1, 1, [&](std::size_t day, std::size_t) { load(day + 1); });
        m_saved = {save()};
    }

    void run_half_hour(std::size_t slot) {
        parallel_for(m_days.size(), 1, [&](std::size_t day, std::size_t) { m_days[day]->run_to(start_of(slot + 1)); });
    }

    /// The figure of the half hour that was run last.
    [[nodiscard]] Minutes wait_at(std::size_t queue) {
        HalfHourWaits waits{m_target};
        for (const auto& day : m_days) {
            waits.add(day->waits(queue));
        }
        return waits.figure();
    }

    /// It gives the half hour after those that this wait spans.
    std::size_t excuse(const Miss& miss) {
        m_excused[miss.slot] = miss.wait + m_target.limit / 10;
        const std::size_t end = miss.slot.half_hour + 1 + static_cast<std::size_t>(60 * miss.wait / half_hour);
        for (Slot slot = miss.slot; slot.half_hour < end; ++slot.half_hour) {
            m_all_open.insert(slot);
        }
        return end;
    }

    [[nodiscard]] Minutes limit_at(Slot slot) const {
        const auto excused = m_excused.find(slot);
        return excused == m_excused.end() ? m_target.limit : excused->second;
    }

    /// As many servers as the work keeps busy, when all that exist are open.
    void guess() {
        std::vector<journey::Roster> rosters;
        rosters.reserve(m_list.size());
        for (Checkpoint& checkpoint : m_list) {
            rosters.push_back({std::exchange(checkpoint.roster, {.servers = most_servers_of(checkpoint)}).servers});
        }
        load_days();
        journey::Seconds first = never;
        for (const auto& day : m_days) {
            first = std::min(first, day->first_start());
        }
        m_first = first == never ? 0 : half_hour_of(first);
        std::map<std::pair<Flow, std::string>, std::size_t> stage_rows;
        for (std::size_t slot = 0; slot == 0 || !is_over(); ++slot) {
            if (slot == most_half_hours) {
                throw Error{Location{m_schedule.file}, "a roster is sized for a schedule of at most a week",
                            "that includes the time for its last queue to clear"};
            }
            run_half_hour(slot);
            for (std::size_t queue = 0; queue < m_list.size(); ++queue) {
                double work = 0;
                for (const auto& day : m_days) {
                    work += static_cast<double>(day->waits(queue).size()) * m_list[queue].service;
                }
                const double busy = std::ceil(work / static_cast<double>(m_days.size()) / half_hour);
                std::size_t& used = stage_rows[{m_list[queue].flow, m_list[queue].stage}];
                used = std::max(used, work > 0 ? slot + 1 : 0);
                if (const Minutes wait = m_list[queue].max_servers ? wait_at(queue) : 0; wait >= m_target.limit) {
                    used = std::max(used, excuse({{queue, slot}, wait}));
                }
                const double most = most_servers_of(m_list[queue]);
                rosters[queue].changes.push_back(
                    {start_of(slot),
                     static_cast<int>(m_all_open.contains({queue, slot}) ? most : std::min(busy, most))});
                m_most_busy = std::max(m_most_busy, rosters[queue].changes.back().servers);
            }
        }
        for (std::size_t queue = 0; queue < m_list.size(); ++queue) {
            // The last row holds afterwards. A stage that nobody needs keeps a server, or its roster would be refused.
            const std::size_t used = stage_rows[{m_list[queue].flow, m_list[queue].stage}];
            rosters[queue].changes.resize(std::clamp<std::size_t>(used, 1, rosters[queue].changes.size()));
            rosters[queue].changes.front().servers += used == 0 ? 1 : 0;
            m_list[queue].roster = rosters[queue];
            m_needed.push_back(used > 0);
        }
        repeat_rosters(m_list);
    }

    /// Runs on from the latest saved moment that does not depend on a slot. It gives the first miss, and keeps the
    /// moments of a run without one, or of any run if it is to `commit`. It looks no more than `half_hours` ahead.
    std::optional<Miss> rerun(Slot changed, bool commit, std::size_t half_hours = all_day) {
        std::size_t from = std::min(changed.half_hour, m_saved.size() - 1);
        const auto depends = [&](const Replay::Moment& moment) {
            return moment.journeys.stations()[changed.queue].servers.looked_ahead() >= start_of(changed.half_hour);
        };
        while (from > 0 && std::ranges::any_of(m_saved[from], depends)) {
            --from;
        }
        for (std::size_t day = 0; day < m_days.size(); ++day) {
            m_days[day]->restore(m_saved[from][day]);
        }
        std::vector<Moments> moments;
        std::optional<Miss> miss;
        for (std::size_t slot = from; !miss && !is_over() && slot < changed.half_hour + half_hours; ++slot) {
            run_half_hour(slot);
            moments.push_back(save());
            for (std::size_t queue = 0; queue < m_list.size() && !miss; ++queue) {
                if (const Minutes wait = wait_at(queue); wait >= limit_at({queue, slot})) {
                    miss = Miss{{queue, slot}, wait};
                }
            }
        }
        if (commit || !miss) {
            m_saved.resize(from + 1);
            std::ranges::move(moments, std::back_inserter(m_saved));
        }
        return miss;
    }

    [[nodiscard]] int& servers(Slot slot) { return m_list[slot.queue].roster.changes[slot.half_hour].servers; }

    /// Opens more servers from one half hour up to another, but no more than `most`. It says whether it could.
    bool open_more(Slot first, std::size_t end, int most) {
        bool added = false;
        for (Slot slot = first; slot.half_hour < std::min(end, rows(slot.queue)); ++slot.half_hour) {
            if (int& open = servers(slot); open < most) {
                open = std::min(most, open + 1 + open / 50);
                added = true;
            }
        }
        return added;
    }

    /// Opens servers at the checkpoint that misses, or else earlier there, or else at a neighbour. Where none of that
    /// is possible, it excuses the miss. It gives the first slot that it has changed.
    Slot relieve(const Miss& miss) {
        constexpr std::size_t reach = 2;
        const Checkpoint& own = m_list[miss.slot.queue];
        const Slot first{miss.slot.queue, std::min(miss.slot.half_hour, rows(miss.slot.queue) - 1)};
        // Those who join late in a half hour are served in the next.
        if (open_more(first, first.half_hour + 2, most_servers_of(own))) {
            return first;
        }
        if (!own.max_servers) {
            throw Error{own.where,
                        fmt::format("{} would need more than {} servers at {}", in_quotes(own.name),
                                    Checkpoint::most_servers, clock_time(start_of(first.half_hour) / 60)),
                        "the service time is in seconds"};
        }
        std::vector<std::size_t> helpers = neighbours_of(*m_checkpoints, static_cast<Checkpoints::Index>(first.queue));
        helpers.insert(helpers.begin(), first.queue);
        const std::size_t end = first.half_hour + 1 + static_cast<std::size_t>(60 * miss.wait / half_hour);
        for (std::size_t wider = 1; wider <= reach; ++wider) {
            for (const std::size_t helper : helpers) {
                const Slot from{helper, first.half_hour - std::min(first.half_hour, wider)};
                if (open_more(
                        from, end + wider,
                        m_list[helper].max_servers.value_or(std::min(2 * m_most_busy, Checkpoint::most_servers)))) {
                    return from;
                }
            }
        }
        excuse(miss);
        return first;
    }

    bool repair() {
        bool added = false;
        for (std::optional<Miss> miss = rerun({}, true); miss; added = true) {
            miss = rerun(relieve(*miss), true);
        }
        return added;
    }

    bool try_without(Slot slot, int count, std::size_t half_hours) {
        servers(slot) -= count;
        try {
            if (!rerun(slot, false, half_hours)) {
                return true;
            }
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): somebody is left with no server at all, so it misses.
        }
        servers(slot) += count;
        return false;
    }

    /// Those that can spare a server, in order of time.
    [[nodiscard]] std::vector<Slot> staffed_slots() {
        std::vector<Slot> slots;
        for (Slot slot; slot.half_hour < most_half_hours; ++slot.half_hour) {
            for (slot.queue = 0; slot.queue < m_list.size(); ++slot.queue) {
                if (m_needed[slot.queue] && slot.half_hour < rows(slot.queue) && servers(slot) > 0 &&
                    !m_all_open.contains(slot)) {
                    slots.push_back(slot);
                }
            }
        }
        return slots;
    }

    /// Does most of the work with short trials. Each pass takes a little from every half hour, which keeps the roster
    /// even, and the step grows while it succeeds.
    void trim_roughly(Reporter& reporter) {
        constexpr std::size_t short_trial = 3;
        const std::vector<Slot> slots = staffed_slots();
        std::vector<int> steps(slots.size(), 1);
        for (std::size_t done = 0; done < slots.size(); repair()) {
            for (std::size_t index = 0; index < slots.size(); ++index) {
                int& step = steps[index];
                if (step == 0) {
                    continue;
                }
                if (step <= servers(slots[index]) && try_without(slots[index], step, short_trial)) {
                    step = std::min(2 * step, 1 + servers(slots[index]) / 16);
                } else if (step /= 2; step == 0) {
                    reporter.progress("sizing", static_cast<double>(++done) / static_cast<double>(slots.size()));
                }
            }
        }
    }

    /// By checkpoint, the time after which its roster had no effect on the last trial.
    [[nodiscard]] std::vector<journey::Seconds> looked_ahead() const {
        std::vector<journey::Seconds> times(m_list.size(), -never);
        for (const auto& day : m_days) {
            for (std::size_t queue = 0; queue < times.size(); ++queue) {
                times[queue] = std::max(times[queue], day->looked_ahead(queue));
            }
        }
        return times;
    }

    /// Says whether the slot could spare any. From a large staff it takes ever more, so that the rounds stay few.
    bool take_spare_servers(Slot slot) {
        const int before = servers(slot);
        for (int step = 1; step > 0;) {
            step = try_without(slot, step, all_day) ? std::min(2 * step, servers(slot) / 16) : step / 2;
        }
        return servers(slot) < before;
    }

    /// Goes round until no slot can spare a server. A trial is repeated only after a change that it would have met.
    bool trim(Reporter& reporter) {
        const std::vector<Slot> slots = staffed_slots();
        std::map<Slot, std::vector<journey::Seconds>> failed;
        bool removed = false;
        for (std::size_t index = 0, failures = 0; failures < slots.size(); index = (index + 1) % slots.size()) {
            reporter.progress("checking the roster", static_cast<double>(index) / static_cast<double>(slots.size()));
            const Slot slot = slots[index];
            ++failures;
            if (servers(slot) == 0 || failed.contains(slot)) {
                continue;
            }
            if (take_spare_servers(slot)) {
                std::erase_if(failed,
                              [&](const auto& trial) { return trial.second[slot.queue] >= start_of(slot.half_hour); });
                failures = 0;
                removed = true;
            } else {
                failed[slot] = looked_ahead();
            }
        }
        return removed;
    }

    std::shared_ptr<Checkpoints> m_checkpoints;
    std::vector<Checkpoint>& m_list;
    Conditions m_conditions;
    const Schedule& m_schedule;
    const LaterSchedule& m_later;
    WaitTarget m_target;
    std::vector<std::unique_ptr<Replay>> m_days;
    std::int64_t m_first{};
    std::vector<bool> m_needed;         ///< By checkpoint: whether anybody needs its stage.
    std::map<Slot, Minutes> m_excused;  ///< With their own limits.
    std::set<Slot> m_all_open;
    int m_most_busy{};             ///< The most servers that guess() gave any slot.
    std::vector<Moments> m_saved;  ///< By half hour, under the present rosters.
};

}  // namespace

Sizing size_roster(Conditions& conditions, const Schedule& schedule, const LaterSchedule& later, std::size_t days,
                   WaitTarget target, Reporter& reporter) {
    const Conditions loads{.model = Model::walk, .procedures = conditions.procedures, .growth = conditions.growth};
    const std::size_t passengers = Manifest{schedule, loads, 0}.ticket_count();
    days = std::max(days, std::min(least_sizing_days, most_sized_passengers / (passengers + 1)));
    RosterSearch search{conditions, schedule, later, std::min(days, most_sizing_days + 1), target};
    const auto before = std::exchange(conditions.checkpoints, search.run(reporter));
    Sizing sizing{target, days, 0, search.check(days, days).totals};
    if (search.has_excused()) {
        sizing.unmet = search.check(0, days).misses;
    }
    for (const Checkpoint& checkpoint : conditions.checkpoints->list) {
        int needed = 0;
        for (const journey::Roster::Change& change : checkpoint.roster.changes) {
            if (conditions.period.overlaps(part_in(all_time, half_hour_of(change.from)))) {
                sizing.server_hours += change.servers * half_hour / 3600;
                needed = std::max(needed, change.servers);
            }
        }
        const int given = before->list[&checkpoint - conditions.checkpoints->list.data()].roster.servers;
        if (!checkpoint.max_servers && given > 0 && needed > given) {
            sizing.excess.push_back({checkpoint.name, needed, given});
        }
    }
    return sizing;
}

}  // namespace scenario::airport
