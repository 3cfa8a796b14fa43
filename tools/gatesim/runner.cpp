#include "tools/gatesim/runner.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "formats/airport/day/agents.hpp"
#include "formats/airport/day/day_frames.hpp"
#include "formats/airport/day/moments.hpp"
#include "formats/airport/day/page.hpp"
#include "formats/airport/day/queues.hpp"
#include "formats/airport/day/report.hpp"
#include "formats/airport/day/service.hpp"
#include "formats/airport/day/tables.hpp"
#include "formats/io/text/input.hpp"
#include "libscenario/airport/day/other_plan.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gatesim {
namespace {

using cli::LineChannel;

constexpr std::size_t steps_per_day = 100;

std::string shown_name(const std::string& path) {
    return std::filesystem::path{path}.filename().string();
}

/// Whether the period has no flight, aircraft, passenger or queue, as in the night between two days.
bool is_empty_period(const Schedule& schedule, const Conditions& conditions, const Day& day) {
    const Minutes ahead =
        conditions.show_up.empty() ? conditions.procedures.spawn_earliest : conditions.show_up.back().minutes;
    for (std::size_t index = 0; index < day.flights.size(); ++index) {
        const Flight& flight = schedule.flights[index];
        const FlightState& state = day.flights[index];
        const bool is_awaited = flight.type == FlightType::departure && state.passengers > 0;
        const Minutes start = std::min(state.request, flight.time - (is_awaited ? ahead : 0));
        if (is_during(flight.time, conditions.period) || conditions.period.overlaps({start, state.gate_out})) {
            return false;
        }
    }
    return day.metrics[Metric::passengers].value_or(0) == 0 &&
           std::ranges::all_of(day.checkpoints, [](const CheckpointFigures& queue) {
               return queue.day.passengers == 0 && queue.day.max_queue == 0;
           });
}

}  // namespace

Runner::Runner(const Options& options, const Inputs& inputs)
    : m_options{options},
      m_inputs{inputs},
      m_policy{options.policy, options},
      m_compares{options.compare || options.compare_policy} {
    if (options.compare_policy && *options.compare_policy != options.policy) {
        m_compared_policy.emplace(*options.compare_policy, options);
    }
}

airport::GateStudy Runner::describe() const {
    airport::GateStudy study;
    study.format = to_string(m_options.format);
    study.seed = m_options.seed;
    study.replications = m_options.study.replications();
    study.subject = shown_name(m_inputs.schedule.file);
    study.model = m_inputs.conditions.model;
    study.policy = m_options.policy;
    study.period = m_inputs.conditions.period;
    study.flights = static_cast<std::size_t>(std::ranges::count_if(
        m_inputs.schedule.flights, [&](const Flight& flight) { return is_during(flight.time, study.period); }));
    study.growth = m_inputs.conditions.growth;
    study.occasion = airport::Occasion{m_inputs.schedule};
    study.places = m_inputs.places;
    const bool is_page = m_options.format == airport::StudyFormat::html;
    const Minutes start = std::max(study.period.start, 30 * std::floor(m_inputs.busy.start / 30));
    study.rated = {start, std::min(study.period.end, is_page ? start + airport::pictured_length : all_time.end)};
    study.sizing = m_inputs.sizing;
    if (m_compares) {
        study.compared = (m_options.compare ? shown_name(*m_options.compare) : "the same plan") +
                         (m_options.compare_policy ? " under the policy " + *m_options.compare_policy : "");
    }
    std::ranges::transform(m_inputs.schedule.gates, std::back_inserter(study.tables[airport::gates_table].rows),
                           &Gate::name);
    for (const auto& [name, value] : m_inputs.assumed) {
        study.assumed[name] = value;
    }
    if (const auto& checkpoints = m_inputs.conditions.checkpoints) {
        std::ranges::transform(checkpoints->list, std::back_inserter(study.tables[airport::checkpoints_table].rows),
                               &airport::Checkpoint::name);
        study.levels = m_options.queues.levels(*checkpoints, study.places);
        for (std::size_t index = 0; is_page && index < checkpoints->list.size(); ++index) {
            study.shifts.push_back(
                airport::shifts_during(checkpoints->list[index].roster, {60 * start, 60 * study.rated.end}));
        }
    }
    m_options.study.prepare(study);
    return study;
}

std::size_t Runner::begin_batches() {
    // A batch waits in memory until all of it is done.
    const std::size_t rows =
        m_inputs.schedule.flights.size() * (m_options.format == airport::StudyFormat::passengers ? 50 : 1);
    const bool threads = m_policy.allows_threads() && (!m_compared_policy || m_compared_policy->allows_threads());
    m_steps = m_options.study.own_replications() * steps_per_day * (m_compares ? 2 : 1);
    m_steps_done = 0;
    return threads ? std::clamp<std::size_t>(
                         100'000 / (rows + m_inputs.schedule.gates.size() + 100 * m_inputs.places.size() +
                                    (m_inputs.conditions.checkpoints ? 5000 : 0)),
                         1, 256)
                   : 0;
}

