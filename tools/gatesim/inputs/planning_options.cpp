#include "tools/gatesim/inputs/planning_options.hpp"

#include <fmt/core.h>

#include "formats/airport/day/moments.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gatesim {
namespace {

double parse_growth(std::string_view typed) {
    try {
        return cli::number(0.01, 10)(typed);
    } catch (const Error& error) {
        throw Error{error.diagnostics().front().message,
                    "it multiplies the passengers: 1.2 is a fifth more, and 0.8 a fifth fewer"};
    }
}

Minutes moment_of(std::string_view option, const std::string& typed, const Schedule& schedule) {
    try {
        return airport::parse_moment(typed, schedule.first_day);
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics().front();
        throw cli::UsageError{fmt::format("--{}: {}", option, fault.message), fault.advice};
    }
}

std::string busy_words(const Schedule& schedule, Period busy) {
    return "the schedule has aircraft or passengers only in the time " + airport::period_text(schedule.first_day, busy);
}

}  // namespace

PlanningOptions::PlanningOptions(cli::Tool& tool)
    : growth{tool.optional<double>({"growth", "F", "multiply every flight's passengers: 1.2 is a fifth more"},
                                   parse_growth)},
      standards{tool.optional({"standards", "FILE", "the optimum space and wait for each kind of place"}, cli::text())},
      m_from{tool.optional({"from", "TIME", "give the figures of the period that starts then, such as 5:00"},
                           cli::text())},
      m_to{tool.optional({"to", "TIME", "the end of that period"}, cli::text())},
      m_at{tool.optional({"at", "TIME", "the moment of --format agents"}, cli::text())} {}

Period PlanningOptions::period(const Schedule& schedule, Period busy) const {
    const Period period{m_from ? moment_of("from", *m_from, schedule) : all_time.start,
                        m_to ? moment_of("to", *m_to, schedule) : all_time.end};
    if (period.start >= period.end) {
        throw cli::UsageError{
            fmt::format("the period is empty: --to {} is not after --from {}", in_quotes(*m_to), in_quotes(*m_from)),
            "a time on the second day has its date, or 24 hours more, such as 30:00"};
    }
    if ((m_from || m_to) && !period.overlaps(busy)) {
        throw cli::UsageError{"the period is empty: " + busy_words(schedule, busy)};
    }
    return period;
}

Minutes PlanningOptions::moment(const Schedule& schedule, Period busy) const {
    const Minutes time = moment_of("at", m_at.value(), schedule);
    if (time < busy.start || time > busy.end) {
        throw cli::UsageError{fmt::format("nobody is there --at {}: {}", in_quotes(*m_at), busy_words(schedule, busy))};
    }
    return time;
}

}  // namespace scenario::gatesim
