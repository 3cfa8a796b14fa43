#pragma once

#include <scenario/evacuation/outcomes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/town/evacuation/study.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"

// What evacsim keeps of its replications. Its outputs are made from this alone, and for a map from the town too.

namespace scenario::evacuation {

enum TableName : std::uint8_t {
    shelters_table,
    roads_table,
    buildings_table,
    curve_table,
    districts_table,
    outcomes_table,
    ages_table,
    exposure_table,
    starts_table,
    leaving_table,
    delays_table
};
enum ShelterColumn : std::uint8_t { shelter_people, shelter_turned_away, shelter_full_at, shelter_destroyed };
enum RoadColumn : std::uint8_t { road_people, road_peak_density, road_delay, road_blocked };

/// The curve has a row for each period of this length, with the people who become safe in it.
inline constexpr double curve_seconds = 5;

/// What became of one shelter, over all replications.
struct ShelterFigures {
    const Shelter* shelter{};
    std::optional<double> people;
    std::optional<double> turned_away;
    double full_share{};
    std::optional<double> full_at;  ///< The mean of the replications in which it fills.
    std::optional<double> destroyed_share;
    std::optional<double> reached_at;  ///< By the hazard.

    [[nodiscard]] bool is_in_path() const { return reached_at && !shelter->vertical; }
};

/// They point into the study.
[[nodiscard]] std::vector<ShelterFigures> shelter_figures(const EvacuationStudy& study, const study::Summary& summary);

/// `compared` may be null. The figures of roads and buildings, and the curve, are kept only if the study lists the
/// roads.
[[nodiscard]] study::Record make_record(const EvacuationStudy& study, const Evacuees& evacuees, const Result& result,
                                        const Result* compared);

/// Rows of `id,time,shelter,outcome`, each after `prefix`. The people whom a civilian stands for share its ID.
[[nodiscard]] std::string arrival_rows(const std::string& prefix, const Thinning& thinning, const Result& result,
                                       std::span<const Shelter> shelters);

}  // namespace scenario::evacuation
