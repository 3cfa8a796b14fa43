#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "formats/airport/schedule/aircraft.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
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

/// `UA` and 5468 of `UA5468`, or of `UAL 5468`. The number is 0 if the name has none.
std::pair<std::string, std::int64_t> split_flight_name(std::string_view name) {
    const std::string key = heading_key(name);
    const std::size_t letters = std::min<std::size_t>(
        key.size() > 2 && std::isalpha(static_cast<unsigned char>(key[2])) != 0 ? 3 : 2, key.size());
    const std::string rest = key.substr(letters);
    return {key.substr(0, letters), parse_integer(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0)};
}

class CodeshareFinder {
public:
    CodeshareFinder(const std::vector<Movement>& all, const Table& table, const GateCells& cells, bool needs_places)
        : m_all{all}, m_table{table}, m_cells{cells}, m_needs_places{needs_places} {
        each_group(
            all, [&](const Movement& movement) { return key(movement); }, [&](Group group) { add_aircraft(group); });
        if (!m_groups.empty()) {
            count_airlines();
        }
    }

    /// The movements of each aircraft that has more than one.
    [[nodiscard]] const std::vector<std::vector<std::size_t>>& groups() const { return m_groups; }

    /// Without gates, two aircraft may share a time and a route by chance: at San Francisco, about one in a hundred
    /// does. In a table that lists codeshares, most rows have one.
    [[nodiscard]] bool groups_are_chance() const {
        constexpr std::size_t flights_for_each_group = 20;
        return m_groups.size() * flights_for_each_group < m_all.size() &&
               std::ranges::all_of(
                   m_groups,
                   [&](Group group) {
                       return group.size() == 2 && gate(first_of_row(group[0])).empty() &&
                              (tail(group[0]).empty() || tail(group[1]).empty());
                   });
    }

    /// The one whose airline flies it. Boards give that row the tail or the type. Failing that, codeshares seldom have
    /// a number under 1000, an airline flies from its own gates, and it flies more of its rows than its partners do.
    [[nodiscard]] std::size_t flown(Group group) const {
        return std::ranges::min(group, {}, [&](std::size_t index) {
            const Movement& movement = first_of_row(index);
            const auto [airline, number] = split_flight_name(movement.flight.name);
            const Presence own_gate = gate(movement).empty() ? Presence{} : m_presence.at(at_gate(movement));
            const Presence pier = m_presence.at(at_pier(movement));
            return std::tuple{tail(index).empty(),
                              type(index).empty(),
                              number >= 1000,
                              -own_gate.flown,
                              -own_gate.listed,
                              -static_cast<double>(pier.flown) / pier.listed,
                              number,
                              movement.flight.name};
        });
    }

private:
    /// An airline's rows at a gate or on a pier.
    struct Presence {
        int listed{};
        int flown{};  ///< Those that are known to be no codeshares.
    };

    [[nodiscard]] std::string tail(std::size_t index) const {
        return tail_key(m_table.value(m_all[index].row, m_tail));
    }
    [[nodiscard]] std::string type(std::size_t index) const {
        return loose_name(m_table.value(m_all[index].row, m_type));
    }

    /// Both flights of a row that is a turnaround are judged by its arrival, so that they choose the same row.
    [[nodiscard]] const Movement& first_of_row(std::size_t index) const {
        return m_all[std::min(index, m_all[index].partner.value_or(index))];
    }

    [[nodiscard]] std::string gate(const Movement& movement) const {
        const std::string name = gate_key(m_cells.name(movement));
        return name == "remote" ? "" : name;
    }
    [[nodiscard]] std::string at_gate(const Movement& movement) const {
        return split_flight_name(movement.flight.name).first + " at " + gate(movement);
    }
    [[nodiscard]] std::string at_pier(const Movement& movement) const {
        return split_flight_name(movement.flight.name).first + " on " + gate_letters(gate(movement));
    }

    /// Empty if the row says too little to show a codeshare.
    [[nodiscard]] std::string whereabouts(const Movement& movement) const {
        const Flight& flight = movement.flight;
        const bool has_places = !flight.from.empty() || !flight.to.empty();
        const bool shows = (has_places || !m_needs_places) && (!gate(movement).empty() || !far_end(flight).empty());
        return shows ? lower_case(fmt::format("{}\n{}\n{}", gate_key(m_cells.name(movement)), flight.from, flight.to))
                     : "";
    }

    /// Rows that are turnarounds must agree at both ends.
    [[nodiscard]] std::string key(const Movement& movement) const {
        std::string own = whereabouts(movement);
        if (!movement.partner) {
            return own;
        }
        const Movement& other = m_all[*movement.partner];
        const std::string others = whereabouts(other);
        return own.empty() || others.empty() ? "" : fmt::format("{}\n{}\n{}", own, others, other.flight.time);
    }

