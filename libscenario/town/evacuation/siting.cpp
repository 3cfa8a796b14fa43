#include <scenario/evacuation/queue_model.hpp>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "libscenario/base/core/parallel.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"
#include "libscenario/town/evacuation/routes.hpp"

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
    std::size_t caught{};
    std::size_t unsafe{};
    bool is_tower{};  ///< A building that is there already is better than a tower that saves no more.
    double seconds{};

    void add(const Result& result) {
        for (const Arrival& arrival : result.people) {
            caught += arrival.outcome == Outcome::caught ? 1 : 0;
            unsafe += arrival.outcome == Outcome::safe ? 0 : 1;
            seconds += arrival.outcome == Outcome::safe ? arrival.time : 0;
        }
    }
    friend auto operator<=>(const SiteScore&, const SiteScore&) = default;
};

/// Estimates the seconds that a shelter at each junction would save. A random sample of the parties each look round
/// as far as they could have walked, unhindered, in the time that they took. Those who were caught look only
/// where they would be ahead of the hazard, and no further than the shelter that they made for.
class Screening {
public:
    Screening(const Evacuees& evacuees, std::span<const Shelter> shelters, const Result& result, double budget)
        : m_graph{evacuees.setting().graph},
          m_hazard{evacuees.setting().hazard},
          m_widths{evacuees.aftermath().widths},
          m_metres(m_graph.junction_count(), unreached),
          m_saved(m_graph.junction_count()) {
        std::vector<Party> parties = evacuees.parties();
        Random{parties.size(), "screening"}.shuffle(parties);
        const Routes routes{evacuees.setting(), evacuees.aftermath(), shelters};
        double visits = 0;
        for (; m_sampled < parties.size() && (visits < budget || m_sampled < fewest_sampled); ++m_sampled) {
            const Party& party = parties[m_sampled];
            const Arrival& arrival = result.people[party.first_person];
            Spot own;
            const std::span<const Spot> spots = evacuees.spots_of(party.first_person, own);
            double reach = unreached;
            for (const Spot& spot :
                 arrival.outcome == Outcome::caught && !arrival.turned_away ? spots : spots.first(0)) {
                reach = std::min(reach, routes.from(spot).metres);
            }
            visits += look_round(spots, party,
                                 arrival.outcome == Outcome::safe ? arrival.time - party.time : unsafe_seconds, reach);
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

    double look_round(std::span<const Spot> spots, const Party& party, double seconds, double reach) {
        std::vector<std::pair<double, Index>> frontier;
        std::vector<Index> reached;
        const auto offer = [&](Point from, double before, Index junction) {
            const double metres = before + distance(from, m_graph.position(junction));
            if (metres < m_metres[junction] && metres * party.pace < seconds && metres < reach &&
                party.time + metres * party.pace < m_hazard.time_at(m_graph.position(junction))) {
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
    const Hazard& m_hazard;
    const std::vector<double>& m_widths;
    std::vector<double> m_metres;
    std::vector<double> m_saved;
    std::size_t m_sampled{};
    double m_scale{};
};

bool can_be_vertical(const Town& town, std::size_t building) {
    constexpr int fewest_floors = 3;
    const std::string_view structure = town.details.structure(building);
    // Hazus's types of concrete start with C, and those of steel with S. S3 is a light frame.
    const bool is_sturdy =
        structure.empty() ? town.buildings[building].material != Material::wood
                          : structure.starts_with('C') || (structure.starts_with('S') && !structure.starts_with("S3"));
    return is_sturdy && town.buildings[building].floors >= fewest_floors;
}

std::vector<Shelter> candidate_buildings(const Evacuees& evacuees, const std::vector<Shelter>& shelters) {
    const Setting& setting = evacuees.setting();
    std::vector<bool> is_taken = evacuees.aftermath().burning;
    for (const Shelter& shelter : shelters) {
        if (shelter.kind == Shelter::Kind::building && !is_in_path(shelter, setting.hazard)) {
            is_taken[shelter.place] = true;
        }
    }
    std::vector<Shelter> candidates;
    for (std::size_t building = 0; building < is_taken.size(); ++building) {
        Shelter site = building_shelter(setting.town, building);
        const double time = setting.hazard.exists() ? setting.hazard.mapped_time(site.position) : never;
        site.vertical = time < never;
        if (!is_taken[building] && setting.town.details.use(building) != BuildingUse::none &&
            !setting.graph.entrances(building).empty() &&
            (site.vertical ? can_be_vertical(setting.town, building) : time == never)) {
            candidates.push_back(std::move(site));
        }
    }
    return candidates;
}

/// One at each junction in the hazard's path that is more than the end of a road.
void add_towers(const Setting& setting, std::vector<Shelter>& candidates) {
    for (Index junction = 0; junction < setting.graph.junction_count(); ++junction) {
        const Point at = setting.graph.position(junction);
        const std::span<const Index> roads = setting.graph.roads_at(junction);
        if (roads.size() > 1 && setting.hazard.time_at(at) < never) {
            const Index widest = std::ranges::max(roads, {}, [&](Index road) { return setting.widths[road]; });
            const std::string_view street = setting.town.details.road_name(widest);
            candidates.push_back({.kind = Shelter::Kind::point,
                                  .id = setting.town.roads[widest].id,
                                  .place = widest,
                                  .position = at,
                                  .door = at,
                                  .name = street.empty() ? "Tower" : "Tower on " + std::string{street},
                                  .vertical = true});
        }
    }
}

/// The `count` candidates that promise most, in their old order.
std::vector<Shelter> most_promising(const std::vector<Shelter>& candidates, std::size_t count,
                                    const std::vector<Shelter>& shelters, const SiteSearch& search) {
    std::vector<double> saved(candidates.size());
    for (std::size_t replication = 0; replication < search.replications; ++replication) {
        const QueueModel model = search.model(replication);
        const Evacuees& evacuees = model.evacuees();
        const Screening screening{evacuees, shelters, model.run(shelters),
                                  screening_budget / static_cast<double>(search.replications)};
        for (std::size_t site = 0; site < candidates.size(); ++site) {
            if (!evacuees.aftermath().is_destroyed(candidates[site])) {
                saved[site] += screening.saved_at(evacuees.setting().doors(candidates[site]));
            }
        }
    }
    std::vector<std::size_t> order(candidates.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t site) { return saved[site]; });
    order.resize(count);
    std::ranges::sort(order);
    std::vector<Shelter> kept(count);
    std::ranges::transform(order, kept.begin(), [&](std::size_t site) { return candidates[site]; });
    return kept;
}

std::optional<Site> best_site(const std::vector<Shelter>& shelters, const SiteSearch& search,
                              const std::function<void(double)>& progress) {
    std::optional<QueueModel> model{search.model(0)};
    const Setting& setting = model->evacuees().setting();
    std::vector<Shelter> candidates = candidate_buildings(model->evacuees(), shelters);
    add_towers(setting, candidates);
    Site site{.candidates = candidates.size()};
    const auto work =
        static_cast<double>(search.replications *
                            (model->run(shelters).moves + 4 * (setting.places.size() + setting.town.roads.size()) + 1));
    if (const auto affordable = std::max(fewest_simulated, static_cast<std::size_t>(simulation_budget / work));
        affordable < candidates.size()) {
        candidates = most_promising(candidates, affordable, shelters, search);
    }
    site.simulated = candidates.size();

    // The first score is that of no new shelter.
    std::vector<SiteScore> scores(1);
    for (Shelter& candidate : candidates) {
        candidate.capacity = search.capacity;
        scores.push_back({.is_tower = candidate.kind == Shelter::Kind::point});
    }
    for (std::size_t replication = 0; replication < search.replications; ++replication) {
        if (replication > 0) {
            model.emplace(search.model(replication));
        }
        parallel_for(scores.size(), 1, [&](std::size_t trial, std::size_t) {
            std::vector<Shelter> tried = shelters;
            if (trial > 0) {
                tried.push_back(candidates[trial - 1]);
            }
            scores[trial].add(model->run(tried));
        });
        progress(static_cast<double>(replication + 1) / static_cast<double>(search.replications));
    }
    const auto best = static_cast<std::size_t>(std::ranges::min_element(scores) - scores.begin());
    if (best == 0) {
        return std::nullopt;
    }
    site.shelter = candidates[best - 1];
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
