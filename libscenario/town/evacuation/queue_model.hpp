#pragma once

#include <functional>
#include <span>
#include <vector>

#include "libscenario/town/evacuation/admissions.hpp"
#include "libscenario/town/evacuation/traffic.hpp"

// An evacuation as queues on the street graph.

namespace scenario::evacuation {

struct Snapshot {
    struct Walker {
        Index person{};
        Point position;
        bool queueing{};
    };

    double time{};
    std::vector<Walker> walkers;    ///< In order of person.
    std::vector<double> densities;  ///< Persons a square metre on each road.
};

struct Observer {
    double interval{1};  ///< Seconds.
    std::function<void(const Snapshot&, const Admissions&)> see;
};

/// One replication. It can be run for any set of shelters.
class QueueModel {
public:
    /// The setting and its clearways must outlive it.
    QueueModel(const Setting& setting, const Passages& clearways, const quake::Damage& damage,
               const EvacuationOptions& options, std::size_t replication);

    [[nodiscard]] Result run(std::span<const Shelter> shelters, const Observer& observer = {}) const;

    [[nodiscard]] const Evacuees& evacuees() const { return m_evacuees; }

private:
    class Run;

    const Passages& m_clearways;
    Evacuees m_evacuees;
    float m_slow_pace{};
};

}  // namespace scenario::evacuation
