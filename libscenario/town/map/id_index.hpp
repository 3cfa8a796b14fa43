#pragma once

#include <scenario/town/places.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace scenario {

/// IDs in order, each with the position of its record.
using IdIndex = std::vector<std::pair<PlaceId, std::uint32_t>>;

template <typename Record>
[[nodiscard]] IdIndex index_ids(const std::vector<Record>& records) {
    IdIndex index;
    index.reserve(records.size());
    for (const auto& record : records) {
        index.emplace_back(record.id, static_cast<std::uint32_t>(index.size()));
    }
    if (!std::ranges::is_sorted(index)) {
        std::ranges::sort(index);
    }
    return index;
}

[[nodiscard]] inline std::optional<std::size_t> find_id(const IdIndex& index, PlaceId id) {
    if (index.empty() || id < index.front().first || id > index.back().first) {
        return std::nullopt;
    }
    // Most maps number their places without gaps.
    if (const auto guess = static_cast<std::size_t>(std::int64_t{id} - index.front().first);
        guess < index.size() && index[guess].first == id && (guess == 0 || index[guess - 1].first != id)) {
        return index[guess].second;
    }
    const auto found = std::ranges::lower_bound(index, id, {}, &IdIndex::value_type::first);
    return found->first == id ? std::optional<std::size_t>{found->second} : std::nullopt;
}

[[nodiscard]] inline std::optional<PlaceId> repeated_id(const IdIndex& index) {
    const auto found = std::ranges::adjacent_find(index, {}, &IdIndex::value_type::first);
    return found != index.end() ? std::optional{found->first} : std::nullopt;
}

}  // namespace scenario
