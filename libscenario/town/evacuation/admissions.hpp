#pragma once

#include <scenario/evacuation/outcomes.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/town/evacuation/evacuees.hpp"
#include "libscenario/town/evacuation/routes.hpp"

namespace scenario::evacuation {

/// Decides everybody's outcome in one run of either model. It lets parties into shelters while there is room, and
/// shows the others the way on. The model only moves them.
class Admissions {
public:
    /// It settles the outcome of all who will not walk. The evacuees must outlive it.
    Admissions(const Evacuees& evacuees, std::span<const Shelter> shelters);

    /// So far. It is `unfinished` for those who have yet to walk.
    [[nodiscard]] const Arrival& arrival(const Party& party) const { return m_result.people[party.first_person]; }
    [[nodiscard]] std::size_t count(Outcome outcome) const { return m_counts.at(static_cast<std::size_t>(outcome)); }
    [[nodiscard]] std::span<const ShelterUse> shelters() const { return m_result.shelters; }
    /// Everybody's state so far, which is that of their party.
    [[nodiscard]] Result result() const&;
    [[nodiscard]] Result result() &&;

    /// Until somebody is turned away, these lead to the nearest shelter, full or not.
    [[nodiscard]] const Routes& routes() const { return *m_routes[0]; }

    /// A party comes to a shelter's door at its `time`. It is taken in if all fit. If not, the result leads from the
    /// door to the nearest shelter that has room for them. It is null once their outcome is settled.
    const Routes* arrive(const Party& party, Index shelter, const Spot& door);
    /// A party finds at its `time` that its way is lost. The result is the same, from this spot. They know which
    /// shelters are full only if they have been turned away.
    const Routes* choose_again(const Party& party, const Spot& spot);
    /// The hazard overtakes a party at its `time`.
    void settle_caught(const Party& party, Point position);

private:
    void settle_starts(std::span<const Shelter> shelters);
    void settle(const Party& party, Outcome outcome, Index shelter = none);
    /// For those who remain outside the shelters, in a place that the hazard reaches at `hazard_time`.
    void leave_outside(Party party, Outcome outcome, double hazard_time, Index shelter = none);
    /// The same for a party that has set off, and stops at its `time`.
    void halt(const Party& party, Point position, Outcome outcome, Index shelter = none);
    /// Routes that lead from the spot to a shelter with room for the party, or null.
    const Routes* routes_to_room(const Party& party, const Spot& from);
    bool admit(const Party& party, Index shelter);
    /// The shelter with room that m_routes[people - 1] then leads to, or `none`.
    Index nearest_room(const Spot& from, unsigned people, double time);
    void copy_to_members(Result& result) const;

    const Evacuees& m_evacuees;
    std::vector<std::uint32_t> m_room;
    /// For parties of 1, 2 and so on, each made when it is first needed.
    std::array<std::optional<Routes>, largest_party> m_routes;
    /// With a hazard: to the nearest shelter, full or not.
    std::optional<Routes> m_routes_to_any;
    /// The shelters that are too full for such parties. Their routes learn of these only when they lead to one.
    std::array<std::vector<Index>, largest_party> m_too_full;
    std::array<std::size_t, outcome_names.size()> m_counts{};
    Result m_result;  ///< Of a party, only the first person's entry is kept up.
};

}  // namespace scenario::evacuation
