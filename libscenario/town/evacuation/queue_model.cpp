#include "libscenario/town/evacuation/queue_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace scenario::evacuation {

class QueueModel::Run {
public:
    Run(const QueueModel& model, std::span<const Shelter> shelters, const Observer& observer)
        : m_model{model},
          m_observer{observer},
          m_guide{model.m_setting, model.m_conditions, shelters, static_cast<bool>(observer.see)},
          m_widths{model.m_conditions.widths},
          m_traffic{m_guide, model.m_passages.of(model.m_conditions, shelters), model.m_slow_pace} {
        m_result.people.resize(model.m_first_of_party.size());
        for (const Shelter& shelter : shelters) {
            m_result.shelters.push_back({.full_at = shelter.capacity == 0U ? std::optional{0.0} : std::nullopt,
                                         .destroyed = !model.m_conditions.is_usable(shelter)});
        }
        find_first_steps(shelters);
    }

    QueueResult finish() {
        constexpr double never = 1e15;
        const std::function<void(Party)> at_door = [this](const Party& party) { reach_door(party); };
        const std::vector<Party>& parties = m_model.m_parties;
        double next_look = m_observer.see ? 0 : never;
        std::size_t looks = 0;
        const auto walks = [&](const Party& party) { return m_first_steps[party.first_person] != none; };
        const auto last = std::find_if(parties.rbegin(), parties.rend(), walks).base();
        for (auto next = parties.begin(); next != last || !m_traffic.empty();) {
            m_traffic.skip_idle(std::min(next_look, next != last ? next->time : never));
            if (m_traffic.now() >= next_look) {
                look(next_look);
                next_look = static_cast<double>(++looks) * m_observer.interval;
                continue;
            }
            for (; next != last && next->time < m_traffic.now() + 1; ++next) {
                if (Party party = *next; walks(party)) {
                    party.next = m_first_steps[party.first_person];
                    m_traffic.add(party);
                }
            }
            m_traffic.run_tick(at_door);
        }
        if (m_observer.see) {
            look(next_look);
        }
        for (Index person = 0; person < m_result.people.size(); ++person) {
            m_result.people[person] = m_result.people[m_model.m_first_of_party[person]];
        }
        m_result.roads.reserve(m_widths.size());
        for (std::size_t road = 0; road < m_widths.size(); ++road) {
            m_result.roads.push_back(m_traffic.use(road));
        }
        m_result.moves = m_traffic.moves();
        return std::move(m_result);
    }

private:
    /// It also settles the ending of all who will not walk.
    void find_first_steps(std::span<const Shelter> shelters) {
        const Setting& setting = m_model.m_setting;
        const std::vector<Index> inside = shelters_at_start(setting, m_model.m_conditions, shelters);
        std::vector<std::uint8_t> sizes(inside.size());
        for (const Index first : m_model.m_first_of_party) {
            ++sizes[first];
        }
        std::vector<std::optional<Index>> of_buildings(setting.town.buildings.size());
        m_first_steps.assign(inside.size(), none);
        for (Index person = 0; person < inside.size(); ++person) {
            if (sizes[person] == 0) {
                continue;
            }
            const Party party{.first_person = person, .people = sizes[person]};
            if (!m_model.m_conditions.can_walk[person]) {
                end(party, Ending::cannot_walk);
                continue;
            }
            if (inside[person] != none && admit(party, inside[person])) {
                continue;
            }
            const auto [kind, place] = setting.places[person];
            std::optional<Index> own;
            std::optional<Index>& first = kind == Setting::Place::Kind::building ? of_buildings[place] : own;
            if (Spot spot; !first) {
                first = m_guide.to_nearest(m_model.spots_of(person, spot));
            }
            m_first_steps[person] = *first;
            if (*first == none) {
                end(party, inside[person] == none ? Ending::cut_off : Ending::no_room, inside[person]);
            }
        }
    }

    void end(const Party& party, Ending ending, Index shelter = none) {
        Arrival& arrival = m_result.people[party.first_person];
        arrival = {party.time, shelter, ending, arrival.turned_away || ending == Ending::no_room};
        m_ended.at(static_cast<std::size_t>(ending)) += party.people;
    }

    bool admit(const Party& party, Index shelter) {
        if (!m_guide.admit(shelter, party.people)) {
            return false;
        }
        end(party, Ending::safe, shelter);
        m_result.shelters[shelter].people += party.people;
        if (m_guide.is_full(shelter)) {
            m_result.shelters[shelter].full_at = party.time;
        }
        return true;
    }

    void reach_door(Party party) {
        const Index door = party.next & ~Guide::door_mark;
        if (!admit(party, m_guide.shelter_of(door))) {
            m_result.shelters[m_guide.shelter_of(door)].turned_away += party.people;
            m_result.people[party.first_person].turned_away = true;
            party.next = m_guide.to_room(door, party.people);
            if (party.next != none) {
                m_traffic.add(party);
                return;
            }
            end(party, Ending::no_room, m_guide.shelter_of(door));
        }
        m_traffic.leave(party);
    }

