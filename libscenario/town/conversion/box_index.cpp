#include "libscenario/town/conversion/box_index.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace scenario::conversion {

BoxIndex::BoxIndex(const std::vector<Box>& boxes) {
    std::vector<Node> leaves;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (!boxes[i].empty()) {
            leaves.push_back({.box = boxes[i], .item = i});
        }
    }
    m_nodes.reserve(2 * leaves.size());
    if (!leaves.empty()) {
        build(leaves.begin(), leaves.end());
    }
}

BoxIndex::BoxIndex(const std::vector<Polygon>& outlines) {
    std::vector<Box> boxes(outlines.size());
    std::ranges::transform(outlines, boxes.begin(), [](const Polygon& ring) { return bounding_box(ring); });
    *this = BoxIndex{boxes};
}

void BoxIndex::build(std::vector<Node>::iterator first, std::vector<Node>::iterator last) {
    const std::size_t node = m_nodes.size();
    m_nodes.push_back(*first);
    if (last - first > 1) {
        Box& box = m_nodes[node].box;
        for (auto leaf = first; leaf != last; ++leaf) {
            box.include(leaf->box.min);
            box.include(leaf->box.max);
        }
        const auto axis = box.width() > box.height() ? &Point::x : &Point::y;
        const auto key = [axis](const Node& leaf) {
            return std::pair{leaf.box.min.*axis + leaf.box.max.*axis, leaf.item};
        };
        const auto half = first + (last - first) / 2;
        std::ranges::nth_element(first, half, last, {}, key);
        build(first, half);
        build(half, last);
    }
    m_nodes[node].after = m_nodes.size();
}

std::vector<std::size_t> BoxIndex::nearest(const Box& box, std::size_t count) const {
    using Entry = std::pair<double, std::size_t>;
    std::vector<Entry> room;
    room.reserve(64);
    std::priority_queue queue{std::greater<>{}, std::move(room)};
    const auto offer = [&](std::size_t node) {
        const Box& other = m_nodes[node].box;
        const Point apart{std::max({0.0, other.min.x - box.max.x, box.min.x - other.max.x}),
                          std::max({0.0, other.min.y - box.max.y, box.min.y - other.max.y})};
        queue.emplace(dot(apart, apart), node);
    };
    if (!m_nodes.empty()) {
        offer(0);
    }
    std::vector<std::size_t> items;
    items.reserve(std::min(count, m_nodes.size()));
    while (!queue.empty() && items.size() < count) {
        const std::size_t node = queue.top().second;
        queue.pop();
        if (is_leaf(node)) {
            items.push_back(m_nodes[node].item);
        } else {
            offer(node + 1);
            offer(m_nodes[node + 1].after);
        }
    }
    return items;
}

}  // namespace scenario::conversion
