#pragma once

#include <scenario/airport.hpp>

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/io/text/json.hpp"
#include "formats/report/study/shards.hpp"

// What gatesim records of each day of a study, and the formats that it writes.

namespace scenario::airport {

enum class StudyFormat : std::uint8_t { report, days, flights, passengers, frames, html, queues, roster };

inline constexpr std::array<std::string_view, 8> study_format_names{"report", "days", "flights", "passengers",
                                                                    "frames", "html", "queues",  "roster"};

[[nodiscard]] inline std::string_view to_string(StudyFormat format) {
    return study_format_names[static_cast<std::size_t>(format)];
}

/// Flights are counted by their delay: early, on the minute, and then up to each of these and beyond the last.
inline constexpr std::array<Minutes, 8> delay_band_ends{5, 10, 15, 30, 45, 60, 90, 120};
inline constexpr std::size_t delay_bands = delay_band_ends.size() + 3;

struct GateColumn {
    std::string_view name;
    double GateFigures::* figure;
};

inline constexpr std::array<GateColumn, 6> gate_columns{{{"stays", &GateFigures::stays},
                                                         {"occupied", &GateFigures::occupied},
                                                         {"utilisation", &GateFigures::utilisation},
                                                         {"gate_wait", &GateFigures::gate_wait},
                                                         {"passenger_wait", &GateFigures::passenger_wait},
                                                         {"passengers", &GateFigures::passengers}}};

/// The places in Study::tables.
inline constexpr std::size_t gates_table = 0;
inline constexpr std::size_t delays_table = 1;
inline constexpr std::size_t steps_table = 2;
inline constexpr std::size_t checkpoints_table = 3;
inline constexpr std::size_t queues_table = 4;

/// The names of the figures. The caller fills in the rest. The labels `files`, `assumed` and `sizing` are JSON.
[[nodiscard]] study::Study blank_gate_study();

/// Its text is left to the caller: the rows of `flights` or `passengers`, or the first day's pictures for `html`.
[[nodiscard]] study::Record record_day(const Day& day);

/// For every format but `frames` and `roster`.
[[nodiscard]] study::Output gate_study_output();

}  // namespace scenario::airport
