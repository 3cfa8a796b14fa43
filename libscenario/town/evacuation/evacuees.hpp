#pragma once

#include <scenario/evacuation.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <span>
#include <vector>

#include "libscenario/town/evacuation/departures.hpp"
#include "libscenario/town/evacuation/setting.hpp"

namespace scenario::evacuation {

/// A town's people on the field of its streets, for the crowd model. The street graph decides who is cut off, and
/// where those go who are turned away.
class Evacuees {
public:
    struct Result {
        std::vector<Trip> trips;
        RunResult run;
        std::vector<Index> shelters;  ///< The one that each civilian ends in, or `none`.
        std::vector<Index> walkers;   ///< For each: whoever carries them, or else their own number.
        std::vector<bool> gave_up;    ///< For each who walks: no shelter with room is left.
        std::size_t turned_away{};    ///< At least once.
    };

    /// Roads and shelters that the field shows as closed count as closed. The setting must outlive this.
    /// Throws Error unless the field is of street_layout() for this town and these shelters, with all of this damage.
    Evacuees(const Setting& setting, const damage::Damage& damage, std::vector<Shelter> shelters, const Field& field,
             const EvacuationOptions& options);

    [[nodiscard]] const Setting& setting() const { return m_setting; }
    [[nodiscard]] const Conditions& conditions() const { return m_conditions; }
    [[nodiscard]] const std::vector<Shelter>& shelters() const { return m_shelters; }
    [[nodiscard]] Point on_field(Point map_metres) const;

    /// One for each civilian, as if no shelter could fill and every child walked.
    [[nodiscard]] std::vector<Trip> trips(std::size_t replication = 0) const;
    /// An observer may read `result` during the run.
    void run(RunOptions options, std::size_t replication, Reporter& reporter, Result& result) const;

private:
    class Admissions;

    void match_field();
    void match_areas();
    [[nodiscard]] Point with_room(Point map_metres) const;
    [[nodiscard]] Point start_of(std::size_t civilian, std::size_t replication) const;

    const Setting& m_setting;
    Conditions m_conditions;
    std::vector<Shelter> m_shelters;
    Field m_field;
    EvacuationOptions m_options;
    GoalIndex m_goal{};
    std::vector<Index> m_shelter_of_area;  ///< For the areas of that goal.
    std::vector<Index> m_inside;           ///< The shelter that each civilian is in from the start, or `none`.
    std::vector<bool> m_cut_off;
    std::vector<Point> m_doors;  ///< On the field: the one that each building's people leave by.
};

}  // namespace scenario::evacuation
