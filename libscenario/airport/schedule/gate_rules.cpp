#include "libscenario/airport/schedule/gate_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

using Trait = StayKind::Trait;

/// Reads the given plan for what each gate can do.
class RuleFinder {
public:
    explicit RuleFinder(Schedule& schedule)
        : m_schedule{schedule}, m_unused(schedule.gates.size(), true), m_on_unused_pier(schedule.gates.size()) {
        for (const Flight& flight : schedule.flights) {
            if (const GateIndex gate = given_gate(schedule, flight); at_terminal(gate)) {
                m_unused[gate] = false;
            }
        }
        for (GateIndex gate = 0; gate < m_unused.size(); ++gate) {
            m_piers[schedule.gates[gate].pier].push_back(gate);
        }
        for (const auto& [name, gates] : m_piers) {
            if (std::ranges::all_of(gates, [&](GateIndex gate) -> bool { return m_unused[gate]; })) {
                std::ranges::for_each(gates, [&](GateIndex gate) { m_on_unused_pier[gate] = true; });
            }
        }
    }

    bool keep_sizes() {
        std::vector<char> largest(m_unused.size());
        for (const Flight& flight : m_schedule.flights) {
            if (const GateIndex gate = given_gate(m_schedule, flight); at_terminal(gate)) {
                largest[gate] = std::max(largest[gate], aircraft_size(m_schedule, m_schedule.stays[flight.stay]));
            }
        }
        // An aircraft of no known size may be as large as its given gate allows. That is a guess, so it gives way.
        std::map<std::pair<char, bool>, Trait> traits;
        return add_gate_rule(m_schedule, [&](const Stay& stay) -> const Trait* {
            const char known = aircraft_size(m_schedule, stay);
            const char size = known == 0 && at_terminal(stay.gate) ? largest[stay.gate] : known;
            const auto [entry, added] = traits.try_emplace({size, known == 0});
            if (added) {
                entry->second = {fmt::format("an aircraft {} size {} (larger than its given ones)",
                                             known == 0 ? "that may be of" : "of", size),
                                 {},
                                 known == 0};
                for (const char limit : largest) {
                    entry->second.accepted.push_back(limit == 0 || limit >= size);
                }
            }
            return &entry->second;
        });
    }

    bool keep_airlines() {
        std::map<std::string, Trait> gates;
        std::map<std::string, Trait> piers;
        for (const Flight& flight : m_schedule.flights) {
            if (const GateIndex gate = own_gate(flight); at_terminal(gate) && !flight.airline.empty()) {
                const std::string key = lower_case(flight.airline);
                if (!gates.contains(key)) {
                    const std::string airline = "airline " + in_quotes(flight.airline);
                    gates[key] = {airline + " (kept to its given gates)", m_unused, true};
                    piers[key] = {"an arrival of " + airline + " (kept to its given piers)", m_on_unused_pier, true};
                }
                gates[key].accepted[gate] = true;
                open_pier(piers[key], gate);
            }
        }
        const auto first = [&](const Stay& stay) -> const Flight& { return m_schedule.flights[stay.first_flight()]; };
        // An unused gate is open to every airline, but must not lead an arrival to another airline's arrival hall.
        const bool by_pier = add_gate_rule(m_schedule, [&](const Stay& stay) {
            return stay.arrival && !first(stay).from.empty() ? find(piers, first(stay).airline) : nullptr;
        });
        return add_gate_rule(m_schedule, [&](const Stay& stay) { return find(gates, first(stay).airline); }) || by_pier;
    }

    bool keep_origins() {
        std::map<std::string, Trait> traits;
        for (const Flight& flight : m_schedule.flights) {
            const GateIndex gate = own_gate(flight);
            if (at_terminal(gate) && flight.type == FlightType::arrival && !flight.from.empty()) {
                const auto [entry, added] = traits.try_emplace(lower_case(flight.from));
                if (added) {
                    entry->second = {
                        fmt::format("an arrival from {} (kept to its given piers)", in_quotes(flight.from)),
                        m_on_unused_pier};
                }
                open_pier(entry->second, gate);
            }
        }
        return add_gate_rule(m_schedule, [&](const Stay& stay) {
            return stay.arrival ? find(traits, m_schedule.flights[*stay.arrival].from) : nullptr;
        });
    }

private:
    /// For a trait that accepts whole piers.
    void open_pier(Trait& trait, GateIndex gate) const {
        if (!trait.accepted[gate]) {
            for (const GateIndex same : m_piers.at(m_schedule.gates[gate].pier)) {
                trait.accepted[same] = true;
            }
        }
    }

    [[nodiscard]] GateIndex own_gate(const Flight& flight) const {
        return flight.borrows_gate ? no_gate : given_gate(m_schedule, flight);
    }

    [[nodiscard]] static const Trait* find(const std::map<std::string, Trait>& traits, std::string_view value) {
        const auto found = traits.find(lower_case(value));
        return found == traits.end() ? nullptr : &found->second;
    }

    Schedule& m_schedule;
    std::vector<bool> m_unused;  ///< By gate: the plan has no flight there.
    std::vector<bool> m_on_unused_pier;
    std::map<std::string_view, std::vector<GateIndex>> m_piers;
};

}  // namespace