Day Runner::finish_day(Simulation& simulation) {
    const auto report = [&](std::size_t steps) {
        const std::size_t done = m_steps_done += steps;
        m_options.tool.terminal().progress("simulating", static_cast<double>(done) / static_cast<double>(m_steps));
    };
    if (simulation.conditions().model != Model::crowd || simulation.schedule().flights.empty()) {
        Day day = simulation.finish();
        report(steps_per_day);
        return day;
    }
    const auto [first, last] = std::ranges::minmax_element(simulation.schedule().flights, {}, &Flight::time);
    for (std::size_t step = 1; step <= steps_per_day; ++step) {
        simulation.run_until(first->time + (last->time - first->time) * static_cast<double>(step) / steps_per_day);
        report(1);
    }
    return simulation.finish();
}

study::Record Runner::run_day(const airport::GateStudy& study, const Schedule& schedule, const Plan& plan,
                              std::size_t day) {
    Simulation simulation{schedule, m_inputs.conditions, plan, day, m_policy.begin_day(schedule, day + 1, false)};
    const bool pictured = m_options.format == airport::StudyFormat::html && day == 0;
    const std::string crowding = pictured ? airport::crowding_section(simulation, m_inputs.layout()) : "";
    const Day result = finish_day(simulation);
    m_policy.end_day(result.metrics);
    if (day == 0 && std::isfinite(study.period.end - study.period.start) && !m_inputs.random_day && !m_options.score &&
        is_empty_period(schedule, m_inputs.conditions, result)) {
        throw cli::UsageError{"the period is empty: the schedule has no aircraft or passengers in the time " +
                              airport::period_text(schedule.first_day, study.period)};
    }
    study::Record record = airport::record_day(result, schedule, study.period);
    airport::record_queues(result, m_inputs.busy.start, record);
    if (!study.places.empty()) {
        airport::record_service(simulation, study, record);
    }
    if (result.metrics[Metric::passenger_wait] > 0 && !m_options.score) {
        const std::scoped_lock lock{m_mutex};
        m_long_holds.add(schedule, m_inputs.conditions, result);
    }
    if (pictured) {
        record.text = airport::gantt_section(simulation) + crowding;
    } else if (m_options.format == airport::StudyFormat::flights) {
        record.text = airport::flight_rows(day + 1, simulation);
    } else if (m_options.format == airport::StudyFormat::passengers) {
        record.text = airport::passenger_rows(day + 1, simulation);
    }
    return record;
}

study::Figures Runner::run_compared_day(const Schedule& schedule, std::size_t day) {
    NamedPolicy& policy = m_compared_policy ? *m_compared_policy : m_policy;
    Simulation simulation{schedule, m_inputs.conditions, schedule.plan(), day,
                          policy.begin_day(schedule, day + 1, true)};
    const Metrics metrics = finish_day(simulation).metrics;
    policy.end_day(metrics);
    return {metrics.values.begin(), metrics.values.end()};
}

void Runner::write_study() {
    const airport::GateStudy study = describe();
    const auto make = [&](std::size_t day) {
        const std::optional<Schedule> own = m_inputs.later_schedule(day);
        const Schedule& schedule = own ? *own : m_inputs.schedule;
        study::Record record = run_day(study, schedule, schedule.plan(), day);
        if (m_compares) {
            const Schedule& other = m_inputs.compared ? *m_inputs.compared : schedule;
            record.difference = study::difference(record.metrics, run_compared_day(other, day));
        }
        return record;
    };
    m_options.study.run(study, {make, begin_batches()});
}

void Runner::write_frames(std::ostream& out) {
    const Schedule& schedule = m_inputs.schedule;
    Simulation simulation{schedule, m_inputs.conditions, schedule.plan(), 0, m_policy.begin_day(schedule, 1, false)};
    airport::write_day_frames(out, simulation, *m_inputs.layout(), m_options.seconds_between_frames());
}

void Runner::write_agents(std::ostream& out) {
    const Schedule& schedule = m_inputs.schedule;
    Simulation simulation{schedule, m_inputs.conditions, schedule.plan(), 0, m_policy.begin_day(schedule, 1, false)};
    simulation.run_until(m_options.planning.moment(schedule, m_inputs.busy));
    airport::write_agents(out, simulation, m_options.tool.terminal());
}

void Runner::score_plans(std::ostream& out) {
    const Schedule& schedule = m_inputs.schedule;
    const GateFinder gates{schedule.gates};
    const InputFile input{"-"};
    LineChannel channel{input.descriptor(), -1, std::nullopt};
    Location where{input.name()};
    const airport::GateStudy study = describe();
    for (std::string line;;) {
        const LineChannel::Status status = channel.read(line);
        if (status == LineChannel::Status::closed) {
            break;
        }
        ++where.line;
        if (status == LineChannel::Status::too_long) {
            throw Error{where, "this line is longer than the limit of 64 MiB"};
        }
        if (trim(line).empty()) {
            continue;
        }
        const Plan plan = airport::read_plan_line(line, schedule, gates, where);
        study::Summary summary{study};
        study::run(0, m_options.study.replications(),
                   {[&](std::size_t day) { return run_day(study, schedule, plan, day); }, begin_batches()},
                   [&](const study::Record& record) { summary.add(record); });
        m_options.tool.terminal().clear_progress();
        out << airport::score_line(study, summary, misplaced_stays(schedule, plan).size()) << '\n' << std::flush;
    }
    if (where.line == 0) {
        throw input.empty_error();
    }
}

void Runner::finish() {
    m_long_holds.warn(m_options.tool.terminal());
    m_policy.finish(m_options.tool.terminal());
    if (m_compared_policy) {
        m_compared_policy->finish(m_options.tool.terminal());
    }
}

}  // namespace scenario::gatesim
