#pragma once

#include <scenario/schedule.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Rules about which gates accept which stays, beyond those of a gate table.

namespace scenario {

/// The gate in the flight's own row.
[[nodiscard]] GateIndex given_gate(const Schedule& schedule, const Flight& flight);

/// The largest size letter of the stay's flights and, if it is towed, of its other part. 0 if none has one.
[[nodiscard]] char aircraft_size(const Schedule& schedule, const Stay& stay);

/// Also closes to the kind the gates that do not accept the trait.
void add_trait(StayKind& kind, const StayKind::Trait& trait);

/// Gives each stay the trait that `trait_of` returns, or none for null. Stays with the same trait must get the same
/// pointer. A stay may always keep its given gate. Returns whether the rule closes any gate to any stay.
bool add_gate_rule(Schedule& schedule, const std::function<const StayKind::Trait*(const Stay&)>& trait_of);

/// Adds a rule: a flight may use only the gates that the given plan uses for flights with the same value, in any letter
/// case. `values` is by flight. An empty value is free of the rule.
void keep_gates_by(Schedule& schedule, std::string_view column, std::span<const std::string_view> values);

/// Adds the rules about sizes, airlines and origins that the given plan shows, except those that are stated already.
/// Returns each one that closes some gate to some stay, in words.
std::vector<std::string> infer_gate_rules(Schedule& schedule);

/// Frees these stays of their traits that give way.
void give_way(Schedule& schedule, std::span<const std::uint32_t> stays);
/// A copy in which all stays are free of them.
[[nodiscard]] Schedule with_firm_rules_only(Schedule schedule);

}  // namespace scenario
