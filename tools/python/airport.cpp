// gatesim in process: days that stop at each decision, and many plans scored at once.

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "libscenario/airport/day/checkpoints.hpp"
#include "libscenario/base/core/parallel.hpp"
#include "tools/gatesim/inputs/inputs.hpp"
#include "tools/python/episode.hpp"
#include "tools/python/host.hpp"

namespace scenario::python {
namespace {

constexpr std::array gate_features{"current", "free", "wait", "queue", "walk", "distance", "clash"};
constexpr std::array flight_features{"time",        "reason",   "scheduled", "planned_in",
                                     "planned_out", "arriving", "departing"};
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Python numbers the gates from 0, and the remote stand after them. In a plan, -1 is no gate.
class Airport {
public:
    explicit Airport(const Arguments& arguments) {
        cli::Tool tool{{.name = "gatesim"}};
        gatesim::Options options{tool};
        configure(tool, arguments, [&] {
            tool.refuse({"format", "shard", "merge", "baseline", "compare", "compare-policy", "score", "frame-seconds"},
                        "is only for the command line");
            if (options.policy != "fixed" && options.policy != "nearest-free") {
                throw cli::UsageError{"--policy must be fixed or nearest-free here", "GateEnv is for your own policy"};
            }
            if (options.field_path() == "-") {
                throw cli::UsageError{"there are no gates", "give a field, a schedule, gate_table or gate_count"};
            }
            options.check();
            m_inputs = gatesim::load_inputs(options);
            gatesim::size_checkpoints(options, m_inputs);
        });
        m_announces = options.announce;
        m_changes_gates = options.policy != "fixed";
        m_days = options.study.replications();
    }

    [[nodiscard]] std::uint64_t seed() const { return m_inputs.conditions.seed; }
    [[nodiscard]] std::string_view model() const { return to_string(m_inputs.conditions.model); }

    [[nodiscard]] std::vector<py::bytes> gates() const {
        std::vector<py::bytes> names;
        names.reserve(gate_count());
        for (const Gate& gate : m_inputs.schedule.gates) {
            names.emplace_back(gate.name);
        }
        return names;
    }

    /// Each stay's first flight, its given gate, and whether each gate accepts it.
    [[nodiscard]] py::tuple stays() const {
        const Schedule& schedule = m_inputs.schedule;
        std::vector<py::bytes> names;
        Array<std::int64_t> plan(schedule.stays.size());
        Array<bool> allowed({schedule.stays.size(), gate_count() + 1});
        for (std::size_t index = 0; index < schedule.stays.size(); ++index) {
            const Stay& stay = schedule.stays[index];
            names.emplace_back(schedule.flights[stay.first_flight()].name);
            plan.mutable_at(index) = stay.gate == no_gate ? -1 : std::min<std::int64_t>(stay.gate, gate_count());
            for (std::size_t gate = 0; gate <= gate_count(); ++gate) {
                allowed.mutable_at(index, gate) = schedule.accepts(gate_of(gate), stay);
            }
        }
        return py::make_tuple(names, plan, allowed);
    }

    /// Each plan's metrics, as means over the days.
    [[nodiscard]] Array<double> score(const Array<std::int64_t>& numbers) const {
        const std::size_t stays = m_inputs.schedule.stays.size();
        if (numbers.ndim() != 2 || std::cmp_not_equal(numbers.shape(1), stays)) {
            throw py::value_error{fmt::format("each plan must be a row of {} gates, one for each stay", stays)};
        }
        std::vector<Plan> plans(numbers.shape(0), Plan(stays));
        for (std::size_t at = 0; at < plans.size() * stays; ++at) {
            plans[at / stays][at % stays] = numbers.data()[at] == -1 ? no_gate : gate_of(numbers.data()[at]);
        }
        Array<double> means({plans.size(), metric_names.size()});
        double* const out = means.mutable_data();
        {
            LongCall call;
            parallel_for(plans.size(), 1, [&](std::size_t plan, std::size_t /*end*/) {
                const MetricSamples days = score_days(plans[plan], call);
                for (std::size_t metric = 0; metric < metric_names.size(); ++metric) {
                    out[plan * metric_names.size() + metric] =
                        days[static_cast<Metric>(metric)].mean().value_or(not_a_number);
                }
            });
        }
        return means;
    }

    /// Starts replication `day` + 1 of `gatesim --seed seed`.
    py::tuple reset(std::uint64_t seed, std::uint64_t day) {
        const Claim claim{m_busy};
        {
            LongCall call;
            Conditions conditions = m_inputs.conditions;
            conditions.seed = seed;
            m_episode =
                std::make_unique<Episode>(m_inputs.schedule_of(seed, day), std::move(conditions), day, m_announces);
            m_episode->advance(no_gate, [&] { call.check_signals(); });
        }
        if (!m_episode->decision()) {
            throw Error{"this day has no decision to make", "it needs a flight that is not pinned to its gate"};
        }
        return observe(false);
    }

    py::tuple step(std::int64_t action) {
        GateIndex gate = gate_of(action);
        bool masked = false;
        const Claim claim{m_busy};
        {
            LongCall call;
            if (!m_episode || !m_episode->decision()) {
                throw Error{"no day is in progress", "call reset() first"};
            }
            const Schedule& schedule = m_episode->simulation().schedule();
            masked = !schedule.accepts(gate, schedule.stays[m_episode->decision()->stay]);
            m_episode->advance(masked ? remote_gate : gate, [&] { call.check_signals(); });
        }
        return observe(masked);
    }

private:
    [[nodiscard]] std::size_t gate_count() const { return m_inputs.schedule.gates.size(); }

