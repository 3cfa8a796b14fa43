#include "tools/gisini-gen/fixture_options.hpp"

#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "libscenario/base/core/words.hpp"
#include "tools/common/cli/id_list.hpp"

namespace scenario::cli {
namespace {

struct CountOption {
    const char* name;
    FixturePlan::Count FixturePlan::* count;
    bool needs_building{};
};

constexpr std::array<CountOption, 10> count_options{{{"fire-brigades", &FixturePlan::fire_brigades},
                                                     {"police-forces", &FixturePlan::police_forces},
                                                     {"ambulance-teams", &FixturePlan::ambulance_teams},
                                                     {"fire-stations", &FixturePlan::fire_stations, true},
                                                     {"police-offices", &FixturePlan::police_offices, true},
                                                     {"ambulance-centers", &FixturePlan::ambulance_centers, true},
                                                     {"refuges", &FixturePlan::refuges, true},
                                                     {"fires", &FixturePlan::fires, true},
                                                     {"hydrants", &FixturePlan::hydrants},
                                                     {"gas-stations", &FixturePlan::gas_stations, true}}};

std::string spelt(FixturePlan::Count count) {
    return count.min == count.max ? std::to_string(count.min) : fmt::format("{}-{}", count.min, count.max);
}

/// Each refuge's number depends on the seed and its building alone.
void set_beds(std::span<Fixture> fixtures, Range beds, std::uint64_t seed) {
    for (Fixture& fixture : fixtures) {
        if (fixture.kind == Fixture::Kind::refuge) {
            std::erase_if(fixture.attributes, [](const auto& attribute) { return attribute[0] == "bedCapacity"; });
            const int number = Random{seed, "beds"}.fork(fixture.place).between(beds.min, beds.max);
            fixture.attributes.push_back({"bedCapacity", std::to_string(number)});
        }
    }
}

/// The refuges take the beds of those of `like` in turn. True if any got the usual number instead.
bool copy_beds(std::span<Fixture> fixtures, const std::optional<Scenario>& like) {
    std::vector<std::optional<int>> beds;
    for (const Fixture& fixture : like ? std::span{like->fixtures} : std::span<const Fixture>{}) {
        if (fixture.kind == Fixture::Kind::refuge) {
            beds.push_back(beds_of(fixture));
        }
    }
    beds.resize(std::max<std::size_t>(beds.size(), 1));
    bool is_assumed = false;
    std::size_t next = 0;
    for (Fixture& fixture : fixtures) {
        if (fixture.kind == Fixture::Kind::refuge) {
            const std::optional<int> number = beds[next++ % beds.size()];
            fixture.attributes.push_back({"bedCapacity", std::to_string(number.value_or(FixtureOptions::usual_beds))});
            is_assumed = is_assumed || !number;
        }
    }
    return is_assumed;
}

}  // namespace

FixtureOptions::FixtureOptions(Tool& tool) : m_tool{tool} {
    for (const CountOption& option : count_options) {
        const bool is_fires = option.count == &FixturePlan::fires;
        m_ranges.push_back(&tool.option(
            {option.name, "N",
             is_fires ? "how many, or MIN-MAX; none on a modern map unless given" : "how many, or MIN-MAX"},
            spelt(FixturePlan{}.*option.count), range(0, 1'000'000)));
    }
    m_refuge_ids = &tool.optional({"refuge-ids", "IDS|FILE", "make these buildings the refuges"}, text());
    m_beds = &tool.optional(
        {"beds", "N", fmt::format("in each refuge of scenario.xml, or MIN-MAX (default {})", usual_beds)},
        range(0, 1'000'000));
}

FixturePlan FixtureOptions::plan(const FixtureSetting& setting) const {
    FixturePlan counts = setting.like ? plan_like(*setting.like, setting.town) : FixturePlan{};
    if (!setting.like && setting.town.kind == MapKind::modern) {
        counts.fires = {};
    }
    for (std::size_t i = 0; i < count_options.size(); ++i) {
        const auto& [name, count, needs_building] = count_options.at(i);
        if (m_tool.given(name)) {
            counts.*count = {m_ranges[i]->min, m_ranges[i]->max};
        } else if (m_tool.given("base") || (count == &FixturePlan::refuges && *m_refuge_ids) ||
                   (needs_building && setting.town.buildings.empty() && !setting.like)) {
            counts.*count = {};
        }
    }
    return counts;
}

void FixtureOptions::add_named_refuges(std::vector<Fixture>& fixtures, const Town& town,
                                       const TableFiles& tables) const {
    const TownIndex index{town};
    std::map<PlaceId, Fixture::Kind> facilities;
    for (const Fixture& fixture : fixtures) {
        if (is_facility(fixture.kind)) {
            facilities[fixture.place] = fixture.kind;
        }
    }
    const auto refuges = read_id_list(**m_refuge_ids, tables, {"id"}, "building", m_tool.terminal());
    if (refuges.empty()) {
        throw Error{fmt::format("--refuge-ids {} names no building", in_quotes(**m_refuge_ids))};
    }
    std::set<PlaceId> named;
    for (const auto& [id, where] : refuges) {
        if (!index.building(id)) {
            throw Error{where, fmt::format("--refuge-ids needs buildings, but {} is {}", id, index.describe(id))};
        }
        const auto [facility, is_new] = facilities.try_emplace(id, Fixture::Kind::refuge);
        if (facility->second != Fixture::Kind::refuge) {
            throw Error{where,
                        fmt::format("building {} cannot be a refuge, since --base has a rescue centre there", id)};
        }
        if (is_new) {
            fixtures.push_back({Fixture::Kind::refuge, id});
        }
        named.insert(id);
    }
    for (Fixture& fixture : fixtures) {
        fixture.made_up = fixture.made_up && !named.contains(fixture.place);
    }
}

bool FixtureOptions::add_to(std::vector<Fixture>& fixtures, const FixtureSetting& setting,
                            const TableFiles& tables) const {
    const std::size_t kept = fixtures.size();
    if (*m_refuge_ids) {
        add_named_refuges(fixtures, setting.town, tables);
    }
    fixtures = place_fixtures(setting.town, plan(setting), setting.seed, std::move(fixtures));
    if (setting.like) {
        // An entry with no place, such as an aftershock, fits any map.
        std::ranges::copy_if(setting.like->fixtures, std::back_inserter(fixtures), [](const Fixture& entry) {
            return entry.kind == Fixture::Kind::other && entry.place < 0;
        });
    }
    const auto added = std::span{fixtures}.subspan(kept);
    if (*m_beds) {
        set_beds(std::ranges::count(added, Fixture::Kind::refuge, &Fixture::kind) > 0 ? added : fixtures, **m_beds,
                 setting.seed);
        return false;
    }
    return setting.has_beds && copy_beds(added, setting.like);
}

std::vector<std::string> FixtureOptions::words() const {
    std::vector<std::string> typed;
    for (std::size_t i = 0; i < count_options.size(); ++i) {
        if (const char* name = count_options.at(i).name; m_tool.given(name)) {
            typed.insert(typed.end(), {fmt::format("-{}", name), spelt({m_ranges[i]->min, m_ranges[i]->max})});
        }
    }
    if (*m_refuge_ids) {
        typed.insert(typed.end(), {"-refuge-ids", **m_refuge_ids});
    }
    if (*m_beds) {
        typed.insert(typed.end(), {"-beds", spelt({(*m_beds)->min, (*m_beds)->max})});
    }
    return typed;
}

}  // namespace scenario::cli
