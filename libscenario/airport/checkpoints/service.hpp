#pragma once

#include <scenario/airport.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Rates the places where passengers wait, by their space and their wait, as IATA's manual does.

namespace scenario::airport {

enum class ServiceLevel : std::uint8_t { over_design, optimum, sub_optimum };

[[nodiscard]] std::string_view to_string(ServiceLevel level);

/// The ranges that are optimum for one kind of place.
struct Standard {
    static constexpr std::string_view for_gates = "gate";
    static constexpr std::string_view for_other_stages = "other";

    std::string kind;
    double min_space{};  ///< Square metres a person.
    double max_space{};
    Minutes min_wait{};
    Minutes max_wait{};
};

/// Assumed values for `check-in`, for gates, and for all other stages.
[[nodiscard]] std::vector<Standard> usual_standards();

/// Whether a stage has a kind's name in it, whatever its capitals, blanks and hyphens.
[[nodiscard]] bool is_of_kind(std::string_view stage, std::string_view kind);

/// A checkpoint or a gate.
struct RatedPlace {
    std::string name;
    std::string kind;  ///< A checkpoint's stage, or `gate`.
    bool is_gate{};
    std::optional<double> area;
    Standard standard;

    /// Square metres a person. Absent without an area, or without people.
    [[nodiscard]] std::optional<double> space(const Occupancy& occupancy) const;
    /// The space that it needs over the space that it has, or its wait over the longest allowed, if that is more.
    /// Above 1 it is sub-optimum. The wait of a gate counts only if it has no area.
    [[nodiscard]] double strain(const Occupancy& occupancy) const;
    [[nodiscard]] ServiceLevel level(const Occupancy& occupancy) const;
};

/// In the order of Simulation::occupancy(). Each takes the first of `standards` that fits it, and these must end with
/// usual_standards(). The layout's areas need a concourse.
[[nodiscard]] std::vector<RatedPlace> rated_places(const Schedule& schedule, const Conditions& conditions,
                                                   const std::vector<Standard>& standards);

}  // namespace scenario::airport