    [[nodiscard]] GateIndex gate_of(std::int64_t number) const {
        if (number < 0 || std::cmp_greater(number, gate_count())) {
            throw py::index_error{
                fmt::format("there is no gate {}: they run from 0 to {}, the remote stand", number, gate_count())};
        }
        return std::cmp_equal(number, gate_count()) ? remote_gate : static_cast<GateIndex>(number);
    }

    [[nodiscard]] MetricSamples score_days(const Plan& plan, LongCall& call) const {
        MetricSamples days;
        NearestFree policy;
        for (std::size_t day = 0; day < m_days; ++day) {
            call.check_signals();
            Simulation simulation{m_inputs.schedule, m_inputs.conditions, plan, day,
                                  m_changes_gates ? &policy : nullptr};
            days.add(finish_day(simulation, [&] { call.check_signals(); }).metrics);
        }
        return days;
    }

    /// The gates, the flight, the mask, the costs so far, whether the action was masked, and at the end the metrics.
    [[nodiscard]] py::tuple observe(bool masked) {
        Array<float> gates({gate_count(), gate_features.size()});
        Array<float> flight(flight_features.size());
        Array<std::int8_t> mask(gate_count() + 1);
        std::fill_n(gates.mutable_data(), gates.size(), 0.0F);
        std::fill_n(flight.mutable_data(), flight.size(), 0.0F);
        std::fill_n(mask.mutable_data(), mask.size(), 1);
        py::object metrics = py::none();
        if (const auto& decision = m_episode->decision()) {
            describe(m_episode->simulation(), *decision, gates.mutable_data(), flight.mutable_data(),
                     mask.mutable_data());
        } else {
            std::vector<double> values;
            for (const auto value : m_episode->result()->metrics.values) {
                values.push_back(value.value_or(not_a_number));
            }
            metrics = py::cast(values);
        }
        const Cost cost = m_episode->simulation().settled_cost();
        return py::make_tuple(gates, flight, mask,
                              py::make_tuple(cost.total_delay, cost.gate_wait, cost.passenger_wait,
                                             cost.passenger_minutes, cost.gate_changes),
                              masked, metrics);
    }

    /// To each gate. It is empty if there are no walks, or from the remote stand.
    std::span<const double> distances_from(GateIndex from) {
        if (m_inputs.conditions.walks.empty() || !at_terminal(from)) {
            return {};
        }
        m_distances.resize(gate_count());
        for (std::vector<double>& row = m_distances[from]; row.size() < gate_count();) {
            row.push_back(airport::direct_walks(m_inputs.conditions).between(from, row.size()));
        }
        return m_distances[from];
    }

    void describe(const Simulation& simulation, const Decision& decision, float* gates, float* flight,
                  std::int8_t* mask) {
        const Schedule& schedule = simulation.schedule();
        const Conditions& conditions = simulation.conditions();
        const Stay& stay = schedule.stays[decision.stay];
        const Period planned = planned_period(schedule, stay, conditions.procedures);
        const auto passengers = [&](std::optional<std::uint32_t> of) {
            return of ? simulation.flight(*of).passengers : 0;
        };
        std::ranges::copy(
            std::array<double, flight_features.size()>{
                simulation.now(), 1.0 * static_cast<int>(decision.reason), schedule.flights[stay.first_flight()].time,
                planned.start, planned.end, 1.0 * passengers(stay.arrival), 1.0 * passengers(stay.departure)},
            flight);

        std::vector<Minutes> clashes(schedule.gates.size());
        for (const std::uint32_t other : simulation.open_stays()) {
            const FlightState state = simulation.flight(schedule.stays[other].first_flight());
            if (other != decision.stay && state.phase == Phase::scheduled && at_terminal(state.gate)) {
                const Period period = planned_period(schedule, schedule.stays[other], conditions.procedures);
                clashes[state.gate] +=
                    std::max(0.0, std::min(period.end, planned.end) - std::max(period.start, planned.start));
            }
        }
        const Walks& walks = conditions.walks;
        const std::span<const double> distances = distances_from(decision.gate);
        const Minutes asks = std::max(simulation.now(), simulation.flight(stay.first_flight()).request);
        for (GateIndex gate = 0; gate < schedule.gates.size(); ++gate) {
            const std::array<double, gate_features.size()> row{
                gate == decision.gate ? 1.0 : 0.0,
                simulation.is_free(gate, decision.stay) ? 1.0 : 0.0,
                simulation.expected_gate_in(gate, decision.stay) - asks,
                1.0 * simulation.gate(gate).queue,
                walks.empty() ? 0 : (stay.departure ? walks.from_entrance : walks.to_exit)[gate],
                distances.empty() ? 0 : distances[gate],
                clashes[gate]};
            // A gate that never opens has no finite wait.
            gates = std::ranges::transform(row, gates, [](double value) { return std::clamp(value, -1e9, 1e9); }).out;
            mask[gate] = schedule.accepts(gate, stay) ? 1 : 0;
        }
    }

    gatesim::Inputs m_inputs;
    bool m_announces{};
    bool m_changes_gates{};
    std::size_t m_days{};
    std::vector<std::vector<double>> m_distances;
    std::unique_ptr<Episode> m_episode;
    bool m_busy{};
};

}  // namespace

void bind_airport(py::module_& module) {
    module.attr("GATE_FEATURES") = gate_features;
    module.attr("FLIGHT_FEATURES") = flight_features;
    module.attr("METRICS") = metric_names;
    py::class_<Airport>(module, "Airport")
        .def(py::init<const Arguments&>())
        .def("seed", &Airport::seed)
        .def("model", &Airport::model)
        .def("gates", &Airport::gates)
        .def("stays", &Airport::stays)
        .def("score", &Airport::score)
        .def("reset", &Airport::reset)
        .def("step", &Airport::step);
}

}  // namespace scenario::python