GateIndex given_gate(const Schedule& schedule, const Flight& flight) {
    const Stay& stay = schedule.stays[flight.stay];
    return flight.type == FlightType::departure && stay.departure_gate != no_gate ? stay.departure_gate : stay.gate;
}

char aircraft_size(const Schedule& schedule, const Stay& stay) {
    const Stay& other = stay.other_part ? schedule.stays[*stay.other_part] : stay;
    char size = 0;
    for (const auto flight : {stay.arrival, stay.departure, other.arrival, other.departure}) {
        size = flight ? std::max(size, schedule.flights[*flight].size) : size;
    }
    return size;
}

void add_trait(StayKind& kind, const Trait& trait) {
    kind.accepted.resize(trait.accepted.size(), true);
    for (std::size_t gate = 0; gate < kind.accepted.size(); ++gate) {
        kind.accepted[gate] = kind.accepted[gate] && trait.accepted[gate];
    }
    kind.traits.push_back(trait);
}

bool add_gate_rule(Schedule& schedule, const std::function<const Trait*(const Stay&)>& trait_of) {
    std::map<std::tuple<std::uint32_t, const Trait*, GateIndex>, std::uint32_t> kinds;
    const std::size_t kinds_before = schedule.kinds.size();
    for (Stay& stay : schedule.stays) {
        const Trait* trait = stay.pinned ? nullptr : trait_of(stay);
        if (trait == nullptr) {
            continue;
        }
        const GateIndex exception = at_terminal(stay.gate) && !trait->accepted[stay.gate] ? stay.gate : no_gate;
        const auto [entry, added] = kinds.try_emplace({stay.kind, trait, exception}, stay.kind);
        if (added && std::ranges::count(trait->accepted, false) > 0) {
            Trait own = *trait;
            if (exception != no_gate) {
                own.accepted[exception] = true;
            }
            entry->second = static_cast<std::uint32_t>(schedule.kinds.size());
            schedule.kinds.push_back(schedule.kinds[stay.kind]);
            add_trait(schedule.kinds.back(), own);
        }
        stay.kind = entry->second;
    }
    return schedule.kinds.size() > kinds_before;
}

void keep_gates_by(Schedule& schedule, std::string_view column, std::span<const std::string_view> values) {
    std::map<std::string, Trait> traits;
    std::vector<const Trait*> of_flight;
    for (const Flight& flight : schedule.flights) {
        const std::string_view value = values[of_flight.size()];
        const auto [entry, added] = traits.try_emplace(lower_case(value));
        if (added) {
            entry->second = {fmt::format("{} {} (kept to its given gates)", printable(column), in_quotes(value)),
                             std::vector<bool>(schedule.gates.size())};
        }
        if (const GateIndex gate = given_gate(schedule, flight); at_terminal(gate)) {
            entry->second.accepted[gate] = true;
        }
        of_flight.push_back(value.empty() ? nullptr : &entry->second);
    }
    add_gate_rule(schedule, [&](const Stay& stay) { return of_flight[stay.first_flight()]; });
    add_gate_rule(schedule, [&](const Stay& stay) {
        const Trait* last = of_flight[stay.departure.value_or(stay.first_flight())];
        return last == of_flight[stay.first_flight()] ? nullptr : last;
    });
}

std::vector<std::string> infer_gate_rules(Schedule& schedule) {
    RuleFinder finder{schedule};
    std::vector<std::string> rules;
    if (!schedule.stated.sizes && finder.keep_sizes()) {
        rules.emplace_back("a gate takes no larger aircraft than it has there");
    }
    if (!schedule.stated.airlines && finder.keep_airlines()) {
        rules.emplace_back("an airline keeps to its gates");
    }
    if (!schedule.stated.origins && finder.keep_origins()) {
        rules.emplace_back("arrivals from one origin keep to their piers");
    }
    std::vector<std::uint32_t> homeless;
    for (std::uint32_t stay = 0; stay < schedule.stays.size(); ++stay) {
        const std::vector<bool>& accepted = schedule.kinds[schedule.stays[stay].kind].accepted;
        if (!accepted.empty() && std::ranges::find(accepted, true) == accepted.end()) {
            homeless.push_back(stay);
        }
    }
    give_way(schedule, homeless);
    return rules;
}

void give_way(Schedule& schedule, std::span<const std::uint32_t> stays) {
    std::map<std::uint32_t, std::uint32_t> firm_kinds;
    for (const std::uint32_t stay : stays) {
        std::uint32_t& kind = schedule.stays[stay].kind;
        const auto [entry, added] = firm_kinds.try_emplace(kind, kind);
        if (added && std::ranges::any_of(schedule.kinds[kind].traits, &Trait::gives_way)) {
            StayKind firm;
            for (const Trait& trait : schedule.kinds[kind].traits) {
                if (!trait.gives_way) {
                    add_trait(firm, trait);
                }
            }
            entry->second = static_cast<std::uint32_t>(schedule.kinds.size());
            schedule.kinds.push_back(std::move(firm));
        }
        kind = entry->second;
    }
}

Schedule with_firm_rules_only(Schedule schedule) {
    std::vector<std::uint32_t> all(schedule.stays.size());
    std::iota(all.begin(), all.end(), 0);
    give_way(schedule, all);
    return schedule;
}

}  // namespace scenario
