#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "formats/airport/schedule/aircraft.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule_tables {
namespace {

using Group = std::span<const std::size_t>;

/// Calls `visit` with each group of two or more movements that have the same type, time and key, in the table's order.
template <typename Key, typename Visit>
void each_group(const std::vector<Movement>& all, const Key& key, const Visit& visit) {
    std::vector<std::pair<std::pair<Minutes, FlightType>, std::size_t>> by_time(all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        by_time[index] = {{all[index].flight.time, all[index].flight.type}, index};
    }
    std::ranges::sort(by_time);
    std::vector<std::vector<std::size_t>> groups;
    std::vector<std::tuple<std::size_t, std::string, std::size_t>> keyed;
    for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
        while (end < all.size() && by_time[end].first == by_time[first].first) {
            ++end;
        }
        keyed.clear();
        for (std::size_t at = first; end - first > 1 && at < end; ++at) {
            std::string text = key(all[by_time[at].second]);
            keyed.emplace_back(std::hash<std::string>{}(text), std::move(text), by_time[at].second);
        }
        std::ranges::sort(keyed);
        for (std::size_t at = 1; at < keyed.size(); ++at) {
            const auto& [hash, text, index] = keyed[at];
            const std::size_t before = std::get<2>(keyed[at - 1]);
            if (!text.empty() && text == std::get<1>(keyed[at - 1])) {
                if (groups.empty() || groups.back().back() != before) {
                    groups.push_back({before});
                }
                groups.back().push_back(index);
            }
        }
    }
    std::ranges::sort(groups);
    std::ranges::for_each(groups, visit);
}

void warn_of_repeats(const std::vector<Movement>& all, const Table& table, Reporter& reporter) {
    FewWarnings warnings{reporter};
    each_group(
        all, [](const Movement& movement) { return gate_key(movement.flight.name); },
        [&](Group group) {
            const Movement& first = all[group[0]];
            if (!first.partner || first.flight.type == FlightType::arrival) {
                warnings.warn(table.location(all[group[1]].row),
                              fmt::format("this row repeats line {}: flight {}, with the same type and time{}",
                                          first.flight.line, in_quotes(first.flight.name),
                                          group.size() > 2 ? fmt::format(", {} times in all", group.size()) : ""),
                              "each row is read as an aircraft of its own; remove the repeats");
            }
        });
    warnings.finish("repeated rows");
}

/// Without places, two flights at one gate and time may just clash, unless their names show two airlines.
bool may_share(const Flight& one, const Flight& other) {
    const bool two_airlines =
        one.name.size() > 2 && other.name.size() > 2 && one.name.substr(0, 2) != other.name.substr(0, 2);
    return one.name != other.name && (two_airlines || !one.from.empty() || !one.to.empty());
}

void remove_merged(Movements& movements, const std::vector<bool>& merged) {
    std::vector<std::size_t> new_index(merged.size());
    std::vector<Movement> kept;
    for (std::size_t index = 0; index < merged.size(); ++index) {
        new_index[index] = kept.size();
        if (!merged[index]) {
            kept.push_back(std::move(movements.all[index]));
        }
    }
    for (Movement& movement : kept) {
        movement.partner = movement.partner ? std::optional{new_index[*movement.partner]} : std::nullopt;
    }
    movements.all = std::move(kept);
}

}  // namespace

void find_codeshares(Movements& movements, const Table& table, const GateCells& cells, Reading& reading) {
    auto& all = movements.all;
    const auto whereabouts = [&](const Movement& movement) {
        const std::string gate = gate_key(cells.name(movement));
        const std::string places = lower_case(movement.flight.from + '\n' + movement.flight.to);
        return places.size() == 1 && (gate.empty() || gate == "remote") ? "" : gate + '\n' + places;
    };
    // Rows that are turnarounds must agree at both ends.
    const auto key = [&](const Movement& movement) -> std::string {
        std::string own = whereabouts(movement);
        if (!movement.partner) {
            return own;
        }
        const Movement& other = all[*movement.partner];
        const std::string others = whereabouts(other);
        return own.empty() || others.empty() ? "" : fmt::format("{}\n{}\n{}", own, others, other.flight.time);
    };
    const TableColumn tail = table.peek(schedule_headings().tail);
    const auto tail_of = [&](std::size_t index) { return loose_name(table.value(all[index].row, tail)); };
    std::vector<bool> merged(all.size());
    std::size_t groups = 0;
    std::vector<std::size_t> example;
    each_group(all, key, [&](Group group) {
        const auto flown = std::ranges::find_if(group, [&](std::size_t index) { return !tail_of(index).empty(); });
        const std::size_t main = flown == group.end() ? group.front() : *flown;
        Flight& flight = all[main].flight;
        bool shared = false;
        for (const std::size_t index : group) {
            shared = shared || may_share(all[index].flight, flight);
            if (index != main && reading.dialect.merge_codeshares) {
                merged[index] = true;
                all[main].codeshare_rows.push_back(all[index].row);
                all[main].aliases.push_back(all[index].flight.name);
                flight.passengers = flight.passengers ? flight.passengers : all[index].flight.passengers;
                flight.delay = flight.delay ? flight.delay : all[index].flight.delay;
                table.skip(all[index].row, "codeshare");
            }
        }
        if (shared && groups++ == 0) {
            example.assign(group.begin(), group.end());
        }
    });
    if (std::ranges::count(merged, true) > 0) {
        reading.used.insert("codeshares");
        remove_merged(movements, merged);
    } else if (groups > 0) {
        std::vector<std::string> names(example.size());
        std::ranges::transform(example, names.begin(),
                               [&](std::size_t index) { return in_quotes(all[index].flight.name); });
        reading.reporter.warn(
            table.location(all[example[1]].row),
            fmt::format("{} rows share their type, time, gate and places, as codeshares do: {}{}", names.size(),
                        listed(names, 4), groups > 1 ? fmt::format(", the first of {} such groups", groups) : ""),
            "each row is read as an aircraft of its own; `codeshares` merge makes one flight of them");
    }
    warn_of_repeats(all, table, reading.reporter);
}

}  // namespace scenario::schedule_tables
