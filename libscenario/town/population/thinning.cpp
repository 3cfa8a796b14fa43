#include "libscenario/town/population/thinning.hpp"

#include <scenario/population.hpp>

#include <fmt/core.h>

#include <cmath>

#include "libscenario/base/core/words.hpp"

namespace scenario {

Thinning::Thinning(const Scenario& scenario) : m_civilians{scenario.civilians.size()}, m_people{m_civilians} {
    if (const double ratio = scenario.reduction_ratio.value_or(1); ratio < 1 && m_civilians > 0) {
        const double people = std::round(static_cast<double>(m_civilians) / ratio);
        if (!(people > 0 && people <= HeadCount::limit)) {
            throw Error{fmt::format("{} at a reduction ratio of {} stand for more than the limit of 50 million people",
                                    counted(m_civilians, "civilian"), ratio),
                        "check the ratio, or count only the civilians with `as-placed`"};
        }
        m_people = static_cast<std::size_t>(people);
    }
}

std::string placement_sentence(const Thinning& thinning) {
    const std::string whole = fmt::format("The scenario's {} stand for {} people, who are in the same places. ",
                                          counted(thinning.civilians(), "civilian"), thinning.people());
    return (thinning.is_thinned() ? whole : "") + "Intervals and ranges are for this placement of the people.";
}

}  // namespace scenario
