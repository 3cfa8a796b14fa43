#include <scenario/schedule.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace scenario {
namespace {

/// Closures are not rounded as stays are, and one that merely touches a stay must not count.
Period without_edges(const Period& period) {
    constexpr Minutes slack = 1e-5;
    return {period.start + slack, period.end - slack};
}

}  // namespace

const Period* closure_during(const Gate& gate, const Period& period) {
    const Period inner = without_edges(period);
    const auto next = std::ranges::upper_bound(gate.closed, inner.start, {}, &Period::end);
    return next != gate.closed.end() && next->overlaps(inner) ? &*next : nullptr;
}

std::optional<Period> next_closure(const Gate& gate, const Period& period) {
    const Period* listed = closure_during(gate, period);
    std::optional<Period> first = listed != nullptr ? std::optional{*listed} : std::nullopt;
    const Period inner = without_edges(period);
    for (const Period& daily : gate.recurring) {
        const Minutes later =
            std::max(0.0, std::floor((inner.start - daily.end) / minutes_per_day) + 1) * minutes_per_day;
        const Period closure{daily.start + later, daily.end + later};
        if (closure.overlaps(inner) && (!first || closure.start < first->start)) {
            first = closure;
        }
    }
    return first;
}

std::vector<Period> closures_during(const Gate& gate, Period period) {
    std::vector<Period> closures;
    while (const auto closure = period.start < period.end ? next_closure(gate, period) : std::nullopt) {
        closures.push_back(*closure);
        period.start = closure->end;
    }
    return closures;
}

Minutes longest_opening(const Gate& gate) {
    if (gate.recurring.empty()) {
        return std::numeric_limits<Minutes>::infinity();
    }
    Minutes longest = 0;
    Minutes opens = gate.recurring.back().end - minutes_per_day;
    for (const Period& closure : gate.recurring) {
        longest = std::max(longest, closure.start - opens);
        opens = std::max(opens, closure.end);
    }
    return longest;
}

}  // namespace scenario
