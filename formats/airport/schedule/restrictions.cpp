#include "formats/airport/schedule/restrictions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "formats/airport/schedule/movements.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

std::vector<std::string_view> list_items(std::string_view cell, std::string_view separators) {
    auto items = split(cell, separators);
    std::erase(items, std::string_view{});
    return items;
}

std::string Restrictions::Criterion::key(std::string_view value) const {
    const auto type = direction ? schedule::parse_flight_type(value) : std::nullopt;
    return type ? std::string{to_string(*type)} : loose_name(value);
}

void Restrictions::Criterion::read_rules(const Table& rules, std::size_t column, Reporter& reporter) {
    const std::unordered_set<std::string_view> different{cells.begin(), cells.end()};
    direction = std::ranges::all_of(
        different, [](std::string_view cell) { return cell.empty() || schedule::parse_flight_type(cell); });
    std::unordered_set<std::string> flown;
    for (const std::string_view cell : different) {
        for (const auto value : list_items(cell)) {
            flown.insert(key(value));
        }
    }
    const auto is_flown = [&](std::string_view value) { return flown.contains(key(value)); };
    open_to_all.assign(rules.rows(), true);
    bool warned = false;
    for (std::size_t row = 0; row < rules.rows(); ++row) {
        const std::string_view cell = rules.text(row, column);
        for (const auto value : list_items(may_be_code(cell) && is_flown(cell) ? cell : rules.value(row, column))) {
            if (!warned && !is_flown(value) &&
                (is_one_of(lower_case(value), {"any", "all", "*"}) ||
                 std::ranges::any_of(list_items(value, ",;/"), is_flown))) {
                warned = true;
                reporter.warn(rules.location(row),
                              fmt::format("{} {} is read as one value, which no flight has", heading, in_quotes(value)),
                              "put | between the values that are accepted, or leave the cell empty for all");
            }
            open_to_all[row] = false;
            rows_listing[key(value)].push_back(row);
        }
    }
}

Restrictions::Restrictions(const Table& rules, const ScheduleReader& flights, Reporter& reporter) {
    std::vector<std::string> unmatched;
    for (const std::size_t column : rules.unread_columns()) {
        const std::string heading = rules.name(column);
        if (auto cells = flights.column(heading)) {
            rules.use(column, heading);
            m_criteria.push_back({heading, std::move(*cells)});
            m_criteria.back().read_rules(rules, column, reporter);
        } else {
            unmatched.push_back(in_quotes(rules.heading(column)));
        }
    }
    if (!unmatched.empty()) {
        reporter.note(rules.header_location(),
                      fmt::format("the schedule has no column {}, so no rule is made from {}",
                                  listed(unmatched, 10, "or"), unmatched.size() == 1 ? "it" : "them"));
    }
}

std::vector<Restrictions::Value> Restrictions::values(std::uint32_t flight) const {
    std::vector<Value> found;
    for (std::size_t index = 0; index < m_criteria.size(); ++index) {
        const Criterion& criterion = m_criteria[index];
        const std::string_view cell = criterion.cells[flight];
        if (!may_be_code(cell) || criterion.rows_listing.contains(criterion.key(cell))) {
            for (const auto value : list_items(cell)) {
                found.emplace_back(index, value);
            }
        }
    }
    return found;
}

std::vector<bool> Restrictions::accepting(const Value& value) const {
    const Criterion& criterion = m_criteria[value.first];
    std::vector<bool> rows = criterion.open_to_all;
    if (const auto listing = criterion.rows_listing.find(criterion.key(value.second));
        listing != criterion.rows_listing.end()) {
        for (const std::size_t row : listing->second) {
            rows[row] = true;
        }
    }
    return rows;
}

bool Restrictions::accepts(std::size_t row, std::uint32_t flight) const {
    return std::ranges::all_of(values(flight), [&](const Value& value) -> bool { return accepting(value)[row]; });
}

std::string Restrictions::describe(const Value& value) const {
    return fmt::format("{} {}", m_criteria[value.first].heading, in_quotes(value.second));
}

}  // namespace scenario
