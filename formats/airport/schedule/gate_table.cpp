#include "formats/airport/schedule/gate_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "formats/airport/schedule/aircraft.hpp"
#include "formats/airport/schedule/closures.hpp"
#include "formats/airport/schedule/headings.hpp"
#include "formats/airport/schedule/restrictions.hpp"
#include "libscenario/airport/schedule/gate_rules.hpp"
#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

struct GateHeadings {
    Headings gate = schedule_headings().gate;
    Headings walk{"walk", "walk m", "walk metres", "walk meters", "walking distance"};
    Headings closed{"closed", "closures", "closed periods"};
    Headings blocks{"blocks", "neighbours", "neighbors"};
    Headings max_size{"max_size", "maximum size", "max code", "code letter"};
    Headings manual{"manual", "manual only"};
    Headings entrance{"entrance"};

    [[nodiscard]] Headings all() const {
        return all_headings({gate, walk, closed, blocks, max_size, manual, entrance});
    }
};

const GateHeadings& gate_headings() {
    static const GateHeadings headings;
    return headings;
}

}  // namespace

std::vector<Gate> named_gates(const std::vector<std::string>& names) {
    std::vector<Gate> gates(names.size());
    std::ranges::transform(names, gates.begin(), [](const std::string& name) { return Gate{.name = name}; });
    return gates;
}

void check_gate_count(std::size_t count, const Location& where) {
    if (count > ScheduleLimits::gates) {
        throw Error{where, fmt::format("the gates pass the limit of {}", ScheduleLimits::gates),
                    "check that this column holds gates, or take one terminal at a time"};
    }
}

Table open_gate_table(const Source& source, const ScheduleDialect& dialect) {
    return open_table(source, dialect, gate_headings().all());
}

GateTable::GateTable(Table table, const std::vector<std::string>& names, const Movements& movements, Reading& reading)
    : m_table{std::move(table)} {
    constexpr double longest_walk = 1e6;
    read_names(names);
    const TableColumn walk = m_table.find(gate_headings().walk);
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const GateIndex gate = m_gate_of_row[row];
        (at_terminal(gate) ? m_gates[gate].walk_metres : m_remote_walk) = m_table.number(row, walk, 0, longest_walk);
    }
    const bool some = std::ranges::any_of(m_gates, [](const Gate& gate) { return gate.walk_metres.has_value(); });
    for (std::size_t row = 0; some && names.empty() && row < m_table.rows(); ++row) {
        if (const GateIndex gate = m_gate_of_row[row]; at_terminal(gate) && !m_gates[gate].walk_metres) {
            throw Error{m_table.location(row), fmt::format("gate {} has no walk", in_quotes(m_gates[gate].name)),
                        "give every gate a walk in metres, or none"};
        }
    }
    read_rules();
    read_neighbours();
    if (const TableColumn closed = m_table.find(gate_headings().closed); closed && !reading.dialect.bare_plan) {
        read_closures(m_table, *closed, m_gate_of_row, movements, m_gates, reading);
    }
    if (names.empty()) {
        check_names(reading.reporter);
    }
}

void GateTable::check_names(Reporter& reporter) const {
    std::map<std::string, std::string_view> spellings;
    for (const Gate& gate : m_gates) {
        if (const auto [first, added] = spellings.try_emplace(gate_key(gate.name), gate.name); !added) {
            reporter.warn({m_table.file()}, fmt::format("{} and {} are spelt nearly alike, but are read as two gates",
                                                        in_quotes(first->second), in_quotes(gate.name)));
        }
    }
    const auto wordy = std::ranges::find_if(
        m_gates, [](const Gate& gate) { return gate_key(gate.name).find_first_of("0123456789") == std::string::npos; });
    if (m_gates.size() > 1 && wordy == m_gates.end() - 1) {
        reporter.warn(m_table.location(m_table.rows() - 1),
                      fmt::format("{} is read as a gate, though all the others have numbers", in_quotes(wordy->name)),
                      "if it is a total or a remark, remove it");
    }
}

void GateTable::read_rules() {
    const TableColumn max_size = m_table.find(gate_headings().max_size);
    const TableColumn manual = m_table.find(gate_headings().manual);
    const TableColumn entrance = m_table.find(gate_headings().entrance);
    m_max_size.resize(m_gates.size());
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const std::string_view size = m_table.value(row, max_size);
        if (!size.empty() && size_letter(size) == 0) {
            throw m_table.error(row, *max_size, "is not an ICAO code letter",
                                "write one from A to F, or nothing for any size");
        }
        if (const GateIndex gate = m_gate_of_row[row]; at_terminal(gate)) {
            m_max_size[gate] = size_letter(size);
            m_gates[gate].manual = m_table.yes_no(row, manual).value_or(false);
            m_gates[gate].entrance = m_table.value(row, entrance);
        }
    }
}

