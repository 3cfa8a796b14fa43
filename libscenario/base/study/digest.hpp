#pragma once

#include <scenario/random.hpp>

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace scenario::study {

/// A fingerprint of all that results depend on, by which shards of different studies are told apart. It takes
/// numbers, texts, optionals, containers, and any type for which the derived class has an `add_parts(value)`.
template <typename Derived>
class DigestOf {
public:
    template <typename... Values>
    DigestOf& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    [[nodiscard]] std::uint64_t value() const { return Random{m_state}(); }

private:
    template <typename Value>
    void add_one(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
            m_state = m_state.fork(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            m_state = m_state.fork(std::string_view{value});
        } else if constexpr (requires { value.has_value(); }) {
            value ? add(1, *value) : add(0);
        } else if constexpr (requires { value.begin(); }) {
            add(value.size());
            for (const auto& item : value) {
                add(item);
            }
        } else {
            static_cast<Derived&>(*this).add_parts(value);
        }
    }

    friend Derived;
    DigestOf() = default;

    Random m_state{0, "digest"};
};

class Digest : public DigestOf<Digest> {
public:
    Digest() = default;
};

}  // namespace scenario::study
