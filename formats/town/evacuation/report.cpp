#include "formats/town/evacuation/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace scenario {
namespace {

double to_hundredths(double value) {
    return std::round(value * 100) / 100;
}

class SafeTimes {
public:
    void add(const Outcome& outcome) {
        ++m_people;
        if (outcome.fate == Fate::arrived) {
            m_times.push_back(outcome.time);
        }
    }

    [[nodiscard]] bool empty() const { return m_people == 0; }

    /// Adds its figures to `entry`. A share that is never safe has no time.
    [[nodiscard]] Json describe(Json entry) {
        std::ranges::sort(m_times);
        entry["people"] = m_people;
        entry["safe"] = m_times.size();
        for (const auto& [key, percent] : {std::pair{"t50", 50U}, {"t90", 90U}, {"t100", 100U}}) {
            const std::size_t needed = (m_people * percent + 99) / 100;
            entry[key] = needed > 0 && needed <= m_times.size() ? Json(to_hundredths(m_times[needed - 1])) : Json();
        }
        return entry;
    }

private:
    std::size_t m_people{};
    std::vector<double> m_times;
};

struct AgeGroup {
    int oldest;
    const char* name;
};

constexpr std::array<AgeGroup, 6> age_groups{{{14, "0-14"},
                                              {29, "15-29"},
                                              {49, "30-49"},
                                              {64, "50-64"},
                                              {Civilian::unknown_age - 1, "65+"},
                                              {Civilian::unknown_age, "unknown"}}};

Json cut_off_places(const Town& town, const Scenario& scenario, const RunResult& result) {
    const TownIndex index{town};
    std::map<std::pair<PlaceId, bool>, std::vector<Point>> places;
    for (std::size_t i = 0; i < scenario.civilians.size(); ++i) {
        if (const Civilian& civilian = scenario.civilians[i]; result.outcomes[i].fate == Fate::unreachable) {
            places[{civilian.place, civilian.indoors}].push_back(position_of(civilian, town, index));
        }
    }
    Json entries = Json::array();
    for (const auto& [place, people] : places) {
        const auto* outdoors = index.road(place.first) ? "road" : "node";
        entries.push_back({{"place", place.second ? "building" : outdoors},
                           {"place_id", place.first},
                           {"people", people.size()},
                           {"x", to_hundredths(people.front().x)},
                           {"y", to_hundredths(people.front().y)}});
    }
    return entries;
}

}  // namespace

Json evacuation_report(const evacuation::Evacuees& evacuees, const evacuation::Evacuees::Result& ending) {
    const Scenario& scenario = evacuees.setting().scenario;
    const RunResult& result = ending.run;
    SafeTimes everybody;
    std::array<SafeTimes, age_groups.size()> by_age;
    std::vector<SafeTimes> by_refuge(evacuees.shelters().size());
    for (std::size_t i = 0; i < scenario.civilians.size(); ++i) {
        everybody.add(result.outcomes[i]);
        const auto* group = std::ranges::lower_bound(age_groups, int{scenario.civilians[i].age}, {}, &AgeGroup::oldest);
        by_age.at(group - age_groups.begin()).add(result.outcomes[i]);
        if (ending.shelters[i] != evacuation::none) {
            by_refuge[ending.shelters[i]].add(result.outcomes[i]);
        }
    }

    Json report = everybody.describe(Json::object());
    report["safe_at_start"] = std::ranges::count(ending.trips, true, &Trip::at_goal_already);
    report["cut_off"] = result.count(Fate::unreachable);
    report["no_room"] = result.count(Fate::no_room);
    report["turned_away"] = ending.turned_away;
    report["cannot_walk"] = result.count(Fate::cannot_walk);
    report["by_age"] = Json::array();
    for (std::size_t group = 0; group < by_age.size(); ++group) {
        if (!by_age.at(group).empty()) {
            report["by_age"].push_back(by_age.at(group).describe({{"ages", age_groups.at(group).name}}));
        }
    }
    for (std::size_t shelter = 0; shelter < by_refuge.size(); ++shelter) {
        const evacuation::Shelter& site = evacuees.shelters()[shelter];
        Json entry{{"refuge", site.id}};
        if (!site.name.empty()) {
            entry["name"] = site.name;
        }
        if (site.capacity) {
            entry["capacity"] = *site.capacity;
        }
        report["by_refuge"].push_back(by_refuge[shelter].describe(entry));
    }
    report["cut_off_places"] = cut_off_places(evacuees.setting().town, scenario, result);
    return report;
}

}  // namespace scenario
