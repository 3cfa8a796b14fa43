#pragma once

#include <scenario/town.hpp>

#include <algorithm>
#include <limits>
#include <unordered_set>

namespace scenario::conversion {

/// Gives out IDs that no place has had: those above the highest, and then any that are free.
class FreshIds {
public:
    template <typename Places>
    void avoid(const Places& places) {
        for (const auto& place : places) {
            m_used.insert(place.id);
            m_last = std::max(m_last, place.id);
        }
    }

    PlaceId next() {
        do {
            m_last = m_last == std::numeric_limits<PlaceId>::max() ? 1 : m_last + 1;
        } while (m_used.contains(m_last));
        return m_last;
    }

private:
    std::unordered_set<PlaceId> m_used;
    PlaceId m_last{};
};

}  // namespace scenario::conversion
