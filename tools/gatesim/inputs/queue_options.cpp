#include "tools/gatesim/inputs/queue_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libscenario/base/core/words.hpp"

namespace scenario::gatesim {
namespace {

airport::WaitTarget parse_target(std::string_view typed) {
    const auto parts = split(typed, ":");
    if (parts.size() != 2) {
        throw Error{fmt::format("{} is not PERCENT:MINUTES, such as 95:10", in_quotes(typed))};
    }
    return {cli::number(1, 100)(parts.front()), cli::number(0.01, 600)(parts.back())};
}

}  // namespace

QueueOptions::QueueOptions(cli::Tool& tool)
    : target{tool.optional<airport::WaitTarget>(
          {"size-for", "PERCENT:MIN", "find the smallest roster at which PERCENT wait under MIN"}, parse_target)},
      no_pool_days{tool.flag("no-pool-days", "count that on the average day, not over all days together")},
      m_levels{
          tool.repeated<Levels>({"levels", "[STAGE=]MIN,...", "the waits between the page's bands"}, parse_levels)} {
    tool.flag("pool-days", "count it over all days together, which is the default");
    tool.hide({"pool-days"});
}

QueueOptions::Levels QueueOptions::parse_levels(std::string_view typed) {
    constexpr std::size_t most_bounds = 5;
    const std::size_t sign = typed.rfind('=');
    Levels levels{sign == std::string_view::npos ? "" : lower_case(trim(typed.substr(0, sign)))};
    const auto parts = split(typed.substr(sign + 1), ",");
    double last = 0;
    for (const std::string_view part : parts) {
        const double bound = cli::number(0, minutes_per_day)(part);
        if (bound <= last || parts.size() > most_bounds) {
            throw Error{fmt::format("{} is not up to {} rising numbers of minutes, such as 5,10", in_quotes(typed),
                                    most_bounds)};
        }
        levels.bounds.push_back(bound);
        last = bound;
    }
    return levels;
}

std::vector<std::vector<Minutes>> QueueOptions::levels(const Checkpoints& checkpoints,
                                                       const std::vector<airport::RatedPlace>& places) const {
    const Minutes limit = target ? target->limit : 10;
    std::vector<Minutes> usual{limit / 2, limit};
    bool by_standard = !target && !places.empty();
    for (const Levels& given : m_levels) {
        const auto is_named = [&](const airport::Checkpoint& checkpoint) {
            return lower_case(checkpoint.stage) == given.stage;
        };
        if (given.stage.empty()) {
            usual = given.bounds;
            by_standard = false;
        } else if (std::ranges::none_of(checkpoints.list, is_named)) {
            throw cli::UsageError{
                fmt::format("--levels names the stage {}, which no checkpoint has", in_quotes(given.stage))};
        }
    }
    std::vector<std::vector<Minutes>> all;
    for (const airport::Checkpoint& checkpoint : checkpoints.list) {
        const auto own = std::ranges::find(m_levels, lower_case(checkpoint.stage), &Levels::stage);
        if (by_standard) {
            const airport::Standard& standard = places[all.size()].standard;
            usual = {standard.min_wait, standard.max_wait};
        }
        all.push_back(own == m_levels.end() ? usual : own->bounds);
    }
    return all;
}

}  // namespace scenario::gatesim
