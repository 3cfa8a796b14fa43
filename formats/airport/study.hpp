#pragma once

#include <scenario/airport.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

// A study is one run of many replications. Every output is made from the records of its days, in order, so shares
// that carry those records merge into the same bytes as one run.

namespace scenario {

enum class StudyFormat : std::uint8_t { report, days, flights, passengers, frames, html };

inline constexpr std::array<std::string_view, 6> study_format_names{"report",     "days",   "flights",
                                                                    "passengers", "frames", "html"};

[[nodiscard]] inline std::string_view to_string(StudyFormat format) {
    return study_format_names[static_cast<std::size_t>(format)];
}

struct Study {
    StudyFormat format{};
    std::string schedule;  ///< A name to show.
    std::string model;
    std::string policy;
    std::optional<std::string> compared;  ///< A name to show for the other plan.
    std::uint64_t seed{};
    std::size_t replications{};
    std::size_t flights{};
    std::vector<std::string> gates;
};

/// Flights are counted by their delay: early, on the minute, and then up to each of these and beyond the last.
inline constexpr std::array<Minutes, 8> delay_band_ends{5, 10, 15, 30, 45, 60, 90, 120};
using DelayCounts = std::array<std::uint64_t, delay_band_ends.size() + 3>;

struct DayRecord {
    std::size_t replication{};  ///< From 1.
    Metrics metrics;
    Metrics difference;  ///< All absent unless a plan is compared.
    std::vector<GateFigures> gates;
    DelayCounts delays{};
    std::uint64_t agent_steps{};
    std::string text;  ///< The day's rows of `flights` or `passengers`, or the first day's pictures for `html`.
};

/// Without its difference and its text.
[[nodiscard]] DayRecord record_day(std::size_t replication, const Day& day);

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

/// All the days of a study together.
struct StudySummary {
    void add(const DayRecord& day);

    MetricSamples metrics;
    MetricSamples difference;
    std::vector<std::array<Sample, gate_columns.size()>> gates;
    DelayCounts delays{};
    std::uint64_t agent_steps{};
    std::string text;
};

class StudyWriter {
public:
    virtual ~StudyWriter() = default;

    virtual void add(const DayRecord& day) = 0;
    virtual void finish() {}
};

/// For every format but `frames`. It writes nothing before the first day.
[[nodiscard]] std::unique_ptr<StudyWriter> make_study_writer(std::ostream& out, const Study& study);

}  // namespace scenario
