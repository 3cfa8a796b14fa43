#include <scenario/checkpoints.hpp>

#include <algorithm>
#include <cmath>

namespace scenario::airport {

std::vector<journey::Roster::Shift> shifts_during(const journey::Roster& roster, Period span) {
    std::vector<journey::Roster::Shift> shifts;
    journey::Seconds time = span.start;
    while (time < span.end) {
        const journey::Roster::Shift shift = roster.at(time);
        if (shifts.empty() || shifts.back().servers != shift.servers) {
            shifts.push_back({time, time, shift.servers});
        }
        time = std::min(shift.until, span.end);
        shifts.back().until = time;
    }
    return shifts;
}

journey::Roster with_shifts(const journey::Roster& roster, const std::vector<journey::Roster::Shift>& shifts,
                            journey::Seconds period, const Schedule& schedule) {
    constexpr journey::Seconds day = 60 * minutes_per_day;
    // The result is written out from two days before the first flight until two after the last, and then repeats.
    Period span{shifts.front().from, shifts.back().until};
    for (const Flight& flight : schedule.flights) {
        span = {std::min(span.start, 60 * flight.time), std::max(span.end, 60 * flight.time)};
    }
    span = {day * (std::floor(span.start / day) - 2), day * (std::ceil(span.end / day) + 2)};
    journey::Roster result{.servers = roster.at(span.start).servers, .period = span.end - span.start};
    journey::Seconds done = span.start;
    const auto keep_until = [&](journey::Seconds time) {
        for (const journey::Roster::Shift& kept : shifts_during(roster, {done, time})) {
            result.changes.push_back({kept.from, kept.servers});
        }
    };
    const auto repeats = [&](journey::Seconds time) {
        return period > 0 ? std::llround(std::floor((time - shifts.front().from) / period)) : 0;
    };
    for (auto repeat = repeats(span.start); repeat <= repeats(span.end); ++repeat) {
        const journey::Seconds offset = static_cast<double>(repeat) * period;
        for (const journey::Roster::Shift& shift : shifts) {
            const journey::Seconds from = std::max(shift.from + offset, done);
            if (const journey::Seconds until = std::min(shift.until + offset, span.end); from < until) {
                keep_until(from);
                result.changes.push_back({from, shift.servers});
                done = until;
            }
        }
    }
    keep_until(span.end);
    return result;
}

}  // namespace scenario::airport
