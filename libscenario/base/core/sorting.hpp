#pragma once

#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>

namespace scenario {

/// A sequence that can be sorted without knowing its type.
class Sortable {
public:
    [[nodiscard]] virtual bool before(std::size_t a, std::size_t b) const = 0;
    virtual void swap(std::size_t a, std::size_t b) = 0;

    void sort_stably(std::size_t size);

protected:
    ~Sortable() = default;
};

/// std::ranges::stable_sort(), compiled once. Each use of that takes half a second to compile, so keep it for the
/// places where a profile shows the sort.
template <typename Range, typename Order, typename Key>
void sort_stably(Range&& range, const Order& order, const Key& key) {
    struct Items final : Sortable {
        Items(Range& items, const Order& by, const Key& of) : first{std::data(items)}, less{by}, key_of{of} {}

        [[nodiscard]] bool before(std::size_t a, std::size_t b) const override {
            return less(std::invoke(key_of, first[a]), std::invoke(key_of, first[b]));
        }
        void swap(std::size_t a, std::size_t b) override { std::swap(first[a], first[b]); }

        decltype(std::data(range)) first;
        const Order& less;
        const Key& key_of;
    };
    Items{range, order, key}.sort_stably(std::size(range));
}

template <typename Range, typename Key>
void sort_stably(Range&& range, const Key& key) {
    sort_stably(range, std::less{}, key);
}

}  // namespace scenario
