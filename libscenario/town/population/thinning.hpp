#pragma once

#include <scenario/town/people.hpp>

#include <cstddef>
#include <string>

namespace scenario {

/// The people whom the civilians of a thinned scenario stand for. They are in the civilian's place, have the civilian's
/// age and gender, and follow each other in the order of the civilians. Both are counted from 0.
class Thinning {
public:
    /// Throws Error if there are more people than HeadCount::limit.
    explicit Thinning(const Scenario& scenario);

    [[nodiscard]] std::size_t civilians() const { return m_civilians; }
    [[nodiscard]] std::size_t people() const { return m_people; }
    [[nodiscard]] bool is_thinned() const { return m_people > m_civilians; }

    /// A civilian's people end before the first of the next civilian.
    [[nodiscard]] std::size_t first_of(std::size_t civilian) const {
        return is_thinned() ? civilian * m_people / m_civilians : civilian;
    }
    [[nodiscard]] std::size_t civilian_of(std::size_t person) const {
        return is_thinned() ? ((person + 1) * m_civilians - 1) / m_people : person;
    }

private:
    std::size_t m_civilians;
    std::size_t m_people;
};

/// For a report's assumptions: whom its figures count, and that their spreads leave out where the people are.
[[nodiscard]] std::string placement_sentence(const Thinning& thinning);

}  // namespace scenario
