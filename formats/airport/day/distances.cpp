#include "formats/airport/day/distances.hpp"

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

const Headings from_headings{"from", "from_gate"};
const Headings to_headings{"to", "to_gate"};
const Headings metres_headings{"metres", "meters", "distance"};

/// Between places: the gates, then the entrance, then the exit.
class DistanceMatrix {
public:
    DistanceMatrix(const Table& table, const std::vector<Gate>& gates, Reporter& reporter)
        : m_gates{gates.size()}, m_metres((m_gates + 2) * (m_gates + 2), std::nan("")) {
        const std::size_t from_column = table.require(from_headings);
        const std::size_t to_column = table.require(to_headings);
        const std::size_t metres_column = table.require(metres_headings);
        const GateFinder finder{gates};
        std::set<std::string> unknown;
        const auto place = [&](std::size_t row, std::size_t column) -> std::optional<std::size_t> {
            const std::string_view name = table.text(row, column);
            const std::string word = lower_case(name);
            if (const auto gate = finder.find(name.substr(word.starts_with("gate:") ? 5 : 0));
                gate && at_terminal(*gate)) {
                return *gate;
            }
            if (word == "entrance" || word == "exit") {
                return word == "exit" ? exit() : entrance();
            }
            unknown.insert(in_quotes(name));
            return std::nullopt;
        };
        for (std::size_t row = 0; row < table.rows(); ++row) {
            const auto from = place(row, from_column);
            const auto to = place(row, to_column);
            const auto metres = table.number(row, metres_column, 0, 1e6);
            if (!from || !to || !metres) {
                table.skip(row, metres ? "unknown place" : "no distance");
            } else if (*from == *to && *metres > 0) {
                table.skip(row, "a gate is 0 m from itself");
            } else if (const double earlier = std::exchange(m_metres[index(*from, *to)], *metres);
                       !std::isnan(earlier) && earlier != *metres) {
                throw table.error(row, metres_column, fmt::format("differs from the {} m of an earlier row", earlier),
                                  "give each walk once");
            }
        }
        if (!unknown.empty()) {
            reporter.warn(table.header_location(), "these places are not gates, entrances or exits: " +
                                                       listed({unknown.begin(), unknown.end()}));
        }
    }

    [[nodiscard]] std::size_t entrance() const { return m_gates; }
    [[nodiscard]] std::size_t exit() const { return m_gates + 1; }
    /// That way, or else the other way.
    [[nodiscard]] std::optional<double> metres(std::size_t from, std::size_t to) const {
        const double found = m_metres[std::isnan(m_metres[index(from, to)]) ? index(to, from) : index(from, to)];
        return std::isnan(found) ? std::nullopt : std::optional{found};
    }

private:
    [[nodiscard]] std::size_t index(std::size_t from, std::size_t to) const { return from * (m_gates + 2) + to; }

    std::size_t m_gates;
    std::vector<double> m_metres;
};

}  // namespace

std::vector<std::string> distance_headings() {
    return all_headings({from_headings, to_headings, metres_headings});
}

Walks read_distances(const Table& table, const std::vector<Gate>& gates, const Walks& known, Reporter& reporter) {
    const auto matrix = std::make_shared<const DistanceMatrix>(table, gates, reporter);
    const Location where{table.file()};
    Walks walks = known;
    walks.from_entrance.resize(gates.size());
    walks.to_exit.resize(gates.size());
    std::vector<GateIndex> doorless;
    std::size_t missing = 0;
    for (GateIndex gate = 0; gate < gates.size(); ++gate) {
        const auto in = matrix->metres(matrix->entrance(), gate);
        const auto out = matrix->metres(gate, matrix->exit());
        walks.from_entrance[gate] = in.value_or(known.empty() ? out.value_or(0) : known.from_entrance[gate]);
        walks.to_exit[gate] = out.value_or(known.empty() ? in.value_or(0) : known.to_exit[gate]);
        if (!in && !out) {
            doorless.push_back(gate);
        }
        for (GateIndex other = 0; other < gate; ++other) {
            if (!matrix->metres(other, gate) && ++missing == 1 && known.empty()) {
                throw Error{where,
                            fmt::format("there is no distance between the gates {} and {}",
                                        in_quotes(gates[other].name), in_quotes(gates[gate].name)),
                            "give a row for each two gates, in one direction or both"};
            }
        }
    }
    if (known.empty() && doorless.size() == gates.size()) {
        reporter.note(where, "it has no entrance or exit, so only transfer passengers walk");
    } else if (known.empty() && !doorless.empty()) {
        throw Error{
            where,
            fmt::format("there is no distance from the entrance to gate {}", in_quotes(gates[doorless.front()].name)),
            "give one for every gate, or for none"};
    }
    if (missing > 0) {
        reporter.warn(where, fmt::format("it lacks {} of gates, for which the field or the gate table gives the walk",
                                         counted(missing, "pair")));
    }
    walks.between = [matrix, otherwise = known.between](GateIndex from, GateIndex to) {
        const auto metres = from == to ? 0 : matrix->metres(from, to);
        return metres ? *metres : otherwise(from, to);
    };
    return walks;
}

}  // namespace scenario
