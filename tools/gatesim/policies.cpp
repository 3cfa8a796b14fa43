#include "tools/gatesim/policies.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "libscenario/base/core/words.hpp"

namespace scenario::gatesim {

using cli::LineChannel;

CommandPolicy::CommandPolicy(const std::string& command, const Options& options)
    : m_name{"the policy " + in_quotes(command)},
      m_timeout_seconds{options.policy_timeout},
      m_announces{options.announce},
      m_child{command == "-" ? nullptr : std::make_unique<cli::ChildProcess>(command)},
      m_channel{m_child ? m_child->from_child() : STDIN_FILENO, m_child ? m_child->to_child() : STDOUT_FILENO,
                m_timeout_seconds > 0 ? LineChannel::Patience{m_timeout_seconds} : std::nullopt} {}

void CommandPolicy::begin_day(const Schedule& schedule, std::size_t replication, bool compared) {
    m_gates.emplace(schedule.gates);
    m_episode.replication = replication;
    m_episode.compared = compared;
}

GateIndex CommandPolicy::choose(const Simulation& simulation, const Decision& decision) {
    // A program that has answered and gone has a closed input, and what it said is still the best clue.
    LineChannel::Status status = m_channel.write(airport::decision_line(simulation, decision, m_episode));
    m_episode.last_day.reset();
    std::string answer;
    if (status != LineChannel::Status::timed_out) {
        status = m_channel.read(answer);
    }
    if (status != LineChannel::Status::done) {
        throw failure(status, simulation, decision);
    }
    return airport::read_answer(answer, *m_gates, {"<policy>", ++m_answers}).value_or(decision.gate);
}

Error CommandPolicy::failure(LineChannel::Status status, const Simulation& simulation, const Decision& decision) {
    const Schedule& schedule = simulation.schedule();
    const std::string question = fmt::format(
        "decision {} (flight {} at {})", m_answers + 1,
        in_quotes(schedule.flights[schedule.stays[decision.stay].first_flight()].name), clock_time(simulation.now()));
    if (status == LineChannel::Status::timed_out) {
        return Error{fmt::format("{} timed out: it did not answer {} within {} s", m_name, question, m_timeout_seconds),
                     "it must read each line and flush its answer; --policy-timeout allows more time"};
    }
    if (status == LineChannel::Status::too_long) {
        return Error{fmt::format("{} answered {} with a line that does not end", m_name, question)};
    }
    const auto ending = m_child ? m_child->finish(std::chrono::seconds{1}) : std::nullopt;
    return Error{
        fmt::format("{} {} before it answered {}", m_name, ending ? ending->how : "closed its output", question),
        "a policy is fixed, nearest-free, or a command that answers every line; see gatesim-policy(5)"};
}

void CommandPolicy::finish(Reporter& reporter) {
    if (!m_child) {
        return;
    }
    const auto ending = m_child->finish(std::chrono::duration<double>{m_timeout_seconds > 0 ? m_timeout_seconds : 1e9});
    if (!ending || !ending->succeeded) {
        reporter.warn({}, fmt::format("{} {} after its last answer", m_name, ending ? ending->how : "had to be killed"),
                      "it should exit with status 0 at the end of its input");
    }
}

NamedPolicy::NamedPolicy(const std::string& name, const Options& options) {
    if (name == "nearest-free") {
        m_nearest_free.emplace();
    } else if (name != "fixed") {
        m_command.emplace(name, options);
    }
}

Policy* NamedPolicy::begin_day(const Schedule& schedule, std::size_t replication, bool compared) {
    if (m_command) {
        m_command->begin_day(schedule, replication, compared);
        return &*m_command;
    }
    return m_nearest_free ? &*m_nearest_free : nullptr;
}

void NamedPolicy::end_day(const Metrics& metrics) {
    if (m_command) {
        m_command->end_day(metrics);
    }
}

void NamedPolicy::finish(Reporter& reporter) {
    if (m_command) {
        m_command->finish(reporter);
    }
}

}  // namespace scenario::gatesim