    /// The model knows only when a party comes to the end of its road. Here they stand in line behind that end.
    void look(double time) {
        std::vector<Party> parties = m_traffic.parties();
        std::ranges::sort(parties, {},
                          [](const Party& party) { return std::tuple{party.lane, party.time, party.first_person}; });
        std::vector<Snapshot::Walker> of_parties(m_result.people.size(), {none});
        double ahead = 0;
        for (std::size_t i = 0; i < parties.size(); ++i) {
            const Party& party = parties[i];
            ahead = i > 0 && parties[i - 1].lane == party.lane ? ahead + parties[i - 1].walkers : 0;
            const auto [from, to] = m_guide.line(party.step);
            const double length = distance(from, to);
            const double width = m_widths[party.lane / 2];
            const double free = (party.time - time) / party.pace;
            const double back = std::min(length, std::max(free, ahead / (jam_density * width)));
            const Point along = length > 0 ? (to - from) / length : Point{};
            const double aside = (Random{party.first_person, "side"}.uniform() - 0.5) * (width - 0.4);
            of_parties[party.first_person] = {party.first_person, to - along * back + Point{-along.y, along.x} * aside,
                                              back > free + 1};
        }
        Snapshot snapshot{.time = time, .ended = m_ended, .shelters = m_result.shelters};
        for (Index person = 0; person < of_parties.size(); ++person) {
            if (Snapshot::Walker walker = of_parties[m_model.m_first_of_party[person]]; walker.person != none) {
                if (std::exchange(walker.person, person) != person) {
                    Random random{person, "child"};
                    walker.position = walker.position + Point{random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3)};
                }
                snapshot.walkers.push_back(walker);
            }
        }
        snapshot.not_started =
            of_parties.size() - snapshot.walkers.size() - std::accumulate(m_ended.begin(), m_ended.end(), 0UL);
        for (std::size_t road = 0; road < m_widths.size(); ++road) {
            snapshot.densities.push_back(m_traffic.density(road));
        }
        m_observer.see(snapshot);
    }

    const QueueModel& m_model;
    const Observer& m_observer;
    Guide m_guide;
    const std::vector<double>& m_widths;
    Traffic m_traffic;
    std::vector<Index> m_first_steps;  ///< For the first person of each party that walks.
    std::array<std::size_t, 4> m_ended{};
    QueueResult m_result;
};

QueueModel::QueueModel(const Setting& setting, const Passages& passages, const damage::Damage& damage,
                       const EvacuationOptions& options, std::size_t replication)
    : m_setting{setting},
      m_passages{passages},
      m_conditions{setting, damage},
      m_seed{options.seed},
      m_replication{replication} {
    form_parties(draw_departures(setting, m_conditions, options, replication));
    std::ranges::sort(m_parties, [](const Party& a, const Party& b) {
        return a.time < b.time || (a.time == b.time && a.first_person < b.first_person);
    });
    if (!m_parties.empty()) {
        std::vector<float> paces(m_parties.size());
        std::ranges::transform(m_parties, paces.begin(), &Party::pace);
        const auto slow =
            paces.begin() + static_cast<std::ptrdiff_t>((1 - slow_share) * static_cast<double>(paces.size()));
        std::ranges::nth_element(paces, slow);
        m_slow_pace = std::max(*slow, static_cast<float>(1 / fastest_stream));
    }
}

/// An adult with many children, as in a school, leads several parties.
void QueueModel::form_parties(const std::vector<Departure>& departures) {
    std::vector<Index> party_of(departures.size(), none);
    m_first_of_party.resize(departures.size());
    const auto start_party = [&](Index person) {
        m_parties.push_back({departures[person].start, static_cast<float>(1 / departures[person].speed), person, 1, 1});
        return static_cast<Index>(m_parties.size() - 1);
    };
    m_parties.reserve(departures.size());
    for (Index person = 0; person < departures.size(); ++person) {
        m_first_of_party[person] = person;
        if (departures[person].leader == person && m_conditions.can_walk[person]) {
            party_of[person] = start_party(person);
        }
    }
    for (Index person = 0; person < departures.size(); ++person) {
        const Index leader = departures[person].leader;
        if (leader == person) {
            continue;
        }
        if (Party& party = m_parties[party_of[leader]]; party.people < Guide::largest_party) {
            ++party.people;
            party.walkers += departures[person].carried ? 0U : 1U;
            m_first_of_party[person] = party.first_person;
        } else {
            party_of[leader] = start_party(person);
        }
    }
}

std::span<const Spot> QueueModel::spots_of(Index person, Spot& own) const {
    if (const auto [kind, place] = m_setting.places[person]; kind == Setting::Place::Kind::building) {
        return m_setting.graph.entrances(place);
    }
    own = m_setting.outdoor_spot(person, draws_of(person, m_seed, m_replication).fork("place"));
    return {&own, 1};
}

QueueResult QueueModel::run(std::span<const Shelter> shelters, const Observer& observer) const {
    return Run{*this, shelters, observer}.finish();
}

}  // namespace scenario::evacuation
