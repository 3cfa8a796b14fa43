#include "libscenario/pedestrian/journey/link_traffic.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scenario::journey {
namespace {

/// A flight that starts further off than this, or than half the length of the last, is reached over the floor.
constexpr double landing_metres = 4;
/// Someone who cannot step off for so long squeezes past those in the way, as do all who face an oncoming queue.
constexpr Seconds squeeze_seconds = 10;
constexpr double squeeze_speed = 0.5;
constexpr double longest_squeeze = 30;

}  // namespace

LinkTraffic::LinkTraffic(const Wayfinder& ways, const Forces& forces, std::uint64_t seed)
    : m_ways{ways},
      m_spots{seed, "link ends"},
      m_lanes(ways.graph().end_count()),
      m_turns(ways.rules().size()),
      m_throughput(ways.rules().size()) {
    for (std::size_t link = 0; link < ways.rules().size(); ++link) {
        m_turnstiles.emplace_back(ways.rules()[link].flow(), ways.field().layout().links[link].width, forces.time_step);
    }
}

void LinkTraffic::line_up(LinkEnd end, AgentId person, double free_speed) {
    m_lanes[end].from_floor.push_back({person, free_speed});
}

void LinkTraffic::withdraw(AgentId person) {
    const auto is_them = [&](const auto& someone) { return someone.person == person; };
    for (Lane& lane : m_lanes) {
        std::erase_if(lane.from_floor, is_them);
        std::erase_if(lane.from_landing, is_them);
        std::erase_if(lane.riders, is_them);
        std::erase(lane.leaving, person);
    }
}

bool LinkTraffic::step(Seconds now, Floors& floors) {
    bool moved = false;
    for (LinkEnd lane = 0; lane < m_lanes.size(); ++lane) {
        arrive(lane, now, floors);
        moved = alight(lane, now, floors) || moved;
    }
    for (std::size_t link = 0; link < m_turnstiles.size(); ++link) {
        while (m_turnstiles[link].is_open(now) && admit(link, now, floors)) {
            moved = true;
        }
    }
    return moved;
}

void LinkTraffic::arrive(LinkEnd lane, Seconds now, const Floors& floors) {
    Lane& own = m_lanes[lane];
    for (auto rider = own.riders.begin(); rider != own.riders.end() && rider->due <= now; ++rider) {
        if (std::exchange(rider->has_arrived, true)) {
            continue;
        }
        const auto next = floors.next_link(rider->person, field::other_end(lane));
        if (next && next->metres <= std::min(landing_metres, m_ways.field().layout().links[lane / 2].length / 2)) {
            m_lanes[next->end].from_landing.push_back({rider->person, rider->speed, lane, next->metres});
        } else {
            own.last_left = own.leaving.empty() ? now : own.last_left;
            own.leaving.push_back(rider->person);
        }
    }
}

bool LinkTraffic::alight(LinkEnd lane, Seconds now, Floors& floors) {
    Lane& own = m_lanes[lane];
    const LinkEnd far = field::other_end(lane);
    const std::size_t before = own.leaving.size();
    for (; !own.leaving.empty(); own.leaving.pop_front()) {
        const AgentId person = own.leaving.front();
        const bool is_faced = !m_lanes[far].from_floor.empty();
        const Seconds squeezed = now - own.last_left - (is_faced ? 0 : squeeze_seconds);
        const Point spot = std::ranges::find(own.riders, person, &Rider::person)->to;
        if (!floors.set_down(person, far, spot, std::clamp(squeezed * squeeze_speed, 0.0, longest_squeeze))) {
            break;
        }
        leave(lane, person, now);
        own.last_left = now;
    }
    return own.leaving.size() < before;
}

Point LinkTraffic::leave(LinkEnd lane, AgentId person, Seconds now) {
    std::vector<Rider>& riders = m_lanes[lane].riders;
    const auto rider = std::ranges::find(riders, person, &Rider::person);
    const Point at = rider->to;
    riders.erase(rider);
    m_throughput[lane / 2].last = now;
    return at;
}

/// One place is always kept for the other direction, and half of them while someone waits for it. So two crowds that
/// meet cannot lock each other in.
bool LinkTraffic::has_space(LinkEnd lane) const {
    const LinkRules& rules = m_ways.rules()[lane / 2];
    const Lane& other = m_lanes[field::other_end(lane)];
    const std::size_t own = m_lanes[lane].riders.size();
    const std::size_t share = !other.from_floor.empty() || !other.from_landing.empty() ? rules.storage() / 2
                              : rules.admits(field::other_end(lane))                   ? rules.storage() - 1
                                                                                       : rules.storage();
    return own < share && own + other.riders.size() < rules.storage();
}

