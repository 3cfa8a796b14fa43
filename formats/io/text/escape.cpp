#include "formats/io/text/escape.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cctype>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

std::string csv_cell(std::string_view text, char separator) {
    if (text.find_first_of(std::string{separator, '"', '\n', '\r'}) == std::string_view::npos) {
        return std::string{text};
    }
    return '"' + boost::replace_all_copy(std::string{text}, "\"", "\"\"") + '"';
}

std::string csv_report_cell(std::string_view text) {
    const bool formula = trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    return formula && !parse_number(text) ? csv_cell('\'' + std::string{text}) : csv_cell(text);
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
