#include "formats/airport/day/moments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <map>

#include "formats/airport/schedule/times.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

int day_of(Minutes time) {
    return static_cast<int>(std::floor(time / minutes_per_day));
}

std::chrono::year_month_day date_of(std::int32_t first_day, Minutes time) {
    return std::chrono::sys_days{std::chrono::days{first_day + day_of(time)}};
}

std::string_view month_of(std::chrono::year_month_day date) {
    constexpr std::array<std::string_view, 12> months{"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};
    return months.at(unsigned{date.month()} - 1);
}

std::string dates_text(std::int32_t first_day, Period period) {
    const auto whole = [](std::chrono::year_month_day date) {
        return fmt::format("{} {} {}", unsigned{date.day()}, month_of(date), int{date.year()});
    };
    const auto first = date_of(first_day, period.start);
    const auto last = date_of(first_day, period.end);
    if (first == last) {
        return whole(last);
    }
    const bool same_month = first.year() == last.year() && first.month() == last.month();
    return (same_month ? std::to_string(unsigned{first.day()}) : whole(first)) + " to " + whole(last);
}

}  // namespace

Minutes parse_moment(std::string_view text, std::optional<std::int32_t> first_day) {
    text = trim(text);
    const auto fault = [&](std::string_view what) {
        return Error{fmt::format("{} {}", in_quotes(text), what),
                     "write a time such as 7:00, 31:00 on the second day, or '2025-07-29 7:00'"};
    };
    const bool before = text.starts_with('-');
    const auto stamp = parse_stamp(text.substr(before ? 1 : 0), false);
    if (!stamp || !stamp->clock || stamp->utc_offset) {
        throw fault("is not a local time");
    }
    DateReader dates{DateOrder::unknown};
    dates.observe(*stamp);
    const auto day = dates.day(*stamp, text, {});
    if (day && !first_day) {
        throw fault("has a date, but the schedule has none");
    }
    return (before ? -1 : 1) * *stamp->clock + (day ? (*day - *first_day) * minutes_per_day : 0);
}

std::string day_text(std::optional<std::int32_t> first_day, Minutes time) {
    if (!first_day) {
        return fmt::format("day {}", day_of(time) + 1);
    }
    const auto date = date_of(*first_day, time);
    return fmt::format("{} {}", unsigned{date.day()}, month_of(date).substr(0, 3));
}

std::string time_of_day_text(Minutes time) {
    return clock_time(std::floor(time - day_of(time) * minutes_per_day + 1e-6));
}

std::string day_and_time(std::optional<std::int32_t> first_day, Minutes time) {
    return day_text(first_day, time) + (first_day ? " " : ", ") + time_of_day_text(time);
}

std::string period_text(std::optional<std::int32_t> first_day, Period period) {
    if (std::isinf(period.start) || std::isinf(period.end)) {
        return std::isinf(period.end) ? "from " + day_and_time(first_day, period.start)
                                      : "until " + day_and_time(first_day, period.end);
    }
    const Minutes end = period.end - day_of(period.start) * minutes_per_day;
    return day_and_time(first_day, period.start) + " to " +
           (end <= minutes_per_day ? clock_time(std::floor(end)) : day_and_time(first_day, period.end));
}

std::string tick_text(std::optional<std::int32_t> first_day, Minutes time) {
    return time_of_day_text(time) + '\n' + day_text(first_day, time);
}

Occasion::Occasion(const Schedule& schedule) : first_day{schedule.first_day} {
    std::map<std::string_view, std::size_t> places;
    for (const Flight& flight : schedule.flights) {
        const std::string& place = flight.type == FlightType::arrival ? flight.to : flight.from;
        if (2 * ++places[place] > schedule.flights.size()) {
            airport = place;
        }
    }
    if (!schedule.flights.empty()) {
        const auto [first, last] = std::ranges::minmax_element(schedule.flights, {}, &Flight::time);
        flights = {first->time, last->time};
    }
}

std::string Occasion::title(const std::vector<std::string>& inputs, const std::string& schedule, Period period) const {
    const auto field = std::ranges::find_if(inputs, [](const std::string& path) { return path.ends_with(".field"); });
    const std::string place =
        airport.empty() && field != inputs.end() ? std::filesystem::path{*field}.stem().string() : airport;
    std::vector<std::string> parts{place, first_day && !place.empty() ? "" : schedule};
    const bool has_period = std::isfinite(period.start) || std::isfinite(period.end);
    if (has_period) {
        const Minutes time = std::isfinite(period.start) ? period.start : period.end;
        parts.push_back(period_text(first_day, period) +
                        (first_day ? fmt::format(" ({})", int{date_of(*first_day, time).year()}) : ""));
    } else if (first_day) {
        parts.push_back(dates_text(*first_day, flights));
    }
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() || part.empty() ? "" : ", ") + part;
    }
    return text;
}

}  // namespace scenario::airport
