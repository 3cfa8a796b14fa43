#pragma once

#include <scenario/airport.hpp>
#include <scenario/checkpoints.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/airport/day/moments.hpp"
#include "formats/io/text/json.hpp"
#include "formats/report/study/tool_study.hpp"
#include "libscenario/airport/checkpoints/service.hpp"

// What gatesim records of each day of a study, and the formats that it writes.

namespace scenario::airport {

enum class StudyFormat : std::uint8_t {
    report,
    days,
    flights,
    passengers,
    frames,
    html,
    queues,
    roster,
    replications,
    service,
    agents
};

inline constexpr std::array<std::string_view, 11> study_format_names{"report",       "days",    "flights", "passengers",
                                                                     "frames",       "html",    "queues",  "roster",
                                                                     "replications", "service", "agents"};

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
inline constexpr std::size_t service_table = 5;

/// gatesim's study, for every format but `frames`, `agents` and `roster`. Its subject is the schedule.
class GateStudy : public study::ToolStudy {
public:
    GateStudy();

    void write_record(std::ostream& out, std::string_view form, const study::Record& day) const override;
    void write_summary(std::ostream& out, std::string_view form, const study::Summary& summary) const override;
    [[nodiscard]] Json store() const override;
    void restore(const Json& facts) override;

    /// The inputs without their folders.
    [[nodiscard]] std::vector<std::string> input_names() const;

    Model model{};
    std::string policy;
    std::size_t flights{};
    std::vector<std::vector<Minutes>> levels;  ///< For each checkpoint, the waits between its levels of service.
    std::optional<Sizing> sizing;              ///< A run that has one is never in shards.
    Occasion occasion;
    Period period{all_time};
    double growth{1};
    std::vector<RatedPlace> places;  ///< Only for the formats `service` and `html`...
    Period rated;                    ///< ...as is the time for which they are rated.
    /// For `html`: each checkpoint's roster in that time.
    std::vector<std::vector<journey::Roster::Shift>> shifts;
};

/// Its text is left to the caller: the rows of `flights` or `passengers`, or the first day's pictures for `html`.
[[nodiscard]] study::Record record_day(const Day& day, const Schedule& schedule, Period period);

}  // namespace scenario::airport
