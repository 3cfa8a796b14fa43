#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/town.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scenario {

struct TimeOfDay {
    static constexpr int day = 24 * 60;

    int minutes{};  ///< From midnight, up to `day` for 24:00.
};

/// As H:MM.
[[nodiscard]] std::string to_string(TimeOfDay time);

enum class PlaceKind { building, road };

/// One line of `set_allocation`: at these hours, this share of these people is in these places.
struct AllocationRule {
    TimeOfDay start;
    TimeOfDay end;
    PlaceKind place{};
    std::vector<PlaceId> ids;
    std::optional<Material> material;  ///< In place of `ids`.
    std::optional<Gender> gender;      ///< Absent for all.
    int min_age{};
    int max_age{};
    double ratio{};
    Location where;
    std::string use;                   ///< In place of `ids`: a use of buildings.csv, such as `school`.
    std::vector<std::string> sources;  ///< Beside `ids`: IDs in the map's source data, such as `way/123`.

    /// From `start` to just before `end`, over midnight if need be, or all day if the two are equal.
    [[nodiscard]] bool is_active(TimeOfDay time) const;
};

/// A rule's places as mapdata.txt spells them, such as `Building:431:way/12`.
[[nodiscard]] std::string target_of(const AllocationRule& rule);

/// What a mapdata.txt says. The members are its keys, and hold what it gave before any normalising.
struct Census {
    static constexpr std::size_t age_bands = 21;
    static constexpr std::size_t years_per_band = 5;
    static constexpr std::size_t quarter_hours = 96;
    using AgeShares = std::array<double, age_bands>;

    std::optional<std::int64_t> civilian_num;
    std::optional<double> population_density;  ///< People per km².
    std::optional<double> map_dimension;       ///< km².
    std::optional<double> civilian_reduction_ratio;
    std::optional<double> daytime_population_ratio;
    std::optional<double> male_num_ratio;
    std::optional<double> female_num_ratio;
    std::optional<AgeShares> male_age_ratios;
    std::optional<AgeShares> female_age_ratios;
    std::optional<std::array<double, quarter_hours>> interior_ratios;  ///< Fractions.
    std::vector<AllocationRule> rules;
    Location where;                                                ///< Of the key that the head count starts from.
    std::optional<std::array<double, quarter_hours>> home_ratios;  ///< Fractions.
    std::optional<std::array<int, 2>> commuter_ages;               ///< The youngest and the oldest.
};

enum class UnknownIds { refuse, skip };

/// The faults of the rules against a town. A material that the town lacks is an error in a rule that is active at
/// `time`, and a warning if no time is given.
[[nodiscard]] std::vector<Diagnostic> check_rules(const Census& census, const Town& town, std::optional<TimeOfDay> time,
                                                  UnknownIds unknown_ids);

/// How the number of civilians comes about.
struct HeadCount {
    static constexpr std::size_t limit = 50'000'000;

    double base{};
    std::optional<double> square_kilometres;  ///< Absent unless `population_density` gave the base.
    double reduction_ratio{};
    double daytime_ratio{};  ///< 1 at night.
    double exact{};
    std::size_t civilians{};
    bool is_from_residents{};  ///< Whether the town's residents gave the base, since the census has no count.
};

/// Throws Error above HeadCount::limit.
[[nodiscard]] HeadCount head_count(const Census& census, const Town& town, TimeOfDay time);

/// An exact share of the people, beside the whole number that it became.
struct Tally {
    double expected{};
    std::size_t placed{};
};

struct Population {
    struct RuleTally {
        bool active{};
        std::size_t matching{};
        Tally claimed;
    };

    HeadCount head_count;
    std::array<std::array<Tally, Census::age_bands>, 3> bands{};  ///< By Gender, then age band.
    std::vector<RuleTally> rules;                                 ///< In the census's order.
    std::size_t unclaimed{};
    double interior_ratio{};
    Tally indoors;                     ///< Of the unclaimed.
    std::vector<Civilian> civilians;   ///< In random order.
    std::optional<double> home_ratio;  ///< Absent unless the town's uses or residents are known.
    Tally at_home;                     ///< Of those indoors, if there is a `home_ratio`.
};

/// Puts the census's people where they would be at `time`, by Noriki Nishimura's method, and by the town's uses
/// and residents if it has any. Throws Error for what check_rules() or head_count() refuses.
[[nodiscard]] Population populate(const Town& town, const Census& census, TimeOfDay time, std::uint64_t seed,
                                  Reporter& reporter, UnknownIds unknown_ids = UnknownIds::refuse);

/// How many there are of everything but civilians. The defaults are those of the legacy competition.
struct FixturePlan {
    struct Count {
        int min{};
        int max{};
    };

    Count fire_stations{1, 1};
    Count police_offices{1, 1};
    Count ambulance_centers{1, 1};
    Count refuges{1, 5};
    Count fire_brigades{10, 15};
    Count police_forces{10, 15};
    Count ambulance_teams{5, 8};
    Count fires{2, 8};
    Count hydrants;
    Count gas_stations;
    /// The shares of the fire brigades, police forces and ambulance teams that start in a building.
    std::array<double, 3> indoor_shares{};
};

/// Whether every entry of a scenario names a place of the town that it can have.
[[nodiscard]] bool is_scenario_of(const Town& town, const Scenario& scenario);

/// The counts of a scenario of any map. If it is of this town, the plan has its shares of rescuers indoors too.
[[nodiscard]] FixturePlan plan_like(const Scenario& scenario, const Town& town);

/// A refuge's `bedCapacity`, if it has one. Throws Error if that is no whole number.
[[nodiscard]] std::optional<int> beds_of(const Fixture& refuge);

/// Gives each facility, fire and gas station a building of its own, each hydrant a road of its own, and each rescuer a
/// place to start. On a modern map, all of these can reach each other. Where uses are known, facilities prefer fitting
/// buildings. The result starts with `fixtures`, whose places are left alone.
/// Throws Error if the town has too few places for the least counts.
[[nodiscard]] std::vector<Fixture> place_fixtures(const Town& town, const FixturePlan& plan, std::uint64_t seed,
                                                  std::vector<Fixture> fixtures = {});

/// Moves each rescuer who stands on a node to a road that ends there, since scenario.xml knows no nodes.
void move_rescuers_off_nodes(std::vector<Fixture>& fixtures, const Town& town);

}  // namespace scenario
