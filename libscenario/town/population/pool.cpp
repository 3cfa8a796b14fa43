#include "libscenario/town/population/pool.hpp"

#include <algorithm>

namespace scenario::population {

void Pool::add(Gender gender, std::size_t age, std::size_t people) {
    for (std::size_t node = cells + static_cast<std::size_t>(gender) * years + age; node > 0; node /= 2) {
        m_sums.at(node) += people;
    }
}

std::size_t Pool::before(std::size_t cell) const {
    std::size_t sum = 0;
    for (std::size_t node = cells + cell; node > 1; node /= 2) {
        sum += node % 2 == 1 ? m_sums[node - 1] : 0;
    }
    return sum;
}

std::array<std::pair<std::size_t, std::size_t>, 3> Pool::runs(const Group& group) const {
    const std::size_t youngest = std::clamp<int>(group.min_age, 0, years);
    const std::size_t end = std::clamp<int>(group.max_age + 1, static_cast<int>(youngest), years);
    std::array<std::pair<std::size_t, std::size_t>, 3> found{};
    for (std::size_t gender = 0; gender < found.size(); ++gender) {
        if (!group.gender || static_cast<std::size_t>(*group.gender) == gender) {
            const std::size_t first = before(gender * years + youngest);
            found[gender] = {first, before(gender * years + end) - first};
        }
    }
    return found;
}

std::size_t Pool::count(const Group& group) const {
    const auto found = runs(group);
    return found[0].second + found[1].second + found[2].second;
}

void Pool::take(const Group& group, std::size_t people, Random& random, std::vector<Civilian>& civilians) {
    auto found = runs(group);
    for (std::size_t left = count(group); people > 0; --people, --left) {
        std::size_t rank = random.below(left);
        std::size_t gender = 0;
        for (; rank >= found[gender].second; ++gender) {
            rank -= found[gender].second;
        }
        rank += found[gender].first;
        --found[gender].second;
        for (std::size_t later = gender + 1; later < found.size(); ++later) {
            --found[later].first;
        }

        std::size_t node = 1;
        while (node < cells) {
            --m_sums[node];
            const std::size_t on_left = m_sums[2 * node];
            const auto goes_right = static_cast<std::size_t>(rank >= on_left);
            rank -= goes_right * on_left;
            node = 2 * node + goes_right;
        }
        --m_sums[node];
        civilians.push_back(
            {.gender = static_cast<Gender>(gender), .age = static_cast<std::uint8_t>((node - cells) % years)});
    }
}

}  // namespace scenario::population
