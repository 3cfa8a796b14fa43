#include "formats/town/quake/picture.hpp"

#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/town/rescue/town_picture.hpp"

namespace scenario::quake {
namespace {

/// From unharmed to lost. Each is darker than the last, so the map reads in grey too.
constexpr std::array<const char*, 6> harm_colours{"#f4f3ef", "#fdf0b5", "#fdc672", "#f78740", "#d7341f", "#7f0000"};
constexpr const char* narrowed_colour = "#8db8e0";
constexpr const char* blocked_colour = "#10357e";

void draw_people(TownPicture& picture, const Town& town, const Occupants& occupants, const Damage& damage) {
    std::vector<Point> dead;
    std::vector<Point> trapped;
    Random random{1, "picture"};
    for (const auto& person : damage.people) {
        if (person.injury == Injury::dead || person.trapped) {
            const Town::Building& building = town.buildings[occupants.building_of(person.index)];
            (person.injury == Injury::dead ? dead : trapped)
                .push_back(random_point_in(building.outline, building.position, random));
        }
    }
    const double diameter = std::clamp(70 / std::sqrt(1 + static_cast<double>(dead.size() + trapped.size())), 0.5, 6.0);
    picture.key_heading("People");
    picture.dots({"halo", "#fff"}, dead, 1.5 * diameter);
    picture.dots({"trapped", "#19d3c5", "trapped alive"}, trapped, diameter);
    picture.dots({"dead", "#000", "dead"}, dead, diameter);
}

void draw_states(TownPicture& picture, const Town& town, const Damage& damage) {
    std::vector<std::size_t> states(town.buildings.size());
    for (const auto& building : damage.buildings) {
        states[building.index] = static_cast<std::size_t>(building.state);
    }
    picture.key_heading("Damage");
    for (std::size_t state = 0; state < harm_colours.size(); ++state) {
        if (const auto count = std::ranges::count(states, state); count > 0) {
            const std::string name{building_state_names.at(state)};
            picture.buildings({name, harm_colours.at(state), fmt::format("{} ({})", name, count)},
                              [&](std::size_t i) { return states[i] == state; });
        }
    }
    if (town.roads.empty()) {
        return;
    }
    std::vector<int> roads(town.roads.size());
    for (const auto& road : damage.roads) {
        roads[road.index] = road.blocked ? 2 : 1;
    }
    picture.key_heading("Roads");
    picture.roads(
        {"narrowed", narrowed_colour, fmt::format("narrowed ({})", std::ranges::count(roads, 1))},
        [&](std::size_t i) { return roads[i] == 1; }, 0.3);
    picture.roads(
        {"blocked", blocked_colour, fmt::format("blocked to walkers ({})", std::ranges::count(roads, 2))},
        [&](std::size_t i) { return roads[i] == 2; }, 1);
}

}  // namespace

DamagePicture::DamagePicture(const Town& town, const Occupants& occupants)
    : m_town{town}, m_occupants{occupants}, m_destroyed(town.buildings.size()), m_blocked(town.roads.size()) {}

void DamagePicture::add(const Damage& damage) {
    ++m_replications;
    for (const auto& building : damage.buildings) {
        m_destroyed[building.index] += is_destroyed(building.state) ? 1 : 0;
    }
    for (const auto& road : damage.roads) {
        m_blocked[road.index] += road.blocked ? 1 : 0;
    }
    if (damage.replication == 1) {
        m_first = damage;
    }
}

void DamagePicture::write(std::ostream& out, const Caption& caption) const {
    TownPicture picture{m_town, caption.title, caption.subtitle};
    picture.districts(TownPicture::Tints::quiet);
    const auto within = [&](const std::vector<std::atomic<std::uint32_t>>& counts, int from, int to) {
        return [&counts, from, to, replications = m_replications.load()](std::size_t i) {
            const double percent = 100.0 * counts[i] / replications;
            return percent >= from && (percent < to || to == 100);
        };
    };
    if (m_replications == 1) {
        draw_states(picture, m_town, m_first);
        draw_people(picture, m_town, m_occupants, m_first);
    } else {
        constexpr std::array steps{0, 2, 10, 25, 50, 75, 100};
        picture.key_heading("Chance of being destroyed");
        for (std::size_t i = 0; i < harm_colours.size(); ++i) {
            picture.buildings({"chance", harm_colours.at(i), fmt::format("{}–{}%", steps.at(i), steps.at(i + 1))},
                              within(m_destroyed, steps.at(i), steps.at(i + 1)));
        }
    }
    if (m_replications > 1 && !m_town.roads.empty()) {
        picture.key_heading("Chance of being blocked");
        picture.roads({"sometimes", narrowed_colour, "5–25%"}, within(m_blocked, 5, 25), 1);
        picture.roads({"often", blocked_colour, "25–100%"}, within(m_blocked, 25, 100), 1);
    }
    for (const std::string& text : caption.notes) {
        picture.note(text);
    }
    picture.write(out);
}

}  // namespace scenario::quake
