#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include "formats/airport/day/study.hpp"

// What a study records of the level of service at each checkpoint and gate, and its outputs about that.

namespace scenario::airport {

/// The most places times half hours that are rated.
inline constexpr std::size_t most_ratings = 500'000;

/// It has a row for each half hour and place.
[[nodiscard]] study::Breakdown blank_service_table();
/// For a simulation that has finished. Past the limit, the format `service` throws Error, and a page leaves the rest
/// out.
void record_service(const Simulation& simulation, const GateStudy& study, study::Record& record);

void write_service_table(std::ostream& out, const GateStudy& study, const study::Summary& summary);

/// A place in its worst half hour.
struct WorstTime {
    const RatedPlace* place{};
    Period time;
    Occupancy occupancy;
    std::size_t sub_optimum{};  ///< How many of its half hours are.
};
/// The places where anybody waits, the most strained first.
[[nodiscard]] std::vector<WorstTime> worst_places(const GateStudy& study, const study::Summary& summary);

/// These two are for the page, and are empty if nobody waits anywhere.
[[nodiscard]] std::string service_sentence(const GateStudy& study, const std::vector<WorstTime>& worst);
[[nodiscard]] std::string service_section(const GateStudy& study, const std::vector<WorstTime>& worst);

}  // namespace scenario::airport
