#include "formats/airport/checkpoints/standards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "formats/io/table/table.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {

std::vector<Standard> read_standards(const Source& source, const std::vector<Checkpoint>& checkpoints,
                                     Reporter& reporter) {
    const Headings kind_heading{"kind", "stage"};
    const Headings figure_headings{"min_space", "max_space", "min_wait", "max_wait"};
    const Table table{source, all_headings({kind_heading, figure_headings})};
    const std::size_t kind = table.require(kind_heading);
    std::array<std::size_t, 4> columns{};
    std::ranges::transform(figure_headings, columns.begin(),
                           [&](const std::string& heading) { return table.require({heading}); });
    if (table.rows() == 0) {
        throw Error{table.header_location(), "the table of standards has no rows"};
    }
    std::vector<Standard> standards;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto figure = [&](std::size_t index) {
            const auto value = table.number(row, columns.at(index), index % 2 == 0 ? 0 : 0.01, minutes_per_day);
            if (!value) {
                throw table.error(row, columns.at(index), "has no value", "give square metres a person, or minutes");
            }
            return *value;
        };
        const Standard standard{lower_case(table.value(row, kind)), figure(0), figure(1), figure(2), figure(3)};
        if (standard.kind.empty() || std::ranges::count(standards, standard.kind, &Standard::kind) > 0) {
            throw table.error(row, kind, standard.kind.empty() ? "has no value" : "is there twice",
                              "give one row for each stage, and one for gate");
        }
        if (const bool space = standard.min_space > standard.max_space;
            space || standard.min_wait > standard.max_wait) {
            throw table.error(row, columns.at(space ? 1 : 3), "is below the row's minimum", "give the lower end first");
        }
        const auto fits = [&](const Checkpoint& checkpoint) { return is_of_kind(checkpoint.stage, standard.kind); };
        if (!is_one_of(standard.kind, {Standard::for_gates, Standard::for_other_stages}) &&
            std::ranges::none_of(checkpoints, fits)) {
            reporter.warn(table.location(row), fmt::format("no place is of the kind {}", in_quotes(standard.kind)),
                          "write a stage of the checkpoints, gate or other");
        }
        standards.push_back(standard);
    }
    table.report(reporter);
    // Where two kinds fit a stage, the longer name says more.
    std::ranges::stable_sort(standards, std::greater{}, [](const Standard& standard) { return standard.kind.size(); });
    return standards;
}

}  // namespace scenario::airport
