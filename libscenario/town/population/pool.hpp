#pragma once

#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace scenario::population {

/// The floor or the ceiling, and exact on average.
[[nodiscard]] inline std::size_t round_at_random(double exact, Random& random) {
    const double whole = std::floor(exact);
    return static_cast<std::size_t>(whole) + (random.uniform() < exact - whole ? 1 : 0);
}

/// The people not yet placed, as a count for each gender and year of age. Its costs do not grow with their number,
/// which keeps the time for many rules and many people a sum and not a product.
class Pool {
public:
    static constexpr std::size_t years = Census::age_bands * Census::years_per_band;

    struct Group {
        std::optional<Gender> gender;
        int min_age{};
        int max_age{years - 1};
    };

    void add(Gender gender, std::size_t age, std::size_t people);
    [[nodiscard]] std::size_t count(const Group& group) const;

    /// Takes `people` of the group at random, and appends them to `civilians` with their gender and age.
    /// The group must have that many.
    void take(const Group& group, std::size_t people, Random& random, std::vector<Civilian>& civilians);

private:
    static constexpr std::size_t cells = 512;  ///< Three genders of `years` ages, rounded up to a power of two.

    /// How many people the cells before `cell` hold.
    [[nodiscard]] std::size_t before(std::size_t cell) const;
    /// The group's first person in each gender, counting through all cells, and how many it has there.
    [[nodiscard]] std::array<std::pair<std::size_t, std::size_t>, 3> runs(const Group& group) const;

    /// A complete binary tree of sums with its root at 1 and the cells as its leaves.
    std::array<std::size_t, 2 * cells> m_sums{};
};

}  // namespace scenario::population