bool LinkTraffic::admit(std::size_t link, Seconds now, Floors& floors) {
    for (std::size_t turn = m_turns[link]; turn < m_turns[link] + 4; ++turn) {
        const LinkEnd lane = 2 * link + turn % 2;
        const bool is_on_floor = turn % 4 < 2;
        std::deque<Waiter>& queue = is_on_floor ? m_lanes[lane].from_floor : m_lanes[lane].from_landing;
        if (!queue.empty() && has_space(lane)) {
            const Waiter waiter = queue.front();
            queue.pop_front();
            board(lane, waiter, is_on_floor ? floors.lift(waiter.person) : leave(waiter.lane, waiter.person, now), now,
                  floors);
            m_turns[link] = (turn + 1) % 4;
            return true;
        }
    }
    return false;
}

void LinkTraffic::board(LinkEnd lane, const Waiter& waiter, Point from, Seconds now, Floors& floors) {
    const Field& building = m_ways.field();
    const std::size_t link = lane / 2;
    const LinkEnd far = field::other_end(lane);
    std::vector<Rider>& riders = m_lanes[lane].riders;
    const std::size_t others = riders.size() + m_lanes[far].riders.size();
    const Seconds due = now + waiter.metres / waiter.speed + m_ways.rules()[link].seconds(lane, waiter.speed, others);
    Random random = m_spots.fork(waiter.person).fork(far);
    const Point to = building.level(m_ways.graph().level(far)).random_point(building.goal_of(far), random);
    riders.insert(std::ranges::upper_bound(riders, due, {}, &Rider::due),
                  {waiter.person, waiter.speed, from, to, now, due});
    m_turnstiles[link].pass(now);
    ++m_throughput[link].people;
    m_throughput[link].max_held = std::max(m_throughput[link].max_held, others + 1);
    floors.ride(waiter.person, lane, waiter.metres + building.layout().links[link].length);
}

bool LinkTraffic::anybody_moves(Seconds now) const {
    return std::ranges::any_of(m_lanes,
                               [&](const Lane& lane) { return !lane.riders.empty() && lane.riders.back().due > now; });
}

std::size_t LinkTraffic::riders() const {
    std::size_t count = 0;
    for (const Lane& lane : m_lanes) {
        count += lane.riders.size();
    }
    return count;
}

/// They are shown on a straight line, and those who wait stand one behind another.
AgentState LinkTraffic::state(LinkEnd lane, std::size_t place, Seconds now) const {
    const Rider& rider = m_lanes[lane].riders[place];
    const Seconds duration = rider.due - rider.boarded;
    const double tail = 1 - static_cast<double>(place) / static_cast<double>(m_ways.rules()[lane / 2].storage());
    const double share = std::min((now - rider.boarded) / duration, tail);
    const LevelIndex from = m_ways.graph().level(lane);
    const LevelIndex to = m_ways.graph().level(field::other_end(lane));
    const auto levels = levels_of(m_ways.field().layout());
    return {.id = rider.person,
            .position = rider.from + (rider.to - rider.from) * share,
            .velocity = share < tail ? (rider.to - rider.from) / duration : Point{},
            .free_speed = static_cast<float>(rider.speed),
            .height = std::lerp(levels[from].elevation, levels[to].elevation, share),
            .level = share < 0.5 ? from : to,
            .on_link = true};
}

void LinkTraffic::add_riders(Seconds now, std::vector<AgentState>& agents) const {
    for (LinkEnd lane = 0; lane < m_lanes.size(); ++lane) {
        for (std::size_t place = 0; place < m_lanes[lane].riders.size(); ++place) {
            agents.push_back(state(lane, place, now));
        }
    }
}

std::optional<AgentState> LinkTraffic::find(Seconds now, AgentId person, LinkEnd end) const {
    const std::vector<Rider>& riders = m_lanes[end].riders;
    const auto rider = std::ranges::find(riders, person, &Rider::person);
    return rider != riders.end() ? std::optional{state(end, static_cast<std::size_t>(rider - riders.begin()), now)}
                                 : std::nullopt;
}

}  // namespace scenario::journey
