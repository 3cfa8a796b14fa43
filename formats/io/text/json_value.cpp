#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/json.hpp"
#include "formats/io/text/numbers.hpp"

namespace scenario {

JsonPath JsonPath::operator/(std::string_view key) const {
    JsonPath longer = *this;
    longer.m_steps.emplace_back(key);
    return longer;
}

JsonPath JsonPath::operator/(std::size_t index) const {
    return *this / std::to_string(index);
}

std::string JsonPath::to_string() const {
    std::string text;
    for (const std::string& step : m_steps) {
        text += "/" + step;
    }
    return text;
}

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(Kind kind, std::uint64_t whole) : m_kind{kind}, m_whole{whole} {}
Json::Json(double value) : m_kind{Kind::real}, m_real{value} {}
Json::Json(const char* text) : Json(std::string_view{text}) {}
Json::Json(std::string_view text) : m_kind{Kind::string}, m_text{text} {}
Json::Json(const std::string& text) : Json(std::string_view{text}) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json::Json(std::initializer_list<Json> items) {
    if (std::ranges::all_of(
            items, [](const Json& item) { return item.is_array() && item.size() == 2 && item[0].is_string(); })) {
        become(Kind::object);
        for (const Json& item : items) {
            (*this)[item[0].m_text] = item[1];
        }
    } else {
        *this = array(items);
    }
}

Json& Json::operator=(Json other) noexcept {
    m_kind = other.m_kind;
    m_whole = other.m_whole;
    m_real = other.m_real;
    m_text.swap(other.m_text);
    m_keys.swap(other.m_keys);
    m_values.swap(other.m_values);
    return *this;
}

Json Json::array(std::initializer_list<Json> items) {
    Json list(Kind::array, 0);
    list.m_values.assign(items);
    return list;
}

Json Json::object() {
    Json empty(Kind::object, 0);
    return empty;
}

void Json::require(bool holds, const char* wanted) const {
    if (!holds) {
        throw JsonMismatch{fmt::format("a JSON value is not {}", wanted)};
    }
}

void Json::become(Kind kind) {
    require(is_null() || m_kind == kind, kind == Kind::array ? "a list" : "an object");
    m_kind = kind;
}

double Json::number() const {
    require(is_number(), "a number");
    if (m_kind == Kind::real) {
        return m_real;
    }
    return m_kind == Kind::natural ? static_cast<double>(m_whole)
                                   : static_cast<double>(static_cast<std::int64_t>(m_whole));
}

std::size_t Json::size() const {
    return is_null() || is_array() || is_object() ? m_values.size() : 1;
}

std::vector<std::pair<const std::string&, const Json&>> Json::items() const {
    std::vector<std::pair<const std::string&, const Json&>> members;
    members.reserve(m_keys.size());
    for (std::size_t index = 0; index < m_keys.size(); ++index) {
        members.emplace_back(m_keys[index], m_values[index]);
    }
    return members;
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::ranges::find(m_keys, key);
    return found == m_keys.end() ? nullptr : &m_values[found - m_keys.begin()];
}

const Json* Json::find(const JsonPath& path) const {
    const Json* here = this;
    for (auto step = path.steps().begin(); here != nullptr && step != path.steps().end(); ++step) {
        if (here->is_array()) {
            const auto index = static_cast<std::size_t>(parse_integer(*step).value_or(-1));
            here = index < here->size() ? &here->m_values[index] : nullptr;
        } else {
            here = here->find(*step);
        }
    }
    return here;
}

Json Json::value(std::string_view key, const Json& fallback) const {
    const Json* found = find(key);
    return found != nullptr ? *found : fallback;
}

const Json& Json::at(std::string_view key) const {
    const Json* found = find(key);
    if (found == nullptr) {
        throw JsonMismatch{fmt::format("a JSON value lacks the key \"{}\"", key)};
    }
    return *found;
}

const Json& Json::at(std::size_t index) const {
    require(is_array() && index < size(), "a list that is long enough");
    return m_values[index];
}

Json& Json::operator[](std::size_t index) {
    return m_values[&at(index) - begin()];
}

Json& Json::operator[](std::string_view key) {
    const Json* found = find(key);
    return found != nullptr ? m_values[found - begin()] : append(std::string{key}, nullptr);
}

Json& Json::append(std::string key, Json value) {
    become(Kind::object);
    m_keys.push_back(std::move(key));
    return m_values.emplace_back(std::move(value));
}

void Json::update(const Json& other) {
    for (const auto& [key, value] : other.items()) {
        (*this)[key] = value;
    }
}

Json& Json::push_back(Json value) {
    become(Kind::array);
    return m_values.emplace_back(std::move(value));
}

bool Json::operator==(const Json& other) const {
    if (is_number() && other.is_number() && m_kind != other.m_kind) {
        return number() == other.number();
    }
    return m_kind == other.m_kind && m_whole == other.m_whole && m_real == other.m_real && m_text == other.m_text &&
           m_keys == other.m_keys && m_values == other.m_values;
}

}  // namespace scenario
