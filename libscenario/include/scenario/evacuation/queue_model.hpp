#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/evacuation/options.hpp>
#include <scenario/evacuation/outcomes.hpp>
#include <scenario/evacuation/shelters.hpp>
#include <scenario/quake/damage.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

// An evacuation as queues on a town's streets, which is fast enough for a whole city. evacsim(1) has the method.

namespace scenario::evacuation {

// These four, and the functions that name them, are for the project's own writers. They are not part of the promised
// interface.
class Clearways;
class Evacuees;
class Setting;
struct Observer;

inline constexpr double never = std::numeric_limits<double>::infinity();
/// For ground that a hazard's map does not cover. Nobody is caught there, but it is no safe ground.
inline constexpr double unknown_time = std::numeric_limits<double>::quiet_NaN();

/// The second at which a point of the map becomes deadly, as by water or fire, or `never` or `unknown_time`. Several
/// threads may call it.
using HazardTimes = std::function<double(Point)>;

/// A town's streets and people, which are the same in every replication. Copies share their data.
class Streets {
public:
    /// The town and the scenario must outlive it. Whoever is outside a shelter when the hazard comes to their place is
    /// `caught`. Nobody enters a road once it has reached any part of it: at each junction, they take the best way that
    /// is left. A shelter that it reaches is of no use, unless that is `vertical`.
    Streets(const Town& town, const Scenario& scenario, HazardTimes hazard = {});

    [[nodiscard]] const Setting& setting() const { return *m_setting; }
    [[nodiscard]] const Clearways& clearways() const { return *m_clearways; }

private:
    std::shared_ptr<const Setting> m_setting;
    std::shared_ptr<const Clearways> m_clearways;
};

/// One replication: the damage, and who sets off when and how fast. It can be run for any set of shelters, by several
/// threads at once.
class QueueModel {
public:
    /// Replications count from 0.
    QueueModel(Streets streets, const quake::Damage& damage, const EvacuationOptions& options,
               std::size_t replication = 0);

    [[nodiscard]] Result run(std::span<const Shelter> shelters) const;
    [[nodiscard]] Result run(std::span<const Shelter> shelters, const Observer& observer) const;

    /// For each building, the last second at which somebody can step out of it and live, alone and by the best way, at
    /// `speed` m/s. It is `never` if they need not leave, and absent if even 0 is too late.
    [[nodiscard]] std::vector<std::optional<double>> last_departures(std::span<const Shelter> shelters,
                                                                     double speed) const;

    [[nodiscard]] const Evacuees& evacuees() const { return *m_evacuees; }

private:
    class Run;

    Streets m_streets;
    std::shared_ptr<const Evacuees> m_evacuees;
    float m_slow_pace{};
    float m_slowest_pace{};
};

struct SiteSearch {
    std::size_t sites{1};
    std::optional<std::uint32_t> capacity;  ///< Of each.
    std::size_t replications{1};
    /// It gives each replication, from 0. Only one thread calls it.
    std::function<QueueModel(std::size_t replication)> model;
};

struct Site {
    Shelter shelter;
    std::size_t candidates{};  ///< How many places it could have been...
    std::size_t simulated{};   ///< ...and how many of those were tried by simulation.
};

/// New shelters, one after another. Each is the building with which most people are safe, and then with which their
/// mean time is least. In a small town every building is simulated, and in a large one those that promise most.
/// A building whose use is `none` is never chosen. It stops early when no building helps.
/// With a hazard, the first aim is that fewest are caught. In its path, a site is `vertical`: a building of steel or
/// concrete with three floors or more, or else a tower at a junction if that saves more people.
[[nodiscard]] std::vector<Site> suggest_sites(std::vector<Shelter> shelters, const SiteSearch& search,
                                              Reporter& reporter);

}  // namespace scenario::evacuation
