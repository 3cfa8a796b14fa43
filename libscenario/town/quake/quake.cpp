#include <scenario/quake.hpp>
#include <scenario/random.hpp>

#include <utility>

#include "libscenario/town/population/thinning.hpp"
#include "libscenario/town/quake/debris.hpp"

namespace scenario::quake {

Occupants::Occupants(const Town& town, const Scenario& scenario) {
    const TownIndex index{town};
    const Thinning thinning{scenario};
    std::vector<std::uint32_t> counts(town.buildings.size());
    all.reserve(thinning.people());
    for (std::uint32_t person = 0; person < thinning.people(); ++person) {
        if (const Civilian& civilian = scenario.civilians[thinning.civilian_of(person)]; civilian.indoors) {
            const auto building = static_cast<std::uint32_t>(index.building(civilian.place).value());
            all.push_back({person, building, counts[building]++});
        }
    }
}

Quake::Quake(const Town& town, std::vector<const Fragility*> types, const std::vector<double>& accelerations,
             DebrisReach reach, std::uint64_t seed)
    : m_town{town}, m_types{std::move(types)}, m_debris{std::make_shared<Debris>(town, reach)}, m_seed{seed} {
    m_chances.reserve(m_types.size());
    for (std::size_t i = 0; i < m_types.size(); ++i) {
        const bool is_as_before = i > 0 && m_types[i] == m_types[i - 1] && accelerations[i] == accelerations[i - 1];
        m_chances.push_back(is_as_before ? m_chances.back() : m_types[i]->chances(accelerations[i]));
    }
}

Damage Quake::strike(std::uint32_t replication, const Occupants& occupants) const {
    struct Shaken {
        Random random;
        const Fragility::State* state;  ///< Null if it is unharmed.
    };
    const Random draws = Random{m_seed, "damage"}.fork(replication);
    Damage damage{.replication = replication, .is_simulated = true};
    std::vector<Shaken> buildings;
    buildings.reserve(m_types.size());
    std::vector<float> throws(m_types.size());
    for (std::uint32_t i = 0; i < m_types.size(); ++i) {
        Random random = draws.fork(m_town.buildings[i].id);
        const double draw = random.uniform();
        const double throw_per_floor = random.uniform(m_debris->reach().least, m_debris->reach().most);
        std::size_t state = m_chances[i].size() - 1;
        while (draw >= m_chances[i].at(state)) {
            --state;
        }
        buildings.push_back({random, state > 0 ? &m_types[i]->states.at(state) : nullptr});
        if (state > 0) {
            damage.buildings.push_back({i, static_cast<BuildingState>(state)});
        }
        if (is_destroyed(static_cast<BuildingState>(state))) {
            throws[i] = static_cast<float>(Debris::throw_of(m_town.buildings[i], throw_per_floor));
        }
    }
    damage.roads = m_debris->harmed_roads(throws);
    for (const auto& occupant : occupants.all) {
        const Shaken& building = buildings[occupant.building];
        if (building.state == nullptr) {
            continue;
        }
        Random random = building.random.fork(occupant.rank);
        std::size_t injury = building.state->injuries.size();
        for (double draw = random.uniform(); injury > 0; --injury) {
            draw -= building.state->injuries.at(injury - 1);
            if (draw < 0) {
                break;
            }
        }
        const bool is_trapped = random.uniform() < building.state->trapped;
        if (injury > 0 || is_trapped) {
            damage.people.push_back({occupant.person, static_cast<Injury>(injury), is_trapped});
        }
    }
    return damage;
}

std::vector<std::string> metric_names() {
    return {"collapsed",
            "dead",
            "injured",
            "trapped",
            "roads_blocked",
            "roads_narrowed",
            "destroyed",
            "buildings_slight",
            "buildings_moderate",
            "buildings_extensive",
            "buildings_complete",
            "injured_slight",
            "injured_serious",
            "injured_critical"};
}

std::vector<std::optional<double>> metrics_of(const Damage& damage) {
    std::array<double, building_state_names.size()> states{};
    for (const auto& building : damage.buildings) {
        ++states.at(static_cast<std::size_t>(building.state));
    }
    std::array<double, injury_names.size()> injuries{};
    double trapped = 0;
    for (const auto& person : damage.people) {
        ++injuries.at(static_cast<std::size_t>(person.injury));
        trapped += person.trapped ? 1 : 0;
    }
    double blocked = 0;
    for (const auto& road : damage.roads) {
        blocked += road.blocked ? 1 : 0;
    }
    const auto [standing, slight, moderate, extensive, complete, collapsed] = states;
    const auto [unhurt, slightly_hurt, serious, critical, dead] = injuries;
    const double narrowed = static_cast<double>(damage.roads.size()) - blocked;
    return {collapsed,
            dead,
            slightly_hurt + serious + critical,
            trapped,
            blocked,
            narrowed,
            complete + collapsed,
            slight,
            moderate,
            extensive,
            complete,
            slightly_hurt,
            serious,
            critical};
}

}  // namespace scenario::quake
