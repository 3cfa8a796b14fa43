#include <scenario/evacuation/queue_model.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "libscenario/base/core/parallel.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"

namespace scenario::evacuation {
namespace {

/// For each site: the moves that simulations may make, and the junctions that the screening may visit.
constexpr double simulation_budget = 1e8;
constexpr double screening_budget = 1e7;
constexpr std::size_t fewest_simulated = 8;
constexpr std::size_t fewest_sampled = 100;
/// The screening counts somebody who is never safe as one who takes a day.
constexpr double unsafe_seconds = 86'400;

/// Summed over replications. Less is better.
struct SiteScore {
    std::size_t unsafe{};
    double seconds{};

    void add(const Result& result) {
        for (const Arrival& arrival : result.people) {
            unsafe += arrival.outcome == Outcome::safe ? 0 : 1;
            seconds += arrival.outcome == Outcome::safe ? arrival.time : 0;
        }
    }
    friend auto operator<=>(const SiteScore&, const SiteScore&) = default;
};

/// Estimates the seconds that a shelter at each junction would save. A random sample of the parties each look round
/// as far as they could have walked, unhindered, in the time that they took.
class Screening {
public:
    Screening(const Evacuees& evacuees, const Result& result, double budget)
        : m_graph{evacuees.setting().graph},
          m_widths{evacuees.aftermath().widths},
          m_metres(m_graph.junction_count(), unreached),
          m_saved(m_graph.junction_count()) {
        std::vector<Party> parties = evacuees.parties();
        Random{parties.size(), "screening"}.shuffle(parties);
        double visits = 0;
        for (; m_sampled < parties.size() && (visits < budget || m_sampled < fewest_sampled); ++m_sampled) {
            const Party& party = parties[m_sampled];
            const Arrival& arrival = result.people[party.first_person];
            Spot own;
            visits += look_round(evacuees.spots_of(party.first_person, own), party,
                                 arrival.outcome == Outcome::safe ? arrival.time - party.time : unsafe_seconds);
        }
        m_scale = static_cast<double>(parties.size()) / static_cast<double>(std::max<std::size_t>(m_sampled, 1));
    }

    [[nodiscard]] double saved_at(std::span<const Spot> doors) const {
        double best = 0;
        for (const Spot& door : doors) {
            for_junctions_near(door, [&](Index junction) { best = std::max(best, m_saved[junction]); });
        }
        return best * m_scale;
    }

private:
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    template <typename Visit>
    void for_junctions_near(const Spot& spot, const Visit& visit) const {
        if (spot.junction != none) {
            visit(spot.junction);
        } else if (m_widths[spot.road] > 0) {
            std::ranges::for_each(m_graph.junctions_of(spot.road), visit);
        }
    }

    double look_round(std::span<const Spot> spots, const Party& party, double seconds) {
        std::vector<std::pair<double, Index>> frontier;
        std::vector<Index> reached;
        const auto offer = [&](Point from, double before, Index junction) {
            const double metres = before + distance(from, m_graph.position(junction));
            if (metres < m_metres[junction] && metres * party.pace < seconds) {
                m_metres[junction] = metres;
                frontier.emplace_back(metres, junction);
                std::ranges::push_heap(frontier, std::greater{});
            }
        };
        for (const Spot& spot : spots) {
            for_junctions_near(spot, [&](Index junction) { offer(spot.position, 0, junction); });
        }
        while (!frontier.empty()) {
            std::ranges::pop_heap(frontier, std::greater{});
            const auto [metres, junction] = frontier.back();
            frontier.pop_back();
            if (metres > m_metres[junction]) {
                continue;
            }
            reached.push_back(junction);
            m_saved[junction] += (seconds - metres * party.pace) * party.people;
            for (const Index road : m_graph.roads_at(junction)) {
                for_junctions_near({.road = road}, [&, at = m_graph.position(junction), before = metres](Index other) {
                    offer(at, before, other);
                });
            }
        }
        for (const Index junction : reached) {
            m_metres[junction] = unreached;
        }
        return static_cast<double>(reached.size());
    }

