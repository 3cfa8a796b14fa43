#include <scenario/formats/checkpoints.hpp>

#include <array>

#include "formats/io/table/shares.hpp"

namespace scenario::airport {

ShowUp read_show_up(const Source& source, Reporter& reporter) {
    ShowUp curve;
    for (const RunningShare& point :
         read_running_shares(source, {"minutes", "minutes before", "minutes before departure"},
                             ScheduleLimits::days * minutes_per_day, "passengers who come", reporter)) {
        curve.push_back({point.minutes, point.share});
    }
    return curve;
}

ShowUp tsa_show_up() {
    // The percentage in each ten minutes. The last is of all who come more than 240 minutes ahead.
    constexpr std::array percentages{0.06, 0.3,  0.48, 0.98, 2.1,  4.03, 6.19, 8.16, 9.59, 10.25, 10.08, 9.25, 7.95,
                                     6.44, 5.09, 3.94, 3.06, 2.36, 1.83, 1.43, 1.14, 0.92, 0.74,  0.62,  3.01};
    ShowUp curve{ShowUpPoint{}};
    for (const double percentage : percentages) {
        curve.push_back({curve.back().minutes + 10, curve.back().later_share + percentage});
    }
    const double total = curve.back().later_share;
    for (ShowUpPoint& point : curve) {
        point.later_share /= total;
    }
    return curve;
}

}  // namespace scenario::airport
