#include <scenario/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

GateFinder::GateFinder(const std::vector<Gate>& gates) {
    for (GateIndex gate = 0; gate < gates.size(); ++gate) {
        m_names.push_back(gates[gate].name);
        m_exact.emplace_back(gates[gate].name, gate);
        m_loose.emplace_back(loose_name(gates[gate].name), gate);
        m_alike.emplace_back(gate_key(gates[gate].name), gate);
    }
    std::ranges::sort(m_exact);
    std::ranges::sort(m_loose);
    std::ranges::sort(m_alike);
}

std::optional<GateIndex> GateFinder::find(std::string_view name) const {
    const auto only = [](const Entries& entries, const std::string& key) {
        const auto found = std::ranges::equal_range(entries, key, {}, &Entries::value_type::first);
        return found.size() == 1 ? std::optional{found.front().second} : std::nullopt;
    };
    if (const auto gate = only(m_exact, std::string{name})) {
        return gate;
    }
    const std::string key = loose_name(name);
    const auto gate = key == "remote" ? remote_gate : only(m_loose, key);
    return gate ? gate : only(m_alike, gate_key(name));
}

GateIndex GateFinder::require(std::string_view name, const Location& where) const {
    if (const auto gate = find(name)) {
        return *gate;
    }
    std::vector<std::string> names(m_names.size());
    std::ranges::transform(m_names, names.begin(), printable);
    throw Error{where, fmt::format("there is no gate {}", in_quotes(name)),
                fmt::format("the gates are {}; 'remote' is a stand served by bus", listed(names, 30))};
}

std::vector<Gate> numbered_gates(std::size_t count) {
    std::vector<Gate> gates(count);
    for (std::size_t gate = 0; gate < count; ++gate) {
        gates[gate].name = std::to_string(gate + 1);
    }
    return gates;
}

}  // namespace scenario