    const StreetGraph& m_graph;
    const std::vector<double>& m_widths;
    std::vector<double> m_metres;
    std::vector<double> m_saved;
    std::size_t m_sampled{};
    double m_scale{};
};

/// Cuts `candidates` down to the `count` that promise most, in their old order.
void keep_most_promising(std::vector<Index>& candidates, std::size_t count, const std::vector<Shelter>& shelters,
                         const SiteSearch& search, std::size_t town_buildings) {
    std::vector<double> saved(town_buildings);
    for (std::size_t replication = 0; replication < search.replications; ++replication) {
        const QueueModel model = search.model(replication);
        const Screening screening{model.evacuees(), model.run(shelters),
                                  screening_budget / static_cast<double>(search.replications)};
        for (const Index building : candidates) {
            const bool stands = !quake::is_destroyed(model.evacuees().aftermath().buildings[building]);
            saved[building] += stands ? screening.saved_at(model.evacuees().setting().graph.entrances(building)) : 0;
        }
    }
    std::ranges::stable_sort(candidates, std::greater{}, [&](Index building) { return saved[building]; });
    candidates.resize(count);
    std::ranges::sort(candidates);
}

std::optional<Site> best_site(const std::vector<Shelter>& shelters, const SiteSearch& search,
                              const std::function<void(double)>& progress) {
    std::optional<QueueModel> model{search.model(0)};
    const Setting& setting = model->evacuees().setting();
    std::vector<bool> eligible(setting.town.buildings.size());
    for (std::size_t building = 0; building < eligible.size(); ++building) {
        eligible[building] = setting.town.details.use(building) != BuildingUse::none;
    }
    for (const Shelter& shelter : shelters) {
        if (shelter.kind == Shelter::Kind::building) {
            eligible[shelter.place] = false;
        }
    }
    std::vector<Index> candidates;
    for (Index building = 0; building < eligible.size(); ++building) {
        if (eligible[building] && !model->evacuees().aftermath().burning[building] &&
            !setting.graph.entrances(building).empty()) {
            candidates.push_back(building);
        }
    }
    Site site{.candidates = candidates.size()};
    const auto work =
        static_cast<double>(search.replications *
                            (model->run(shelters).moves + 4 * (setting.places.size() + setting.town.roads.size()) + 1));
    if (const auto affordable = std::max(fewest_simulated, static_cast<std::size_t>(simulation_budget / work));
        affordable < candidates.size()) {
        keep_most_promising(candidates, affordable, shelters, search, eligible.size());
    }
    site.simulated = candidates.size();

    const auto shelter_in = [&](Index building) {
        Shelter shelter = building_shelter(setting.town, building);
        shelter.capacity = search.capacity;
        return shelter;
    };
    // The first score is that of no new shelter.
    std::vector<SiteScore> scores(candidates.size() + 1);
    for (std::size_t replication = 0; replication < search.replications; ++replication) {
        if (replication > 0) {
            model.emplace(search.model(replication));
        }
        parallel_for(scores.size(), 1, [&](std::size_t trial, std::size_t) {
            std::vector<Shelter> tried = shelters;
            if (trial > 0) {
                tried.push_back(shelter_in(candidates[trial - 1]));
            }
            scores[trial].add(model->run(tried));
        });
        progress(static_cast<double>(replication + 1) / static_cast<double>(search.replications));
    }
    const auto best = static_cast<std::size_t>(std::ranges::min_element(scores) - scores.begin());
    if (best == 0) {
        return std::nullopt;
    }
    site.shelter = shelter_in(candidates[best - 1]);
    name_shelters({&site.shelter, 1}, setting.town);
    return site;
}

}  // namespace

std::vector<Site> suggest_sites(std::vector<Shelter> shelters, const SiteSearch& search, Reporter& reporter) {
    std::vector<Site> sites;
    const auto progress = [&](double done) {
        reporter.progress("trying sites",
                          (static_cast<double>(sites.size()) + done) / static_cast<double>(search.sites));
    };
    while (sites.size() < search.sites) {
        const std::optional<Site> site = best_site(shelters, search, progress);
        if (!site) {
            break;
        }
        shelters.push_back(sites.emplace_back(*site).shelter);
    }
    return sites;
}

}  // namespace scenario::evacuation