void GateTable::read_names(const std::vector<std::string>& names) {
    const std::size_t column = m_table.require(gate_headings().gate);
    m_gates = named_gates(names);
    const GateFinder finder{m_gates};
    std::unordered_map<std::string, std::size_t> first_rows;
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const std::string_view name = m_table.value(row, column);
        if (name.empty()) {
            throw Error{m_table.location(row), "this row names no gate", "give each row a gate"};
        }
        if (const auto [first, added] = first_rows.try_emplace(loose_name(name), row); !added) {
            throw m_table.error(row, column, fmt::format("is on line {} too", m_table.location(first->second).line),
                                "give each gate one row, with | between the values that it accepts");
        }
        if (!names.empty() || finder.find(name) == remote_gate) {
            m_gate_of_row.push_back(finder.require(name, m_table.location(row)));
            continue;
        }
        m_gate_of_row.push_back(static_cast<GateIndex>(m_gates.size()));
        m_gates.push_back({.name = std::string{name}});
        check_gate_count(m_gates.size(), m_table.location(row));
    }
    if (m_gates.empty()) {
        throw Error{m_table.header_location(), "the table has no gates", "list them below the header"};
    }
}

void GateTable::read_neighbours() {
    const TableColumn column = m_table.find(gate_headings().blocks);
    const GateFinder finder{m_gates};
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        const GateIndex gate = m_gate_of_row[row];
        for (const auto name : list_items(m_table.value(row, column))) {
            const GateIndex other = finder.require(name, m_table.location(row));
            if (other == gate || !at_terminal(other) || !at_terminal(gate)) {
                throw m_table.error(row, *column, "is not a neighbour", "list other gates, with | between them");
            }
            m_gates[gate].blocks.push_back(other);
            m_gates[other].blocks.push_back(gate);
        }
    }
    for (Gate& gate : m_gates) {
        std::ranges::sort(gate.blocks);
        gate.blocks.erase(std::ranges::unique(gate.blocks).begin(), gate.blocks.end());
    }
}

std::vector<char> GateTable::sizes(const Schedule& schedule, Reporter& reporter) const {
    std::vector<char> letters(schedule.stays.size());
    if (std::ranges::max(m_max_size) == 0) {
        return letters;
    }
    std::ranges::transform(schedule.stays, letters.begin(),
                           [&](const Stay& stay) { return aircraft_size(schedule, stay); });
    if (const auto first = std::ranges::find(letters, 0); first != letters.end()) {
        reporter.warn(schedule.location(schedule.flights[schedule.stays[first - letters.begin()].first_flight()]),
                      fmt::format("max_size does not limit {} of unknown size, such as this one",
                                  counted(std::ranges::count(letters, 0), "stay")),
                      "give each flight an aircraft (a type such as B738) or a size (A to F)");
    }
    return letters;
}

void GateTable::read_piers(Schedule& schedule, const ScheduleReader& flights) const {
    const TableColumn pier = m_table.peek(schedule_headings().pier);
    // A column that the schedule has too is also a rule, so it stays unread for Restrictions to find.
    if (pier && !flights.column(m_table.name(*pier))) {
        m_table.use(*pier, "pier");
    }
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        if (const GateIndex gate = m_gate_of_row[row]; at_terminal(gate)) {
            schedule.gates[gate].pier = loose_name(m_table.value(row, pier));
        }
    }
}

void GateTable::classify(Schedule& schedule, const ScheduleReader& flights, Reporter& reporter) const {
    read_piers(schedule, flights);
    const Restrictions restrictions{m_table, flights, reporter};
    const std::vector<char> letters = sizes(schedule, reporter);
    schedule.stated.sizes = std::ranges::max(m_max_size) != 0;
    const bool some_manual = std::ranges::any_of(m_gates, &Gate::manual);
    const auto trait = [&](std::string description, const auto& accepts) {
        StayKind::Trait made{std::move(description), std::vector<bool>(m_gates.size(), true)};
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (const GateIndex gate = m_gate_of_row[row]; at_terminal(gate)) {
                made.accepted[gate] = accepts(row, gate);
            }
        }
        return made;
    };
    using Key = std::tuple<std::vector<Restrictions::Value>, char, bool>;
    std::map<Key, std::uint32_t> kinds{{Key{}, 0}};
    for (std::size_t index = 0; index < schedule.stays.size(); ++index) {
        Stay& stay = schedule.stays[index];
        std::vector<Restrictions::Value> values;
        for (const auto flight : {stay.arrival, stay.departure}) {
            std::ranges::copy(flight ? restrictions.values(*flight) : std::vector<Restrictions::Value>{},
                              std::back_inserter(values));
        }
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        const char size = letters[index];
        const bool kept_from_manual = some_manual && !stay.pinned;
        const auto [entry, added] = kinds.try_emplace({values, size, kept_from_manual}, schedule.kinds.size());
        stay.kind = entry->second;
        if (!added) {
            continue;
        }
        StayKind& kind = schedule.kinds.emplace_back();
        for (const auto& value : values) {
            const std::vector<bool> rows = restrictions.accepting(value);
            add_trait(kind, trait(restrictions.describe(value), [&](std::size_t row, GateIndex) { return rows[row]; }));
        }
        if (size != 0) {
            add_trait(kind, trait(fmt::format("an aircraft of size {}", size), [&](std::size_t, GateIndex gate) {
                          return m_max_size[gate] == 0 || m_max_size[gate] >= size;
                      }));
        }
        if (kept_from_manual) {
            add_trait(kind, trait(std::string{unpinned_trait},
                                  [&](std::size_t, GateIndex gate) { return !m_gates[gate].manual; }));
        }
    }
}

}  // namespace scenario::schedule
