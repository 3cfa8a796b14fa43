#pragma once

#include <span>
#include <vector>

#include "libscenario/town/evacuation/setting.hpp"

namespace scenario::evacuation {

/// The ground that walkers on a road can use.
struct Passage {
    double width{};  ///< In metres; 0 if it is closed.
    double area{};   ///< In m².
};

/// Walkers are not held to the edges of a road where another lies over or beside it, such as a pavement's carriageway.
/// So on a legacy map, as on the crowd model's floor, a road is as wide as the paved ground across its narrowest place.
class Passages {
public:
    /// The setting must outlive it.
    Passages(const Setting& setting, const PlaceDetails& details);

    /// For each road. One that is damaged, or that a damaged one widens, has only its own width. The path to a shelter
    /// is wider too if it is so short that the street comes within 3 m of the door.
    [[nodiscard]] std::vector<Passage> of(const Conditions& conditions, std::span<const Shelter> shelters) const;

private:
    struct Widening {
        Index road{};
        double width{};
        std::vector<Index> by;
    };

    const Setting& m_setting;
    std::vector<Widening> m_widenings;
    std::vector<double> m_lengths;
};

}  // namespace scenario::evacuation
