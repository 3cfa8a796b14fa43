#include "formats/io/text/escape.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cctype>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

namespace {

/// Whether a spreadsheet takes the text for a formula, or would once its apostrophes are gone.
bool starts_like_formula(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
}

/// Such as `-1,5`, `+0:05` or the dash that stands for no value.
bool is_signed_figure(std::string_view text) {
    return parse_number(text) ||
           (text.find_first_of("+-") == 0 && text.find_first_not_of("0123456789.,:%", 1) == std::string_view::npos);
}

}  // namespace

std::string with_formula_guard(std::string_view text) {
    return starts_like_formula(text) && !is_signed_figure(text) ? '\'' + std::string{text} : std::string{text};
}

std::string_view without_formula_guard(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && starts_like_formula(cell) ? 1 : 0);
}

std::string csv_cell(std::string_view text, char separator) {
    std::string cell = with_formula_guard(text);
    if (cell.find_first_of(std::string{separator, '"', '\n', '\r'}) == std::string::npos) {
        return cell;
    }
    return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

std::string xml_characters(std::string_view text) {
    std::string allowed = boost::locale::conv::utf_to_utf<char>(printable(text));
    boost::replace_all(allowed, "\uFFFE", "");
    boost::replace_all(allowed, "\uFFFF", "");
    return allowed;
}

std::string xml_text(std::string_view text) {
    std::string escaped = xml_characters(text);
    boost::replace_all(escaped, "&", "&amp;");
    boost::replace_all(escaped, "<", "&lt;");
    boost::replace_all(escaped, ">", "&gt;");
    boost::replace_all(escaped, "\"", "&quot;");
    boost::replace_all(escaped, "'", "&#39;");
    return escaped;
}

std::string shell_word(std::string_view text) {
    const auto plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view{"_-+.,:/@%"}.find(static_cast<char>(byte)) != std::string::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, plain)) {
        return std::string{text};
    }
    return '\'' + boost::replace_all_copy(std::string{text}, "'", "'\\''") + '\'';
}

}  // namespace scenario
