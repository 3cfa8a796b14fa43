#include "tools/python/episode.hpp"

#include <boost/context/protected_fixedsize_stack.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace scenario::python {

Day finish_day(Simulation& simulation, const std::function<void()>& between) {
    while (simulation.conditions().model == Model::crowd &&
           (!simulation.open_stays().empty() || simulation.next_opening())) {
        const Minutes soon = simulation.now() + 1;
        simulation.run_until(simulation.open_stays().empty() ? std::max(soon, *simulation.next_opening()) : soon);
        between();
    }
    return simulation.finish();
}

Episode::Episode(Schedule schedule, Conditions conditions, std::uint64_t day, bool announces)
    : m_schedule{std::move(schedule)},
      m_conditions{std::move(conditions)},
      m_announces{announces},
      m_simulation{m_schedule, m_conditions, m_schedule.plan(), day, this},
      m_day{std::allocator_arg, boost::context::protected_fixedsize_stack{std::size_t{8} << 20U},
            [this](boost::context::fiber&& caller) {
                m_caller = std::move(caller);
                run();
                return std::move(m_caller);
            }} {}

void Episode::run() {
    // Boost's own exception, which unwinds an unfinished fiber, is no std::exception, and passes.
    try {
        m_result = finish_day(m_simulation, [this] { pause(); });
    } catch (const std::exception&) {
        m_failure = std::current_exception();
    }
}

void Episode::pause() {
    m_caller = std::move(m_caller).resume();
}

GateIndex Episode::choose(const Simulation& /*simulation*/, const Decision& decision) {
    m_decision = decision;
    pause();
    return m_answer;
}

void Episode::advance(GateIndex answer, const std::function<void()>& between) {
    m_answer = answer;
    m_decision.reset();
    while ((m_day = std::move(m_day).resume()) && !m_decision) {
        between();
    }
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
}

}  // namespace scenario::python
