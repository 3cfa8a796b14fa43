#include "formats/io/text/numbers.hpp"

#include <charconv>
#include <cmath>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    const auto value = parse_whole_text<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole_text<std::int64_t>(text);
}

}  // namespace scenario
