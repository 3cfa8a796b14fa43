#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "libscenario/town/evacuation/departures.hpp"
#include "libscenario/town/evacuation/traffic.hpp"

// An evacuation as queues on the street graph.

namespace scenario::evacuation {

enum class Ending : std::uint8_t { safe, cut_off, no_room, cannot_walk };
inline constexpr std::array<std::string_view, 4> ending_names{"safe", "cut_off", "no_room", "cannot_walk"};

struct Arrival {
    double time{};        ///< When they became safe, or were turned away for the last time.
    Index shelter{none};  ///< Where that was.
    Ending ending{};
    bool turned_away{};  ///< At least once.
};

struct ShelterUse {
    std::uint32_t people{};
    std::uint32_t turned_away{};
    std::optional<double> full_at;
    bool destroyed{};
};

struct QueueResult {
    std::vector<Arrival> people;
    std::vector<ShelterUse> shelters;
    std::vector<RoadUse> roads;
    std::uint64_t moves{};  ///< From one road to the next: a measure of the work.
};

struct Snapshot {
    struct Walker {
        Index person{};
        Point position;
        bool queueing{};
    };

    double time{};
    std::vector<Walker> walkers;  ///< In order of person.
    std::size_t not_started{};
    std::array<std::size_t, 4> ended{};  ///< By Ending.
    std::span<const ShelterUse> shelters;
    std::vector<double> densities;  ///< Persons a square metre on each road.
};

struct Observer {
    double interval{1};  ///< Seconds.
    std::function<void(const Snapshot&)> see;
};

/// One replication: the town after its quake, and the people's draws. It can be run for any set of shelters.
class QueueModel {
public:
    /// The setting and its passages must outlive it.
    QueueModel(const Setting& setting, const Passages& passages, const damage::Damage& damage,
               const EvacuationOptions& options, std::size_t replication);

    [[nodiscard]] QueueResult run(std::span<const Shelter> shelters, const Observer& observer = {}) const;

    [[nodiscard]] const Setting& setting() const { return m_setting; }
    [[nodiscard]] const Conditions& conditions() const { return m_conditions; }
    /// In order of `time`, which is their start.
    [[nodiscard]] const std::vector<Party>& parties() const { return m_parties; }
    /// Where a person may step on to the street. `own` is storage for the result.
    [[nodiscard]] std::span<const Spot> spots_of(Index person, Spot& own) const;

private:
    class Run;

    void form_parties(const std::vector<Departure>& departures);

    const Setting& m_setting;
    const Passages& m_passages;
    Conditions m_conditions;
    std::uint64_t m_seed;
    std::size_t m_replication;
    std::vector<Party> m_parties;
    float m_slow_pace{};
    std::vector<Index> m_first_of_party;  ///< For each person.
};

}  // namespace scenario::evacuation
