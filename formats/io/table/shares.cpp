#include "formats/io/table/shares.hpp"

#include <fmt/core.h>

#include <cmath>

namespace scenario {

std::vector<RunningShare> read_running_shares(const Source& source, const Headings& minutes_headings,
                                              double most_minutes, std::string_view who, Reporter& reporter) {
    const Headings share_headings{"share", "percent", "percentage", "fraction"};
    const Table table{source, all_headings({minutes_headings, share_headings})};
    const std::size_t minutes = table.require(minutes_headings);
    const std::size_t share = table.require(share_headings);
    std::vector<RunningShare> curve(1);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto end = table.number(row, minutes, 0, most_minutes);
        const auto part = table.number(row, share, 0, 1e9);
        if (!end || !part) {
            throw table.error(row, end ? share : minutes, "has no value", "each row needs minutes and a share");
        }
        if (*end < curve.back().minutes) {
            throw table.error(row, minutes, "is less than in the row before",
                              "sort the rows from the fewest minutes up");
        }
        curve.push_back({*end, curve.back().share + *part});
    }
    const double total = curve.back().share;
    if (total <= 0) {
        throw Error{table.rows() > 0 ? table.location(table.rows() - 1) : table.header_location(),
                    "the shares sum to 0", fmt::format("give the share of {} in each period", who)};
    }
    if (std::abs(total - 1) > 0.02 && std::abs(total - 100) > 2) {
        reporter.warn(table.header_location(),
                      fmt::format("the shares sum to {:g}, so they are taken as weights", total),
                      "each row has the share of its own period, not a running total");
    }
    table.report(reporter);
    for (RunningShare& point : curve) {
        point.share /= total;
    }
    return curve;
}

}  // namespace scenario
