#pragma once

#include <scenario/schedule.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/airport/schedule/given_plan.hpp"
#include "formats/airport/schedule/movements.hpp"

// The steps that turn rows of flights into aircraft.

namespace scenario::schedule_tables {

/// Warns of rows that repeat another, and merges codeshares or warns of them.
void find_codeshares(Movements& movements, const Table& table, const GateCells& cells, Reading& reading);

/// By the `turnaround` column, and then by tail number if `by_tail`. Throws Error for a turnaround that cannot be.
void link_turnarounds(Movements& movements, const Table& table, bool by_tail, Reading& reading);

/// Warns of unknown types, and takes passengers from seats if the dialect has a load factor.
void read_aircraft_types(Movements& movements, const Table& table, Reading& reading);

/// Warns of delays that look like a wrong date.
void check_delays(const Schedule& schedule, Reporter& reporter);

/// Warns of turnarounds that are too short for their passengers.
void check_turn_times(const Schedule& schedule, Reporter& reporter);

/// Notes how many aircraft are towed. Throws Error if `stands` are too few to park them.
void check_parking(const Schedule& schedule, const Procedures& procedures, std::optional<std::size_t> stands,
                   Reporter& reporter);

struct AircraftType {
    std::string_view code;  ///< ICAO's designator.
    char size{};            ///< ICAO's code letter, from A to F.
    int seats{};
};

/// Null for an unknown one.
[[nodiscard]] const AircraftType* find_aircraft_type(std::string_view code);

/// Passes on the first few warnings of one kind, and counts the rest.
class FewWarnings {
public:
    explicit FewWarnings(Reporter& reporter) : m_reporter{reporter} {}

    void warn(const Location& where, std::string message, const std::string& advice);
    /// Says how many were left out, and on which lines.
    void finish(std::string_view what);

private:
    static constexpr std::size_t most = 5;

    Reporter& m_reporter;
    std::size_t m_count{};
    std::vector<std::string> m_lines;
    std::string m_file;
};

}  // namespace scenario::schedule_tables
