#include "formats/airport/day/protocol.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/airport/day/report.hpp"
#include "formats/io/text/json.hpp"
#include "libscenario/airport/day/checkpoints.hpp"
#include "libscenario/airport/day/other_plan.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

Json stay_json(const Simulation& simulation, std::uint32_t index) {
    const Schedule& schedule = simulation.schedule();
    const Stay& stay = schedule.stays[index];
    const Flight& flight = schedule.flights[stay.first_flight()];
    const FlightState state = simulation.flight(stay.first_flight());
    const Period planned = planned_period(schedule, stay, simulation.conditions().procedures);
    const auto passengers = [&](std::optional<std::uint32_t> of) { return of ? simulation.flight(*of).passengers : 0; };
    return {{"index", stay.first_flight()},
            {"name", flight.name},
            {"type", stay.turnaround() ? "turnaround" : to_string(flight.type)},
            {"gate", schedule.gate_name(state.gate)},
            {"scheduled", flight.time},
            {"planned_in", planned.start},
            {"planned_out", planned.end},
            {"arriving", passengers(stay.arrival)},
            {"departing", passengers(stay.departure)}};
}

Json gate_json(const Simulation& simulation, const Decision& decision, GateIndex gate) {
    const Schedule& schedule = simulation.schedule();
    const Stay& stay = schedule.stays[decision.stay];
    const Walks& walks = simulation.conditions().walks;
    const GateState state = simulation.gate(gate);
    const Minutes asks = std::max(simulation.now(), simulation.flight(stay.first_flight()).request);
    Json json{{"gate", schedule.gates[gate].name},
              {"allowed", schedule.accepts(gate, stay)},
              {"free", simulation.is_free(gate, decision.stay)},
              {"wait", simulation.expected_gate_in(gate, decision.stay) - asks},
              {"occupant",
               state.occupant ? Json(schedule.flights[schedule.stays[*state.occupant].first_flight()].name) : Json{}},
              {"queue", state.queue},
              {"walk", nullptr},
              {"distance", nullptr}};
    if (!walks.empty()) {
        json["walk"] = stay.departure ? walks.from_entrance[gate] : walks.to_exit[gate];
        json["distance"] = at_terminal(decision.gate)
                               ? Json(direct_walks(simulation.conditions()).between(decision.gate, gate))
                               : Json{};
    }
    return json;
}

/// A string, a whole number, or null for none.
GateIndex gate_from_json(const Json& value, const GateFinder& gates, const Location& where) {
    if (value.is_null() || (value.is_string() && value.get<std::string>().empty())) {
        return no_gate;
    }
    if (!value.is_string() && !value.is_number()) {
        throw Error{where, fmt::format("{} is not a gate", in_quotes(json_text(value))),
                    "write its name, such as \"12\""};
    }
    return gates.require(value.is_string() ? value.get<std::string>() : fmt::format("{}", value.get<double>()), where);
}

}  // namespace

std::string decision_line(const Simulation& simulation, const Decision& decision, const Episode& episode) {
    constexpr std::array<std::string_view, 3> reasons{"announce", "request", "freed"};
    const Schedule& schedule = simulation.schedule();
    const Cost cost = simulation.cost();
    Json gates = Json::array();
    for (GateIndex gate = 0; gate < schedule.gates.size(); ++gate) {
        gates.push_back(gate_json(simulation, decision, gate));
    }
    Json upcoming = Json::array();
    for (const std::uint32_t stay : simulation.open_stays()) {
        if (stay != decision.stay && simulation.flight(schedule.stays[stay].first_flight()).phase == Phase::scheduled) {
            upcoming.push_back(stay_json(simulation, stay));
        }
    }
    Json line{{"format-version", study_format_version},
              {"replication", episode.replication},
              {"compared", episode.compared},
              {"time", simulation.now()},
              {"reason", reasons[static_cast<std::size_t>(decision.reason)]},
              {"flight", stay_json(simulation, decision.stay)},
              {"gates", std::move(gates)},
              {"upcoming", std::move(upcoming)},
              {"cost",
               {{"total_delay", cost.total_delay},
                {"gate_wait", cost.gate_wait},
                {"passenger_wait", cost.passenger_wait},
                {"passenger_minutes", cost.passenger_minutes},
                {"gate_changes", cost.gate_changes}}}};
    for (std::size_t metric = 0; episode.last_day && metric < metric_names.size(); ++metric) {
        const auto value = episode.last_day->values[metric];
        line["last_day"][std::string{metric_names[metric]}] = value ? Json(*value) : Json{};
    }
    return json_text(line);
}

std::optional<GateIndex> read_answer(std::string_view line, const GateFinder& gates, const Location& where) {
    if (const auto gate = gates.find(trim(line))) {
        return gate;
    }
    const Json answer = try_parse_json(line).value_or(Json::object());
    if (answer.is_object() && !answer.contains("gate")) {
        throw Error{where, fmt::format("the answer {} names no gate", in_quotes(line)),
                    R"(answer with one line such as {"gate": "12"}, and print anything else to standard error)"};
    }
    const GateIndex gate = gate_from_json(answer.is_object() ? answer["gate"] : answer, gates, where);
    return gate == no_gate ? std::nullopt : std::optional{gate};
}

Plan read_plan_line(std::string_view line, const Schedule& schedule, const GateFinder& gates, const Location& where) {
    const Json names = parse_json({where.file, std::string{line}}, where.line);
    const std::size_t flights = schedule.flights.size();
    if (!names.is_array() || (names.size() != flights && names.size() != schedule.stays.size())) {
        const std::string stays = flights == schedule.stays.size()
                                      ? ""
                                      : fmt::format(", or of its {}", counted(schedule.stays.size(), "stay"));
        throw Error{where,
                    names.is_array() ? "this plan has " + counted(names.size(), "gate") : "this is not a JSON array",
                    fmt::format("give a gate for each of the schedule's {}{}", counted(flights, "flight"), stays)};
    }
    std::vector<GateIndex> given;
    given.reserve(names.size());
    for (const Json& name : names) {
        given.push_back(gate_from_json(name, gates, where));
    }
    return given.size() == flights ? plan_from_flights(schedule, given, where) : given;
}

}  // namespace scenario::airport
