// A crowd that Python steps and steers. Every array that it gives is a copy.

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>
#include <scenario/formats/field.hpp>
#include <scenario/formats/layout.hpp>

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "libscenario/base/core/words.hpp"
#include "tools/common/force_options/force_options.hpp"
#include "tools/python/host.hpp"

namespace scenario::python {
namespace {

class SteeredCrowd {
public:
    explicit SteeredCrowd(const Arguments& arguments) {
        cli::Tool tool{{.name = "crowdsim"}};
        const auto& path = tool.operand("FIELD");
        const cli::ForceOptions forces{tool};
        const auto& seed = tool.seed();
        configure(tool, arguments, [&] {
            const Source source = read_source(path.value_or(""), field_limit_bytes);
            const bool is_layout = lower_case(source.name).ends_with(".json");
            m_field =
                is_layout ? build_field(read_layout(source, tool.terminal()), {}, tool.terminal()) : read_field(source);
            if (m_field->level_count() > 1) {
                throw Error{Location{source.name}, "a Crowd walks on one level, and this field has several",
                            "read one level with layoutgen's --level, or use crowdsim"};
            }
            m_crowd.emplace(*m_field, forces.forces(), seed);
        });
    }

    [[nodiscard]] std::vector<py::bytes> goals() const {
        std::vector<py::bytes> names;
        names.reserve(m_field->named_goal_count());
        for (GoalIndex goal = 0; goal < m_field->named_goal_count(); ++goal) {
            names.emplace_back(m_field->goals()[goal].name);
        }
        return names;
    }

    /// Each row is x, y, speed and radius. It adds all of them or none, and gives the first ID.
    AgentId add(const Array<double>& rows, const std::string& goal, bool waits) {
        if (rows.ndim() != 2 || rows.shape(1) != 4) {
            throw py::value_error{"each row must be x, y, speed and radius"};
        }
        const std::vector<double> values(rows.data(), rows.data() + rows.size());
        const Claim claim{m_busy};
        const LongCall call;
        const GoalIndex target = m_field->goal(goal);
        const AgentId first = m_next_id;
        try {
            for (std::size_t at = 0; at < values.size(); at += 4, ++m_next_id) {
                const Walker walker{target, values[at + 2], values[at + 3], waits ? AtGoal::wait : AtGoal::leave};
                m_crowd->add(m_next_id, {values[at], values[at + 1]}, walker);
                m_present.push_back(true);
                m_waits.push_back(waits);
            }
        } catch (const Error&) {
            while (m_next_id > first) {
                m_crowd->remove(--m_next_id);
            }
            m_present.resize(first);
            m_waits.resize(first);
            throw;
        }
        return first;
    }

    /// Gives those who reached their goals.
    std::vector<AgentId> step(std::uint64_t steps) {
        const Claim claim{m_busy};
        LongCall call;
        for (; steps > 0; --steps) {
            for (const AgentState& agent : m_crowd->step()) {
                m_arrived.push_back(agent.id);
                m_present[agent.id] = m_waits[agent.id];
            }
            call.check_signals();
        }
        return std::exchange(m_arrived, {});
    }

    /// `order` is hold, release, remove, or else to go to `goal`. An unknown ID changes nobody.
    void steer(const std::string& order, const std::vector<std::int64_t>& ids, const std::string& goal, bool waits) {
        const Claim claim{m_busy};
        for (const std::int64_t id : ids) {
            if (id < 0 || id >= m_next_id || !m_present[id]) {
                throw py::index_error{fmt::format("there is no person {} in the crowd", id)};
            }
        }
        for (const std::int64_t id : ids) {
            if (order == "hold") {
                m_crowd->hold(id);
            } else if (order == "release") {
                m_crowd->release(id);
            } else if (order != "remove") {
                m_crowd->redirect(id, m_field->goal(goal), waits ? AtGoal::wait : AtGoal::leave);
                m_waits[id] = waits;
            } else if (m_present[id]) {
                m_crowd->remove(id);
                m_present[id] = false;
            }
        }
    }

    /// The time, how many wait for room to appear, and a row of ID, x, y and velocity for each on the floor.
    py::tuple state() {
        std::vector<double> values;
        const Claim claim{m_busy};
        for (const AgentState& agent : m_crowd->agents()) {
            values.insert(values.end(),
                          {1.0 * agent.id, agent.position.x, agent.position.y, agent.velocity.x, agent.velocity.y});
        }
        return py::make_tuple(m_crowd->time(), m_crowd->queued(),
                              Array<double>({values.size() / 5, std::size_t{5}}, values.data()));
    }

private:
    std::optional<Field> m_field;
    std::optional<Crowd> m_crowd;
    AgentId m_next_id{};
    std::vector<bool> m_present;  ///< By ID, as is the next.
    std::vector<bool> m_waits;
    std::vector<AgentId> m_arrived;  ///< Kept here, so that Ctrl-C loses none.
    bool m_busy{};
};

}  // namespace

void bind_crowd(py::module_& module) {
    py::class_<SteeredCrowd>(module, "Crowd")
        .def(py::init<const Arguments&>())
        .def("goals", &SteeredCrowd::goals)
        .def("add", &SteeredCrowd::add)
        .def("step", &SteeredCrowd::step)
        .def("steer", &SteeredCrowd::steer)
        .def("state", &SteeredCrowd::state);
}

}  // namespace scenario::python