    /// Rows with different tails are different aircraft. So are rows with different types that no gate joins.
    void add_aircraft(Group group) {
        const bool has_tails = std::ranges::any_of(group, [&](std::size_t index) { return !tail(index).empty(); });
        const bool by_type = !has_tails && gate(first_of_row(group.front())).empty();
        std::map<std::string, std::vector<std::size_t>> aircraft;
        for (const std::size_t index : group) {
            aircraft[by_type ? type(index) : tail(index)].push_back(index);
        }
        if (aircraft.size() > 1 && aircraft.begin()->first.empty()) {
            const auto unnamed = aircraft.extract(aircraft.begin());
            std::ranges::copy(unnamed.mapped(), std::back_inserter(aircraft.begin()->second));
        }
        for (auto& [name, rows] : aircraft) {
            if (rows.size() > 1) {
                m_groups.push_back(std::move(rows));
            }
        }
    }

    void count_airlines() {
        std::vector<bool> grouped(m_all.size());
        for (const Group group : m_groups) {
            std::ranges::for_each(group, [&](std::size_t index) { grouped[index] = true; });
        }
        for (std::size_t index = 0; index < m_all.size(); ++index) {
            const bool flown = !grouped[index] || !tail(index).empty() || !type(index).empty();
            for (const std::string& place : {at_gate(m_all[index]), at_pier(m_all[index])}) {
                Presence& presence = m_presence[place];
                ++presence.listed;
                presence.flown += flown ? 1 : 0;
            }
        }
    }

    const std::vector<Movement>& m_all;
    const Table& m_table;
    const GateCells& m_cells;
    bool m_needs_places;
    TableColumn m_tail = m_table.peek(schedule_headings().tail);
    TableColumn m_type = m_table.peek(schedule_headings().aircraft);
    std::vector<std::vector<std::size_t>> m_groups;
    std::unordered_map<std::string, Presence> m_presence;
};

}  // namespace

void merge_codeshares(Movements& movements, const Table& table, const GateCells& cells, Reading& reading) {
    auto& all = movements.all;
    const CodeshareFinder finder{all, table, cells, reading.dialect.codeshares != Codeshares::merge};
    if (finder.groups().empty()) {
        return;
    }
    reading.used.insert("codeshares");
    if (reading.dialect.codeshares == Codeshares::keep) {
        return;
    }
    if (reading.dialect.codeshares != Codeshares::merge && finder.groups_are_chance()) {
        const std::string words = fmt::format("none, despite {} of rows with the same type, time and places",
                                              counted(finder.groups().size(), "pair"));
        reading.reporter.report({Severity::note, table.location(all[finder.groups().front().back()].row),
                                 "codeshares are taken to be " + words,
                                 "with no gates, so few may agree by chance; `codeshares` merge joins them"});
        movements.assumed.emplace_back("codeshares", words);
        return;
    }
    std::vector<bool> merged(all.size());
    for (const Group group : finder.groups()) {
        const std::size_t flown = finder.flown(group);
        Flight& flight = all[flown].flight;
        for (const std::size_t index : group) {
            if (index != flown) {
                merged[index] = true;
                all[flown].codeshare_rows.push_back(all[index].row);
                flight.aliases.push_back(all[index].flight.name);
                flight.passengers = flight.passengers ? flight.passengers : all[index].flight.passengers;
                flight.delay = flight.delay ? flight.delay : all[index].flight.delay;
                table.skip(all[index].row, "codeshare");
            }
        }
    }
    movements.assumed.emplace_back("codeshares",
                                   fmt::format("{} merged into other flights with the same type, time, gate and places",
                                               counted(std::ranges::count(merged, true), "flight")));
    remove_merged(movements, merged);
}

void warn_of_repeats(const Movements& movements, const Table& table, Reporter& reporter) {
    const std::vector<Movement>& all = movements.all;
    std::vector<std::pair<std::size_t, std::size_t>> repeats;  // Each repeat, with the movement that it repeats.
    each_group(
        all, [](const Movement& movement) { return gate_key(movement.flight.name); },
        [&](Group group) {
            const Flight& flight = all[group[0]].flight;
            for (const std::size_t index : group.subspan(1)) {
                if (!all[group[0]].partner || flight.type == FlightType::arrival) {
                    repeats.emplace_back(index, group[0]);
                }
            }
        });
    if (!repeats.empty()) {
        const Flight& first = all[repeats.front().second].flight;
        reporter.warn(table.location(all[repeats.front().first].row),
                      fmt::format("this row repeats line {}: flight {}, with the same type and time{}", first.line,
                                  in_quotes(first.name),
                                  repeats.size() > 1 ? fmt::format("; {} rows are repeats", repeats.size()) : ""),
                      "each row is read as an aircraft of its own; remove the repeats");
    }
}

}  // namespace scenario::schedule
