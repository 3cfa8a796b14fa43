#pragma once

#include <scenario/airport.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

// What lateness is expected to cost, worked out from the distributions of the delays and not by drawing days.

namespace scenario::assignment {

/// The chances of a flight's outside delay: `shift` plus one of the whole minutes of `chances`.
struct DelayDistribution {
    struct Chance {
        int minutes{};
        double weight{};
        double running_weight{};  ///< Of this chance and all before it.
    };

    std::span<const Chance> chances;  ///< In order.
    Minutes shift{};
    std::size_t pool{};  ///< Those of one pool have the same chances. Pool 0 is certain.

    /// The chance of a delay of at most `time`.
    [[nodiscard]] double share_up_to(Minutes time) const;
};

class DelayDistributions {
public:
    static constexpr std::size_t pools = 4;

    DelayDistributions(const Schedule& schedule, const DelaySamples& samples);

    [[nodiscard]] DelayDistribution of(std::uint32_t flight) const;
    [[nodiscard]] DelayDistribution of_pool(std::size_t pool) const { return {m_chances[pool], 0, pool}; }

private:
    const Schedule& m_schedule;
    const DelaySamples& m_samples;
    std::array<std::vector<DelayDistribution::Chance>, pools> m_chances;
};

/// The passenger-minutes that two stays are expected to wait for each other, were they alone at a gate.
class PairWaits {
public:
    /// `stays` gives the numbering, and `waiting` says how many passengers feel each one's wait. If `boards`, a
    /// departure that is early waits for its passengers.
    PairWaits(const Schedule& schedule, const Procedures& procedures, const DelayDistributions& delays,
              std::span<const std::uint32_t> stays, std::span<const double> waiting, Minutes buffer, bool boards);

    [[nodiscard]] double operator()(std::uint32_t one, std::uint32_t other) const {
        return kept_waiting(m_stays[one], m_stays[other]) + kept_waiting(m_stays[other], m_stays[one]);
    }

    /// Stays whose scheduled periods lie this far apart are taken not to meet. It is 0 if nothing is late.
    [[nodiscard]] Minutes horizon() const { return m_horizon; }
    /// If every delay is certain: the pairs of stays that meet, the lower number first.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> meetings() const;
    [[nodiscard]] bool is_certain() const { return m_profiles.empty(); }

private:
    struct Timing {
        Minutes request{};  ///< Before any drawn delay, as is `release`.
        Minutes release{};
        double waiting{};
        int minute{};
        std::uint32_t pool{};
        std::uint32_t shape{};
    };

    /// The expected wait of a stay that asks `first` plus an index minutes after the holder, by the asker's pool.
    struct Profile {
        int first{};
        std::array<std::vector<float>, DelayDistributions::pools> waits;
    };

    [[nodiscard]] double kept_waiting(const Timing& holder, const Timing& asker) const {
        if (m_profiles.empty()) {
            const bool after = asker.request > holder.request || (asker.request == holder.request && &asker > &holder);
            return after && holder.release > asker.request ? (holder.release - asker.request) * asker.waiting : 0;
        }
        const Profile& profile = m_profiles[holder.shape];
        const std::vector<float>& waits = profile.waits[asker.pool];
        const auto index = static_cast<std::size_t>(asker.minute - holder.minute - profile.first);
        return index < waits.size() ? waits[index] * asker.waiting : 0;
    }

    std::vector<Timing> m_stays;
    std::vector<Profile> m_profiles;  ///< Empty where every delay is certain.
    Minutes m_horizon{};
};

/// How long a departure is expected to wait for the last of its passengers, by gate. The last gate is the remote stand.
class BoardingHolds {
public:
    BoardingHolds(const Procedures& procedures, ShowUp show_up, std::span<const double> metres_from_entrance);

    /// The mean of the minutes that a metre takes.
    [[nodiscard]] double pace() const { return m_pace; }
    [[nodiscard]] std::vector<Minutes> holds(double passengers, const DelayDistribution& delay) const;

private:
    /// For times from the scheduled departure, the logarithm of the chance that a passenger is at the gate.
    struct Curve {
        Minutes first{};
        Minutes step{};
        std::vector<double> log_shares;
    };

    [[nodiscard]] Curve curve(std::span<const Minutes> walks) const;

    [[nodiscard]] double share_entered(Minutes time) const;

    Procedures m_procedures;
    ShowUp m_show_up;
    double m_pace{};
    std::vector<Curve> m_curves;
};

/// The expected wait of a stay that lateness pushes into one of the gate's closed periods.
[[nodiscard]] Minutes closure_wait(const Gate& gate, const Period& planned, Minutes least_stay,
                                   const DelayDistribution& delay);

}  // namespace scenario::assignment
