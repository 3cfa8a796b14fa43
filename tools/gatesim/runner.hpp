#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <optional>
#include <ostream>

#include "formats/airport/day/study.hpp"
#include "tools/gatesim/inputs/inputs.hpp"
#include "tools/gatesim/inputs/options.hpp"
#include "tools/gatesim/policies.hpp"

namespace scenario::gatesim {

/// Runs the days that the command line asks for, in one of four ways.
class Runner {
public:
    Runner(const Options& options, const Inputs& inputs);

    void write_study();
    void write_frames(std::ostream& out);
    void write_agents(std::ostream& out);
    /// Until standard input ends.
    void score_plans(std::ostream& out);

    /// Lets the user's programs end, and warns of what the days have shown.
    void finish();

private:
    [[nodiscard]] airport::GateStudy describe() const;
    /// Also starts the progress bar.
    [[nodiscard]] std::size_t begin_batches();
    [[nodiscard]] study::Record run_day(const airport::GateStudy& study, const Schedule& schedule, const Plan& plan,
                                        std::size_t day);
    [[nodiscard]] study::Figures run_compared_day(const Schedule& schedule, std::size_t day);
    [[nodiscard]] Day finish_day(Simulation& simulation);

    const Options& m_options;
    const Inputs& m_inputs;
    NamedPolicy m_policy;
    std::optional<NamedPolicy> m_compared_policy;  ///< Only if it is another.
    bool m_compares;
    std::mutex m_mutex;
    cli::LongHolds m_long_holds;
    std::atomic<std::size_t> m_steps_done{};  ///< For the progress bar.
    std::size_t m_steps{};
};

}  // namespace scenario::gatesim
