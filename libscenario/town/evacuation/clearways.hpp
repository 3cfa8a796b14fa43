#pragma once

#include <span>
#include <vector>

#include "libscenario/town/evacuation/setting.hpp"

namespace scenario::evacuation {

/// The ground that walkers on a road can use.
struct Clearway {
    double width{};  ///< In metres; 0 if it is closed.
    double area{};   ///< In m².
};

/// Walkers are not held to the edges of a road where another lies over or beside it, such as a pavement's carriageway.
/// So, as on the crowd model's floor, a road is as wide as the paved ground across its narrowest place.
class Clearways {
public:
    /// The setting must outlive it.
    explicit Clearways(const Setting& setting);

    /// For each road. The ground that other roads add to it shrinks in step with the most damaged of them. A short
    /// path to a shelter's door is wider too.
    [[nodiscard]] std::vector<Clearway> of(const Aftermath& aftermath, std::span<const Shelter> shelters) const;

private:
    /// Widens the roads at a shelter's door.
    void add_forecourt(const Shelter& shelter, const Spot& door, const Aftermath& aftermath,
                       std::vector<Clearway>& clearways) const;
    void widen(Index road, double width, std::vector<Clearway>& clearways) const;

    struct Widening {
        Index road{};
        double width{};
        std::vector<Index> by;
    };

    const Setting& m_setting;
    std::vector<Widening> m_widenings;
};

}  // namespace scenario::evacuation
