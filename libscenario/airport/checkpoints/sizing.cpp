#include <scenario/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "libscenario/airport/checkpoints/replay.hpp"
#include "libscenario/airport/day/manifest.hpp"
#include "libscenario/airport/day/queue_figures.hpp"
#include "libscenario/base/core/parallel.hpp"
#include "libscenario/base/core/words.hpp"

// The search starts from the work that arrives in each half hour, adds servers where the target is missed, and then
// takes away one at a time for as long as it is met. A trial runs from the last saved moment that the change cannot
// have affected, and stops at its first miss.

namespace scenario::airport {
namespace {

constexpr std::size_t least_sizing_days = 30;
constexpr std::size_t most_sizing_days = 1000;
constexpr std::size_t most_sized_passengers = 20'000'000;
constexpr std::size_t most_half_hours = 48UL * 8;
constexpr std::size_t all_day = std::numeric_limits<std::uint32_t>::max();

/// The waits of one half hour at one checkpoint, on all days.
class HalfHourWaits {
public:
    explicit HalfHourWaits(const WaitTarget& target) : m_target{target} {}

    void add(std::vector<Minutes>& day) {
        if (m_target.pooled) {
            m_pool.insert(m_pool.end(), day.begin(), day.end());
        } else {
            m_weighted += percentile(day, m_target.percent) * static_cast<double>(day.size());
            m_count += static_cast<double>(day.size());
        }
    }
    /// What the target limits.
    [[nodiscard]] Minutes figure() {
        return m_target.pooled ? percentile(m_pool, m_target.percent) : m_weighted / std::max(m_count, 1.0);
    }

private:
    WaitTarget m_target;
    std::vector<Minutes> m_pool;
    Minutes m_weighted{};
    double m_count{};
};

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

    [[nodiscard]] RosterCheck check(std::size_t first_day, std::size_t days) const {
        std::map<std::pair<std::int64_t, std::size_t>, HalfHourWaits> cells;
        double waits = 0;
        double in_time = 0;
        for (std::size_t day = first_day; day < first_day + days; ++day) {
            Replay replay{m_schedule, m_later(day), m_conditions, day};
            for (std::int64_t slot = replay.is_over() ? 0 : half_hour_of(replay.first_start()); !replay.is_over();
                 ++slot) {
                replay.run_to(static_cast<double>(slot + 1) * half_hour);
                for (std::size_t queue = 0; queue < m_list.size(); ++queue) {
                    if (std::vector<Minutes>& joined = replay.waits(queue); !joined.empty()) {
                        cells.try_emplace({slot, queue}, m_target).first->second.add(joined);
                        waits += static_cast<double>(joined.size());
                        in_time += static_cast<double>(
                            std::ranges::count_if(joined, [&](Minutes wait) { return wait < m_target.limit; }));
                    }
                }
            }
        }
        RosterCheck result{days, waits > 0 ? in_time / waits : 1, cells.size()};
        for (auto& cell : cells) {
            const Minutes wait = cell.second.figure();
            result.misses += wait < m_target.limit ? 0 : 1;
            result.worst_wait = std::max(result.worst_wait, wait);
        }
        return result;
    }

private:
    /// Half hours count from m_first.
    struct Slot {
        std::size_t queue{};
        std::size_t half_hour{};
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

    /// As many servers as the work keeps busy, when nobody waits anywhere.
    void guess() {
        std::vector<journey::Roster> rosters;
        rosters.reserve(m_list.size());
        for (Checkpoint& checkpoint : m_list) {
            rosters.push_back({std::exchange(checkpoint.roster, {.servers = Checkpoint::most_servers}).servers});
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
                throw Error{Location{m_schedule.file}, "a roster is sized for a schedule of at most a week"};
            }
            run_half_hour(slot);
            for (std::size_t queue = 0; queue < m_list.size(); ++queue) {
                double work = 0;
                for (const auto& day : m_days) {
                    work += static_cast<double>(day->waits(queue).size()) * m_list[queue].service;
                }
                const double busy = std::ceil(work / static_cast<double>(m_days.size()) / half_hour);
                rosters[queue].changes.push_back(
                    {start_of(slot), static_cast<int>(std::min<double>(busy, Checkpoint::most_servers))});
                std::size_t& used = stage_rows[{m_list[queue].flow, m_list[queue].stage}];
                used = work > 0 ? slot + 1 : used;
            }
        }
        for (std::size_t queue = 0; queue < m_list.size(); ++queue) {
            // The last row holds afterwards. A stage that nobody needs keeps a server, or its roster would be refused.
            const std::size_t used = stage_rows[{m_list[queue].flow, m_list[queue].stage}];
            rosters[queue].changes.resize(std::max<std::size_t>(used, 1));
            rosters[queue].changes.front().servers += used == 0 ? 1 : 0;
            m_list[queue].roster = rosters[queue];
            m_needed.push_back(used > 0);
        }
        repeat_rosters(m_list);
    }

