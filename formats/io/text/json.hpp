#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scenario {

/// A value of another type than was asked for, or a key or an index that is absent.
class JsonMismatch : public Error {
public:
    using Error::Error;
};

/// The keys and indexes that lead from the top of a document to one of its values.
class JsonPath {
public:
    [[nodiscard]] JsonPath operator/(std::string_view key) const;
    [[nodiscard]] JsonPath operator/(std::size_t index) const;
    [[nodiscard]] const std::vector<std::string>& steps() const { return m_steps; }
    /// Such as `/gates/points/3`.
    [[nodiscard]] std::string to_string() const;

private:
    std::vector<std::string> m_steps;
};

/// A JSON value. Objects keep their keys in the order written. nlohmann/json parses and prints it, but stays out of
/// this header: its templates add seconds to the compilation of every file that uses them.
class Json {
public:
    Json();
    Json(std::nullptr_t);
    template <std::same_as<bool> Truth>
    Json(Truth value) : Json(Kind::boolean, value ? 1U : 0U) {}
    template <std::integral Whole>
        requires(!std::same_as<Whole, bool>)
    Json(Whole value) : Json(value < Whole{} ? Kind::negative : Kind::natural, static_cast<std::uint64_t>(value)) {}
    Json(double value);
    Json(const char* text);
    Json(std::string_view text);
    Json(const std::string& text);
    /// Null if it is empty.
    template <typename Value>
    Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
    /// An array, from any container.
    template <typename Values>
        requires(!std::same_as<Values, Json> && !std::convertible_to<Values, std::string_view> &&
                 requires(const Values& values) { values.begin(); })
    Json(const Values& values) : Json(array()) {
        for (const auto& value : values) {
            push_back(Json(value));
        }
    }
    /// An object if each item is `{"key", value}`, and else an array.
    Json(std::initializer_list<Json> items);

    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(Json other) noexcept;
    ~Json();

    [[nodiscard]] static Json array(std::initializer_list<Json> items = {});
    [[nodiscard]] static Json object();

    [[nodiscard]] bool is_null() const { return m_kind == Kind::null; }
    [[nodiscard]] bool is_boolean() const { return m_kind == Kind::boolean; }
    [[nodiscard]] bool is_number_unsigned() const { return m_kind == Kind::natural; }
    [[nodiscard]] bool is_number_integer() const { return m_kind == Kind::natural || m_kind == Kind::negative; }
    [[nodiscard]] bool is_number() const { return is_number_integer() || m_kind == Kind::real; }
    [[nodiscard]] bool is_string() const { return m_kind == Kind::string; }
    [[nodiscard]] bool is_array() const { return m_kind == Kind::array; }
    [[nodiscard]] bool is_object() const { return m_kind == Kind::object; }

    /// As a bool, a number, a string, or a std::vector or std::array of those. Throws JsonMismatch.
    template <typename Value>
    [[nodiscard]] Value get() const {
        if constexpr (std::same_as<Value, bool>) {
            require(is_boolean(), "true or false");
            return m_whole != 0;
        } else if constexpr (std::integral<Value>) {
            require(is_number_unsigned() ? std::in_range<Value>(m_whole)
                                         : is_number_integer() && std::in_range<Value>(std::int64_t(m_whole)),
                    "a whole number in its range");
            return static_cast<Value>(m_whole);
        } else if constexpr (std::floating_point<Value>) {
            return static_cast<Value>(number());
        } else if constexpr (std::convertible_to<Value, std::string_view>) {
            require(is_string(), "text");
            return m_text;
        } else {
            Value values{};
            if constexpr (requires { values.resize(0); }) {
                values.resize(size());
            }
            require(is_array() && size() == values.size(), "a list of the right length");
            for (std::size_t index = 0; index < values.size(); ++index) {
                values[index] = at(index).get<typename Value::value_type>();
            }
            return values;
        }
    }

    /// The values of an array or an object. Null has none, and any other value has itself.
    [[nodiscard]] const Json* begin() const { return is_array() || is_object() ? m_values.data() : this; }
    [[nodiscard]] const Json* end() const { return begin() + size(); }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// None unless this is an object.
    [[nodiscard]] const std::vector<std::string>& keys() const { return m_keys; }
    [[nodiscard]] std::vector<std::pair<const std::string&, const Json&>> items() const;

    /// Null if there is no such value.
    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] const Json* find(const JsonPath& path) const;
    [[nodiscard]] bool contains(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] Json value(std::string_view key, const Json& fallback) const;

    /// These throw JsonMismatch if there is no such value.
    [[nodiscard]] const Json& at(std::string_view key) const;
    [[nodiscard]] const Json& at(std::size_t index) const;
    const Json& operator[](std::string_view key) const { return at(key); }
    const Json& operator[](std::size_t index) const { return at(index); }
    Json& operator[](std::size_t index);

    /// Adds the key if it is new. Null becomes an object.
    Json& operator[](std::string_view key);
    /// Adds a key that the caller knows to be new, without looking through the others.
    Json& append(std::string key, Json value);
    /// Sets each key that `other` has.
    void update(const Json& other);
    /// Null becomes an array.
    Json& push_back(Json value);

    /// Numbers compare by value, whole or not.
    [[nodiscard]] bool operator==(const Json& other) const;

private:
    enum class Kind : std::uint8_t { null, boolean, natural, negative, real, string, array, object };

    Json(Kind kind, std::uint64_t whole);
    void require(bool holds, const char* wanted) const;
    void become(Kind kind);
    [[nodiscard]] double number() const;

    Kind m_kind{};
    std::uint64_t m_whole{};
    double m_real{};
    std::string m_text;
    std::vector<std::string> m_keys;
    std::vector<Json> m_values;
};

/// Throws Error with the line and column of a syntax fault, and for nesting over 64 deep or a repeated key.
/// `first_line` numbers a document that is one line of a longer stream.
[[nodiscard]] Json parse_json(const Source& source, std::size_t first_line = 1);

/// What parse_json() gives, or nothing where it would throw.
[[nodiscard]] std::optional<Json> try_parse_json(std::string_view text);

/// Where a value that parse_json() read stands in its source. It scans from the start, so keep it for faults.
[[nodiscard]] Location locate_json(const Source& source, const JsonPath& path);

/// Throws Error if the document's `format-version` is newer than `newest`, or malformed. An absent one counts as 1.
void check_format_version(const Json& document, int newest, const Location& where);

/// On one line, with no line end.
[[nodiscard]] std::string json_text(const Json& value);
/// The same, but a string is given as it is, with no quotes.
[[nodiscard]] std::string unquoted_text(const Json& value);

/// Indented, with a final line end.
void write_json(std::ostream& out, const Json& document);

}  // namespace scenario
