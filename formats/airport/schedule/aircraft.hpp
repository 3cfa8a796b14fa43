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

namespace scenario::schedule {

/// Makes one flight of each flight's codeshares, under the name of the airline that flies it.
void merge_codeshares(Movements& movements, const Table& table, const GateCells& cells, Reading& reading);

/// A tail number as it is compared, so that `G-EUUA` is `geuua`. Empty for none.
[[nodiscard]] std::string tail_key(std::string_view tail);

void warn_of_repeats(const Movements& movements, const Table& table, Reporter& reporter);

/// By the `turnaround` column, and then by tail number. Throws Error for a turnaround that cannot be.
void link_turnarounds(Movements& movements, const Table& table, Reading& reading);

/// Gives flights their airlines and sizes, and passengers where they have none. Warns of unknown types.
void read_aircraft(Movements& movements, const Table& table, const GateCells& cells, Reading& reading);

/// Notes how many aircraft are towed. Throws Error if `stands` are too few to park them.
void check_parking(const Schedule& schedule, const Procedures& procedures, std::optional<std::size_t> stands,
                   Reporter& reporter);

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

}  // namespace scenario::schedule
