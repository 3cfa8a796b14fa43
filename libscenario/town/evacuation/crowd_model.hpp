#pragma once

#include <scenario/evacuation.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/town/evacuation/admissions.hpp"

namespace scenario::evacuation {

/// An evacuation as a crowd, on the field of the town's streets.
class CrowdModel {
public:
    class Run;

    /// As plan_evacuation().
    CrowdModel(const Town& town, const Scenario& scenario, const Field& field, const EvacuationOptions& options,
               const Situation& situation);

    [[nodiscard]] const Setting& setting() const { return m_setting; }
    /// Whether the field shows a road as closed by hand that the situation leaves open. Such a road counts as closed.
    [[nodiscard]] bool field_closes_roads() const { return m_field_closes_roads; }
    [[nodiscard]] const Aftermath& aftermath() const { return m_aftermath; }
    [[nodiscard]] const std::vector<Shelter>& shelters() const { return m_shelters; }
    [[nodiscard]] Point on_field(Point map_metres) const;

private:
    void match_shelters();
    void match_roads();
    void match_areas();
    [[nodiscard]] Point with_room(Point map_metres) const;

    Setting m_setting;
    Aftermath m_aftermath;
    std::vector<Shelter> m_shelters;
    Field m_field;
    EvacuationOptions m_options;
    GoalIndex m_goal{};
    bool m_field_closes_roads{};
    std::vector<Index> m_shelter_of_area;  ///< For the areas of that goal.
    std::vector<Point> m_doors;            ///< On the field: the one that each building's people leave by.
};

/// One replication. An observer of the crowd may read it while it walks.
class CrowdModel::Run {
public:
    /// The model must outlive it.
    Run(const CrowdModel& model, std::size_t replication);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    [[nodiscard]] const Evacuees& evacuees() const { return m_evacuees; }
    [[nodiscard]] const Admissions& admissions() const { return m_admissions; }
    /// One for each person, as if every child walked.
    [[nodiscard]] const std::vector<Trip>& trips() const { return m_trips; }

    /// Call it once.
    [[nodiscard]] Evacuation::Walk walk(RunOptions options, Reporter& reporter);

private:
    [[nodiscard]] Point start_of(Index person, bool walks) const;
    /// Somebody has entered their goal. The result is the next, if they must walk on.
    std::optional<GoalIndex> reach_shelter(Index person, Point position, double time);

    const CrowdModel& m_model;
    Evacuees m_evacuees;
    Admissions m_admissions;
    std::vector<Trip> m_trips;
    std::vector<Index> m_party_aims;  ///< The shelter that each party was sent on to, or `none`.
    std::vector<Index> m_aims;        ///< The same for each person, who may be behind the rest of their party.
};

}  // namespace scenario::evacuation
