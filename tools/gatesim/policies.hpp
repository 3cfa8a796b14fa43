#pragma once

#include <scenario/airport.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "formats/airport/day/protocol.hpp"
#include "tools/common/cli/child_process.hpp"
#include "tools/common/cli/line_channel.hpp"
#include "tools/gatesim/inputs/options.hpp"

namespace scenario::gatesim {

/// A user's program that decides, one line at a time. It is started once, and sees the days in order.
class CommandPolicy : public Policy {
public:
    /// The command `-` talks on our own standard output and input.
    CommandPolicy(const std::string& command, const Options& options);

    [[nodiscard]] GateIndex choose(const Simulation& simulation, const Decision& decision) override;
    [[nodiscard]] bool announces() const override { return m_announces; }

    void begin_day(const Schedule& schedule, std::size_t replication, bool compared);
    void end_day(const Metrics& metrics) { m_episode.last_day = metrics; }
    /// Lets the program end, and warns if it does not do so well.
    void finish(Reporter& reporter);

private:
    [[nodiscard]] Error failure(cli::LineChannel::Status status, const Simulation& simulation,
                                const Decision& decision);

    std::string m_name;
    double m_timeout_seconds;
    bool m_announces;
    std::unique_ptr<cli::ChildProcess> m_child;
    cli::LineChannel m_channel;
    std::optional<GateFinder> m_gates;
    airport::Episode m_episode;
    std::size_t m_answers{};
};

/// What --policy or --compare-policy names.
class NamedPolicy {
public:
    NamedPolicy(const std::string& name, const Options& options);

    /// A user's program takes one day at a time.
    [[nodiscard]] bool allows_threads() const { return !m_command; }
    /// Gives the policy for a Simulation, which is null for a fixed plan.
    [[nodiscard]] Policy* begin_day(const Schedule& schedule, std::size_t replication, bool compared);
    void end_day(const Metrics& metrics);
    void finish(Reporter& reporter);

private:
    std::optional<NearestFree> m_nearest_free;
    std::optional<CommandPolicy> m_command;
};

}  // namespace scenario::gatesim
