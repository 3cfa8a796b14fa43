#include "tools/gisini-gen/fixture_options.hpp"

#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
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
};

constexpr std::array<CountOption, 8> count_options{{{"fire-brigades", &FixturePlan::fire_brigades},
                                                    {"police-forces", &FixturePlan::police_forces},
                                                    {"ambulance-teams", &FixturePlan::ambulance_teams},
                                                    {"fire-stations", &FixturePlan::fire_stations},
                                                    {"police-offices", &FixturePlan::police_offices},
                                                    {"ambulance-centers", &FixturePlan::ambulance_centers},
                                                    {"refuges", &FixturePlan::refuges},
                                                    {"fires", &FixturePlan::fires}}};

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

}  // namespace

FixtureOptions::FixtureOptions(Tool& tool) : m_tool{tool} {
    for (const auto& [name, count] : count_options) {
        m_ranges.push_back(
            &tool.option({name, "N", "how many, or MIN-MAX"}, spelt(FixturePlan{}.*count), range(0, 1'000'000)));
    }
    m_refuge_ids = &tool.optional({"refuge-ids", "IDS|FILE", "make these buildings the refuges"}, text());
    m_beds = &tool.optional({"beds", "N", "beds in each refuge of scenario.xml, or MIN-MAX"}, range(0, 1'000'000));
}

FixturePlan FixtureOptions::default_plan() const {
    FixturePlan counts;
    for (const auto& [name, count] : count_options) {
        if (m_tool.given("base") || (count == &FixturePlan::refuges && *m_refuge_ids)) {
            counts.*count = {};
        }
    }
    return counts;
}

FixturePlan FixtureOptions::plan() const {
    FixturePlan counts = default_plan();
    for (std::size_t i = 0; i < count_options.size(); ++i) {
        if (m_tool.given(count_options.at(i).name)) {
            counts.*count_options.at(i).count = {m_ranges[i]->min, m_ranges[i]->max};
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

void FixtureOptions::add_to(std::vector<Fixture>& fixtures, const Town& town, const TableFiles& tables,
                            std::uint64_t seed) const {
    const std::size_t kept = fixtures.size();
    if (*m_refuge_ids) {
        add_named_refuges(fixtures, town, tables);
    }
    fixtures = place_fixtures(town, plan(), seed, std::move(fixtures));
    if (*m_beds) {
        const auto added = std::span{fixtures}.subspan(kept);
        set_beds(std::ranges::count(added, Fixture::Kind::refuge, &Fixture::kind) > 0 ? added : fixtures, **m_beds,
                 seed);
    }
}

std::vector<std::string> FixtureOptions::words() const {
    std::vector<std::string> typed;
    for (const auto& [name, count] : count_options) {
        if (spelt(plan().*count) != spelt(default_plan().*count)) {
            typed.insert(typed.end(), {fmt::format("-{}", name), spelt(plan().*count)});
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
