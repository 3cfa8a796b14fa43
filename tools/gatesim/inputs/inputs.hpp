#pragma once

#include <scenario/airport.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/gatesim/inputs/options.hpp"

namespace scenario::gatesim {

/// All that a run reads before it starts.
struct Inputs {
    [[nodiscard]] const Layout* layout() const { return field ? &field->layout() : nullptr; }
    /// The schedule of a day after the first, if each has its own.
    [[nodiscard]] std::optional<Schedule> later_schedule(std::size_t day) const;
    /// The schedule of any day under any seed.
    [[nodiscard]] Schedule schedule_of(std::uint64_t seed, std::size_t day) const;

    std::optional<FieldSummary> field;
    std::vector<std::string> field_gates;
    Schedule schedule;
    std::optional<RandomDay> random_day;  ///< Without --schedule.
    std::optional<Schedule> compared;     ///< The same flights with the other plan.
    Conditions conditions;
    std::optional<airport::Sizing> sizing;
    Period busy;  ///< No passenger appears before it. It ends a little after the last flight.
    std::vector<airport::RatedPlace> places;                   ///< For the formats that give levels of service.
    std::vector<std::pair<std::string, std::string>> assumed;  ///< What the result rests on that the user did not give.
};

[[nodiscard]] Inputs load_inputs(Options& options);

/// With --size-for, gives the checkpoints their roster.
void size_checkpoints(const Options& options, Inputs& inputs);

}  // namespace scenario::gatesim
