#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "libscenario/airport/day/day_state.hpp"
#include "libscenario/airport/day/lounge.hpp"
#include "libscenario/airport/day/passage.hpp"
#include "libscenario/airport/day/screening.hpp"
#include "libscenario/pedestrian/journey/journeys.hpp"

namespace scenario::airport {

/// How passengers get about: the part in which the three models differ.
class PassengerMovement : protected journey::Itinerary {
public:
    explicit PassengerMovement(const DayState& day);

    /// Its aircraft has just taken its gate.
    virtual void disembark(std::uint32_t arrival) = 0;
    /// Its gate has just changed.
    virtual void redirect(std::uint32_t departure) = 0;
    /// Moves people on to `until`, or stops earlier and gives a departure that everybody is now sure to reach.
    virtual std::optional<std::uint32_t> advance(Minutes until);

    [[nodiscard]] virtual Passage passage(Ticket ticket) const = 0;
    /// When the last passenger for whom a departure waits reaches its gate; `never` while that is not known.
    [[nodiscard]] Minutes last_at_gate(std::uint32_t departure) const;
    /// For someone who is on their way, and not on a bus. Absent while there is no room for them.
    [[nodiscard]] virtual std::optional<Sighting> sight(Ticket ticket, const Passage& passage) const = 0;
    [[nodiscard]] virtual std::uint64_t agent_steps() const { return 0; }

    [[nodiscard]] Lounge& lounge() { return m_lounge; }
    /// Absent without checkpoints.
    [[nodiscard]] const std::optional<Screening>& screening() const { return m_screening; }

protected:
    [[nodiscard]] AgentId agent(Ticket ticket) const { return static_cast<AgentId>(m_day.manifest.id(ticket)); }
    [[nodiscard]] bool is_screened(std::uint32_t flight) const {
        return m_screening && m_screening->routes().applies(flight);
    }
    /// These count the passengers whose time of reaching their gate is not yet known.
    void unsettle(Ticket ticket);
    void settle(Ticket ticket);

    const DayState& m_day;
    std::optional<Screening> m_screening;
    std::optional<journey::Journeys> m_journeys;  ///< Absent if nobody is followed through time.

private:
    Lounge m_lounge;
    std::vector<int> m_unsettled;          ///< By departure; empty until there is one.
    std::vector<std::uint32_t> m_settled;  ///< Departures for advance() to report.
};

/// It serves the gates model too, where nobody walks.
[[nodiscard]] std::unique_ptr<PassengerMovement> make_walk_movement(const DayState& day);
[[nodiscard]] std::unique_ptr<PassengerMovement> make_crowd_movement(const DayState& day, std::uint64_t day_number);

}  // namespace scenario::airport