    /// Runs on from the latest saved moment that does not depend on a slot. It gives the first miss, and keeps the
    /// moments of a run without one, or of any run if it is to `commit`. It looks no more than `half_hours` ahead.
    std::optional<Slot> rerun(Slot changed, bool commit, std::size_t half_hours = all_day) {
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
        std::optional<Slot> miss;
        for (std::size_t slot = from; !miss && !is_over() && slot < changed.half_hour + half_hours; ++slot) {
            run_half_hour(slot);
            moments.push_back(save());
            for (std::size_t queue = 0; queue < m_list.size() && !miss; ++queue) {
                HalfHourWaits wait{m_target};
                for (const auto& day : m_days) {
                    wait.add(day->waits(queue));
                }
                miss = wait.figure() < m_target.limit ? miss : Slot{queue, slot};
            }
        }
        if (commit || !miss) {
            m_saved.resize(from + 1);
            std::ranges::move(moments, std::back_inserter(m_saved));
        }
        return miss;
    }

    [[nodiscard]] int& servers(Slot slot) { return m_list[slot.queue].roster.changes[slot.half_hour].servers; }

    bool repair() {
        bool added = false;
        for (std::optional<Slot> miss = rerun({}, true); miss; added = true) {
            // Those who join late in a half hour are served in the next.
            const Slot first{miss->queue, std::min(miss->half_hour, rows(miss->queue) - 1)};
            for (Slot slot = first; slot.half_hour < std::min(first.half_hour + 2, rows(slot.queue));
                 ++slot.half_hour) {
                servers(slot) += 1 + servers(slot) / 50;
                if (servers(slot) > Checkpoint::most_servers) {
                    throw Error{
                        m_list[slot.queue].where,
                        fmt::format("{} would need more than {} servers at {}", in_quotes(m_list[slot.queue].name),
                                    Checkpoint::most_servers, clock_time(start_of(slot.half_hour) / 60)),
                        "the service time is in seconds"};
                }
            }
            miss = rerun(first, true);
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
                if (m_needed[slot.queue] && slot.half_hour < rows(slot.queue) && servers(slot) > 0) {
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

    /// Goes round until every slot in turn has failed to spare a server.
    bool trim(Reporter& reporter) {
        const std::vector<Slot> slots = staffed_slots();
        bool removed = false;
        for (std::size_t index = 0, failures = 0; failures < slots.size(); index = (index + 1) % slots.size()) {
            reporter.progress("checking the roster", static_cast<double>(index) / static_cast<double>(slots.size()));
            const bool spared = servers(slots[index]) > 0 && try_without(slots[index], 1, all_day);
            failures = spared ? 0 : failures + 1;
            removed = removed || spared;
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
    std::vector<bool> m_needed;    ///< By checkpoint: whether anybody needs its stage.
    std::vector<Moments> m_saved;  ///< By half hour, under the present rosters.
};

}  // namespace

Sizing size_roster(Conditions& conditions, const Schedule& schedule, const LaterSchedule& later, std::size_t days,
                   WaitTarget target, Reporter& reporter) {
    const std::size_t passengers =
        Manifest{schedule, Conditions{.model = Model::walk, .procedures = conditions.procedures}, 0}.ticket_count();
    days = std::max(days, std::min(least_sizing_days, most_sized_passengers / (passengers + 1)));
    RosterSearch search{conditions, schedule, later, std::min(days, most_sizing_days + 1), target};
    conditions.checkpoints = search.run(reporter);
    Sizing sizing{target, days, 0, search.check(days, days)};
    for (const Checkpoint& checkpoint : conditions.checkpoints->list) {
        for (const journey::Roster::Change& change : checkpoint.roster.changes) {
            sizing.server_hours += change.servers * half_hour / 3600;
        }
    }
    return sizing;
}

}  // namespace scenario::airport
