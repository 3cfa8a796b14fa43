#pragma once

#include <scenario/town/places.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace scenario {

/// A town's districts, numbered for a table of results.
struct Districts {
    explicit Districts(const Town& town);

    /// Whether the town has any.
    [[nodiscard]] bool exist() const { return names.size() > 1; }

    /// Throws Error if it has none.
    void require() const;

    std::vector<std::string> names;          ///< Sorted. The last is empty, and stands for the places in no district.
    std::vector<std::uint32_t> of_building;  ///< Positions in `names`.
    std::vector<std::uint32_t> of_road;
};

}  // namespace scenario
