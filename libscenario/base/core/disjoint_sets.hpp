#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace scenario {

/// Disjoint sets of the numbers below a count. Each set is named by its least member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    std::size_t find(std::size_t member) {
        while (m_parents[member] != member) {
            member = m_parents[member] = m_parents[m_parents[member]];
        }
        return member;
    }

    /// False if the two were in one set already.
    bool join(std::size_t a, std::size_t b) {
        a = find(a);
        b = find(b);
        m_parents[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

private:
    std::vector<std::size_t> m_parents;
};

}  // namespace scenario
