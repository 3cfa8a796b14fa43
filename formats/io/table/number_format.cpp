#include "formats/io/table/number_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

std::string_view built_in_code(std::int64_t id) {
    const auto within = [&](int first, int last) { return id >= first && id <= last; };
    if (within(18, 22) || within(32, 33) || within(45, 47)) {
        return "h:mm";
    }
    // 27 to 36 and 50 to 58 are East Asian, and 71 to 81 Thai.
    return within(14, 17) || within(27, 36) || within(50, 58) || within(71, 81) ? "ymd" : (within(9, 10) ? "0%" : "");
}

/// Takes what stands before `end` from the front of the code, and `end` with it.
std::string_view take_until(std::string_view& code, char end) {
    const std::string_view taken = code.substr(0, code.find(end));
    code.remove_prefix(std::min(taken.size() + 1, code.size()));
    return taken;
}

bool has_any(std::string_view text, const char* marks) {
    return text.find_first_of(marks) != std::string_view::npos;
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
    constexpr std::size_t longest = 1024;
    for (code = code.substr(0, longest); !code.empty();) {
        Section section;
        std::string letters;
        while (!code.empty()) {
            const bool is_general = lower_case(code.substr(0, 7)) == "general";
            const char symbol = is_general ? 'G' : code.front();
            code.remove_prefix(is_general ? 7 : 1);
            if (symbol == ';') {
                break;
            }
            if (symbol == '"') {
                section.literals.back() += take_until(code, '"');
            } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
                section.literals.back() += code.substr(0, symbol == '\\' ? 1 : 0);
                code.remove_prefix(code.empty() ? 0 : 1);
            } else if (symbol == '[') {
                // Elapsed time, a condition, a colour or a language.
                const std::string_view inside = take_until(code, ']');
                const std::size_t signs = std::min(inside.find_first_not_of("<=>"), inside.size());
                letters += inside.find_first_not_of("hHmMsS") == std::string_view::npos ? "h" : "";
                section.comparison += inside.substr(0, signs);
                section.limit = signs > 0 ? parse_number(inside.substr(signs)).value_or(0) : section.limit;
            } else if (is_general || has_any({&symbol, 1}, "0#?.,@")) {
                section.digits += symbol;
                section.literals.emplace_back();
            } else {
                letters += lower_case({&symbol, 1});
                // A plain letter is a code, as in 0.0E+00.
                section.literals.back() += has_any({&symbol, 1}, "Ee+") ? "" : std::string{symbol};
            }
        }
        const bool has_digits = has_any(section.digits, "0#?G") && !letters.ends_with('s');
        section.percent = has_any(letters, "%");
        section.date = !has_digits && has_any(letters, "ymd");
        section.time = !has_digits && has_any(letters, "hs");
        if (has_any(section.digits, "@")) {
            m_for_text = section;
        } else {
            m_sections.push_back(std::move(section));
        }
    }
}

/// The sections are for positive numbers, negative ones and zero, unless they have conditions.
const NumberFormat::Section& NumberFormat::section_for(double value) const {
    if (m_sections.front().comparison.empty()) {
        const std::size_t index = value > 0 ? 0 : (value < 0 ? 1 : 2);
        return m_sections[index < m_sections.size() ? index : 0];
    }
    const auto fitting = std::ranges::find_if(m_sections, [&](const Section& section) {
        return section.comparison.empty() ||
               has_any(section.comparison, value < section.limit ? "<" : (value > section.limit ? ">" : "="));
    });
    return fitting != m_sections.end() ? *fitting : m_sections.back();
}

std::string NumberFormat::Section::shown(double value) const {
    if (digits.empty()) {
        return literals.front();
    }
    if (digits.find_first_not_of("0#?") != std::string::npos || value < 0 || value != std::floor(value)) {
        return literals.front() + number_value(value).text + literals.back();
    }
    // Digits fill the placeholders from the right, and the first takes all that are left.
    std::string left = value == 0 ? "" : fmt::format("{:.0f}", value);
    std::string text = literals.back();
    for (std::size_t place = digits.size(); place-- > 0;) {
        const std::size_t kept = place == 0 || left.empty() ? 0 : left.size() - 1;
        text.insert(0, literals[place] + (left.empty() && digits[place] == '0' ? "0" : left.substr(kept)));
        left.resize(kept);
    }
    return text;
}

CellValue NumberFormat::number(double value, bool from_1904) const {
    constexpr double days_until_1904 = 1462;
    constexpr double longest_duration = 1097;
    if (m_sections.empty() || !std::isfinite(value)) {
        return number_value(value);
    }
    if (const Section& first = m_sections.front(); first.date || first.time) {
        return {date_text(value + (from_1904 && value >= longest_duration ? days_until_1904 : 0), first.time)};
    }
    const Section& section = section_for(value);
    if (section.percent) {
        return percent_value(value);
    }
    return shown_value(section.shown(value), value);
}

CellValue NumberFormat::text(std::string value) const {
    const bool adds_words = m_for_text && !value.empty();
    return {adds_words ? m_for_text->literals.front() + value + m_for_text->literals.back() : std::move(value)};
}

void CellStyles::add_style(std::int64_t format_id) {
    m_styles.push_back(&m_formats.try_emplace(format_id, built_in_code(format_id)).first->second);
}

const NumberFormat& CellStyles::format(std::size_t style) const {
    static const NumberFormat general;
    return style < m_styles.size() ? *m_styles[style] : general;
}

}  // namespace scenario::table
