#pragma once

#include <scenario/airport.hpp>

#include <boost/context/fiber.hpp>

#include <exception>
#include <functional>
#include <optional>

namespace scenario::python {

/// Runs a day to its end. A day of the crowd model takes seconds, so `between` is called for each of its minutes.
[[nodiscard]] Day finish_day(Simulation& simulation, const std::function<void()>& between);

/// A day that stops at each decision. A Simulation calls its policy, so it runs on a stack of its own, which it leaves
/// while it waits for the answer.
class Episode : private Policy {
public:
    Episode(Schedule schedule, Conditions conditions, std::uint64_t day, bool announces);

    /// Answers the open decision, if there is one, and runs to the next or to the end of the day.
    /// If `between` throws, or the simulation does, the episode cannot go on.
    void advance(GateIndex answer, const std::function<void()>& between);

    [[nodiscard]] const Simulation& simulation() const { return m_simulation; }
    /// Absent at the end of the day, and after a failure.
    [[nodiscard]] const std::optional<Decision>& decision() const { return m_decision; }
    [[nodiscard]] const std::optional<Day>& result() const { return m_result; }

private:
    [[nodiscard]] GateIndex choose(const Simulation& simulation, const Decision& decision) override;
    [[nodiscard]] bool announces() const override { return m_announces; }
    void run();
    void pause();

    Schedule m_schedule;
    Conditions m_conditions;
    bool m_announces;
    Simulation m_simulation;
    std::optional<Decision> m_decision;
    GateIndex m_answer{};
    std::optional<Day> m_result;
    std::exception_ptr m_failure;
    boost::context::fiber m_caller;
    boost::context::fiber m_day;  ///< Last, since destroying it unwinds a stack that uses the others.
};

}  // namespace scenario::python
