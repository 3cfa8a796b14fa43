#include <scenario/formats/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/io/table/table.hpp"

namespace scenario::airport {
namespace {

const Headings minutes_heading{"minutes", "minutes before", "minutes before departure"};
const Headings show_up_share_heading{"share", "percent", "percentage", "fraction"};

/// Makes running totals run up to 1.
ShowUp scaled(ShowUp curve) {
    const double total = curve.back().later_share;
    for (ShowUpPoint& point : curve) {
        point.later_share /= total;
    }
    return curve;
}

}  // namespace

ShowUp read_show_up(const Source& source, Reporter& reporter) {
    const Table table{source, all_headings({minutes_heading, show_up_share_heading})};
    const std::size_t minutes = table.require(minutes_heading);
    const std::size_t share = table.require(show_up_share_heading);
    ShowUp curve{ShowUpPoint{}};
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto ahead = table.number(row, minutes, 0, ScheduleLimits::days * minutes_per_day);
        const auto part = table.number(row, share, 0, 1e9);
        if (!ahead || !part) {
            throw table.error(row, ahead ? share : minutes, "has no value", "each row needs minutes and a share");
        }
        if (*ahead < curve.back().minutes) {
            throw table.error(row, minutes, "is less than in the row before",
                              "sort the rows from the fewest minutes up");
        }
        curve.push_back({*ahead, curve.back().later_share + *part});
    }
    const double total = curve.back().later_share;
    if (total <= 0) {
        throw Error{table.rows() > 0 ? table.location(table.rows() - 1) : table.header_location(),
                    "the shares sum to 0", "give the share of passengers who come in each period"};
    }
    if (std::abs(total - 1) > 0.02 && std::abs(total - 100) > 2) {
        reporter.warn(table.header_location(),
                      fmt::format("the shares sum to {:g}, so they are taken as weights", total),
                      "each row has the share of its own period, not a running total");
    }
    table.report(reporter);
    return scaled(curve);
}

ShowUp tsa_show_up() {
    // The percentage in each ten minutes. The last is of all who come more than 240 minutes ahead.
    constexpr std::array percentages{0.06, 0.3,  0.48, 0.98, 2.1,  4.03, 6.19, 8.16, 9.59, 10.25, 10.08, 9.25, 7.95,
                                     6.44, 5.09, 3.94, 3.06, 2.36, 1.83, 1.43, 1.14, 0.92, 0.74,  0.62,  3.01};
    ShowUp curve{ShowUpPoint{}};
    for (const double percentage : percentages) {
        curve.push_back({curve.back().minutes + 10, curve.back().later_share + percentage});
    }
    return scaled(curve);
}

}  // namespace scenario::airport
