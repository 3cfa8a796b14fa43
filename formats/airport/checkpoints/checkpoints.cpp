#include <scenario/formats/checkpoints.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/airport/schedule/restrictions.hpp"
#include "formats/io/table/table.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

using airport::Checkpoint;
using airport::Flow;

const Headings name_heading{"checkpoint", "name"};
const Headings servers_heading{"servers", "lanes", "desks"};
const Headings service_heading{"service", "service seconds", "seconds", "service time"};
const Headings most_heading{"max_servers", "max lanes", "max desks", "maximum servers"};
const Headings area_heading{"area", "queue area", "area m2", "area (m2)", "area (m²)"};
const Headings gates_heading{"gate", "gates"};

Flow read_flow(const Table& table, std::size_t row, TableColumn column) {
    const std::string word = lower_case(table.value(row, column));
    if (is_one_of(word, {"", "departure", "departures", "departing", "dep"})) {
        return Flow::departure;
    }
    if (is_one_of(word, {"arrival", "arrivals", "arriving", "arr"})) {
        return Flow::arrival;
    }
    if (is_one_of(word, {"transfer", "transfers"})) {
        return Flow::transfer;
    }
    throw table.error(row, column.value(), "is not a flow", "write departure, arrival or transfer");
}

/// Names, and beginnings of names such as `A*`.
std::vector<bool> read_gates(const Table& table, std::size_t row, TableColumn column, const std::vector<Gate>& gates) {
    const std::vector<std::string_view> items = list_items(table.value(row, column));
    if (items.empty()) {
        return {};
    }
    const GateFinder finder{gates};
    std::vector<bool> accepted(gates.size());
    for (const std::string_view item : items) {
        bool found = false;
        const std::string start = lower_case(item.substr(0, item.size() - 1));
        for (GateIndex gate = 0; item.ends_with('*') && gate < gates.size(); ++gate) {
            if (lower_case(gates[gate].name).starts_with(start)) {
                accepted[gate] = found = true;
            }
        }
        if (const GateIndex gate = found ? no_gate : finder.require(item, table.location(row)); at_terminal(gate)) {
            accepted[gate] = true;
        }
    }
    return accepted;
}

/// That is meant for passport control, but elsewhere it may be a slip.
void note_flights_that_skip(const std::vector<Checkpoint>& checkpoints, const Schedule& schedule, Reporter& reporter) {
    std::map<std::pair<Flow, std::string>, std::vector<const Checkpoint*>> stages;
    for (const Checkpoint& checkpoint : checkpoints) {
        stages[{checkpoint.flow, checkpoint.stage}].push_back(&checkpoint);
    }
    for (const auto& [stage, members] : stages) {
        const FlightType type = stage.first == Flow::departure ? FlightType::departure : FlightType::arrival;
        std::vector<std::string> names;
        for (std::uint32_t index = 0; index < schedule.flights.size(); ++index) {
            const Flight& flight = schedule.flights[index];
            const auto accepts = [&](const Checkpoint* member) {
                return member->accepts_flight(index) && member->accepts_gate(schedule.stays[flight.stay].gate);
            };
            if (flight.type == type && std::ranges::none_of(members, accepts)) {
                names.push_back(in_quotes(flight.name));
            }
        }
        if (!names.empty()) {
            reporter.note(
                members.front()->where,
                fmt::format("the passengers of {} skip the stage {}, where no checkpoint accepts them: {}",
                            counted(names.size(), to_string(type)), in_quotes(stage.second), listed(names, 3)));
        }
    }
}

}  // namespace

CheckpointTable read_checkpoints(const Source& source, const Schedule& schedule, const ScheduleReader& flights,
                                 Reporter& reporter) {
    const Table table{source, all_headings({name_heading,
                                            servers_heading,
                                            service_heading,
                                            gates_heading,
                                            most_heading,
                                            area_heading,
                                            {"stage", "cv", "share", "flow", "goal"}})};
    const std::size_t name = table.require(name_heading);
    const std::size_t stage = table.require({"stage"});
    const TableColumn servers = table.find(servers_heading);
    const std::size_t service = table.require(service_heading);
    const TableColumn cv = table.find({"cv"});
    const TableColumn share = table.find({"share"});
    const TableColumn flow = table.find({"flow"});
    const TableColumn goal = table.find({"goal"});
    const TableColumn gates = table.find(gates_heading);
    const TableColumn most = table.find(most_heading);
    const TableColumn area = table.find(area_heading);
    if (table.rows() == 0 || table.rows() > Checkpoint::most) {
        throw Error{table.header_location(),
                    fmt::format("the table has {} checkpoints, and may have 1 to {}", table.rows(), Checkpoint::most)};
    }
    const Restrictions restrictions{table, flights, reporter};
    CheckpointTable result;
    std::set<std::string> names;
    std::map<std::string, std::string> spellings;
    std::vector<std::string> without_cv;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (const std::size_t column : {name, stage, service}) {
            if (table.value(row, column).empty()) {
                throw table.error(row, column, "has no value",
                                  "each checkpoint needs a name, a stage and its seconds of service");
            }
        }
        Checkpoint& checkpoint = result.checkpoints.emplace_back();
        checkpoint.where = table.location(row);
        checkpoint.name = table.value(row, name);
        if (!names.insert(lower_case(checkpoint.name)).second) {
            throw table.error(row, name, "is there twice", "give each checkpoint one row, and its hours in a roster");
        }
        checkpoint.stage =
            spellings.try_emplace(lower_case(table.value(row, stage)), table.value(row, stage)).first->second;
        checkpoint.flow = read_flow(table, row, flow);
        checkpoint.roster.servers = table.whole_number(row, servers, 0, Checkpoint::most_servers).value_or(0);
        checkpoint.max_servers = table.whole_number(row, most, 1, Checkpoint::most_servers);
        if (checkpoint.max_servers && checkpoint.roster.servers > *checkpoint.max_servers) {
            throw table.error(row, servers.value(),
                              fmt::format("is more than its max_servers of {}", *checkpoint.max_servers),
                              "max_servers is how many exist, and servers how many of them are open");
        }
        checkpoint.area = table.number(row, area, 1, 1e7);
        checkpoint.service = table.number(row, service, 0.001, 60 * minutes_per_day).value();
        checkpoint.cv = table.number(row, cv, 0, 5).value_or(checkpoint.cv);
        checkpoint.share = table.number(row, share, 0, 1).value_or(checkpoint.share);
        checkpoint.goal = table.value(row, goal).empty() ? checkpoint.name : table.value(row, goal);
        checkpoint.gates = read_gates(table, row, gates, schedule.gates);
        for (std::uint32_t flight = 0; flight < schedule.flights.size(); ++flight) {
            if (!restrictions.accepts(row, flight)) {
                checkpoint.flights.resize(schedule.flights.size(), true);
                checkpoint.flights[flight] = false;
            }
        }
        if (table.value(row, cv).empty()) {
            without_cv.push_back(checkpoint.name);
        }
    }
    if (!without_cv.empty()) {
        result.assumed.emplace_back("cv",
                                    fmt::format("{} for the service times of {}", Checkpoint{}.cv, listed(without_cv)));
    }
    note_flights_that_skip(result.checkpoints, schedule, reporter);
    table.report(reporter);
    return result;
}

}  // namespace scenario::airport
