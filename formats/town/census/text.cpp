// mapdata.txt as people type it.

#include <scenario/population.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "formats/io/text/input.hpp"
#include "formats/io/text/print.hpp"
#include "formats/town/census/builder.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace census {
namespace {

class TextReader {
public:
    TextReader(const Source& source, CensusBuilder& builder) : m_source{source}, m_builder{builder}, m_lines{source} {}

    void read() {
        while (m_lines.next()) {
            std::string_view rest = m_lines.text().substr(0, m_lines.text().find('#'));
            while (!trim(rest).empty()) {
                rest = m_block ? read_in_block(rest) : read_keys(rest);
            }
        }
        end_key();
        end_unclosed_block("the end of the file");
    }

private:
    // These two read as far as they can in a line, and give what is left of it.

    std::string_view read_keys(std::string_view text) {
        for (const Token& token : parse_tokens(text)) {
            const std::string word = token.kind == Token::Kind::word ? lower_case(token.text) : "";
            const Key* key = find_key(word);
            if (word == block_start) {
                end_key();
                m_block = m_lines.at(token.text);
                return after(text, token.text);
            }
            if (key != nullptr) {
                end_key();
                m_key = key;
                m_key_where = m_lines.at(token.text);
            } else if (word == block_end) {
                end_key();
                m_builder.fail(m_lines.at(token.text), "end_set_allocation has no set_allocation before it");
            } else if (report_stray_rule(text, token)) {
                return {};
            } else if (!word.empty() && !is_meant_as_value(word, text, token)) {
                end_key();
                m_builder.add_unknown_key(token.text, m_lines.at(token.text));
                m_skipping = true;
                return {};
            } else if (m_key != nullptr) {
                m_values.push_back(token.text);
            } else if (!std::exchange(m_skipping, true)) {
                m_builder.fail(m_lines.at(token.text), fmt::format("{} has no key before it", in_quotes(token.text)),
                               "start with a key such as civilian_num; a comment starts with #");
            }
        }
        return {};
    }

    std::string_view read_in_block(std::string_view text) {
        const auto tokens = parse_tokens(text);
        if (tokens.empty()) {
            return {};
        }
        const std::string first = lower_case(tokens.front().text);
        if (find_key(first) != nullptr || first == block_start) {
            end_unclosed_block(fmt::format("line {}", m_lines.number()));
            return text;
        }
        const auto closer =
            std::ranges::find(tokens, block_end, [](const Token& token) { return lower_case(token.text); });
        if (closer != tokens.begin()) {
            read_rule(trim({tokens.front().text.begin(), closer == tokens.end() ? text.end() : closer->text.begin()}));
        }
        if (closer == tokens.end()) {
            return {};
        }
        m_block.reset();
        return after(text, closer->text);
    }

    void read_rule(std::string_view line) {
        const RuleText rule = parse_rule(line);
        if (rule.expected.empty()) {
            m_builder.add_rule(rule, m_lines.at(rule.target),
                               [this](std::string_view part) { return m_lines.at(part); });
            return;
        }
        m_builder.fail(
            m_lines.at(rule.found),
            fmt::format("expected {}, but {}", rule.expected,
                        rule.found.empty() ? "the line ends" : "found " + in_quotes(rule.found)),
            "a rule reads like 9:00-15:00 Building:431 all 16-18 0.95, and end_set_allocation follows the last");
    }

    /// Reports a whole line that is a rule outside any block.
    bool report_stray_rule(std::string_view text, const Token& token) {
        if (!starts_line(text, token) || !parse_rule(text).expected.empty()) {
            return false;
        }
        end_key();
        m_builder.fail(m_lines.at(trim(text)), "this rule stands outside a block",
                       "put it between set_allocation and end_set_allocation");
        return true;
    }

    /// Whether a word that is no key is a bad value, such as `nan`, and not a misspelt key.
    [[nodiscard]] bool is_meant_as_value(std::string_view word, std::string_view text, const Token& token) const {
        return m_key != nullptr && word.find('_') == std::string_view::npos &&
               (m_values.size() < m_key->values || !starts_line(text, token));
    }

    static bool starts_line(std::string_view text, const Token& token) {
        return trim(text).data() == token.text.data();
    }

    static std::string_view after(std::string_view text, std::string_view part) {
        return text.substr(static_cast<std::size_t>(part.data() + part.size() - text.data()));
    }

    void end_key() {
        if (m_key != nullptr) {
            m_builder.add_key(*m_key, m_key_where, m_values,
                              [this](std::string_view part) { return locate(m_source, part); });
        }
        m_key = nullptr;
        m_values.clear();
        m_skipping = false;
    }

    void end_unclosed_block(std::string_view before) {
        if (m_block) {
            m_builder.fail(*m_block, fmt::format("set_allocation has no end_set_allocation before {}", before),
                           "add end_set_allocation after the last rule");
        }
        m_block.reset();
    }

    const Source& m_source;
    CensusBuilder& m_builder;
    Lines m_lines;
    std::optional<Location> m_block;  ///< Where the open block began.
    const Key* m_key{};               ///< The key whose values are being gathered.
    Location m_key_where;
    std::vector<std::string_view> m_values;
    bool m_skipping{};  ///< The values now coming belong to a fault that is already reported.
};

}  // namespace

void read_text(const Source& source, CensusBuilder& builder) {
    TextReader{source, builder}.read();
}

}  // namespace census

void write_mapdata(std::ostream& out, const Census& census) {
    for (const auto& key : census::keys()) {
        const auto values = key.get(census);
        if (values.size() == 1) {
            const std::string value = fmt::format("{}", values.front());
            print(out, "{} {}{}\n", key.name, value, could_be_thousands(key, value) ? "0" : "");
        } else if (values.size() == 2) {
            print(out, "{} {}-{}\n", key.name, values.front(), values.back());
        } else if (!values.empty()) {
            const std::size_t per_line = values.size() == Census::age_bands ? 7 : 8;
            out << key.name << '\n';
            for (std::size_t at = 0; at < values.size(); at += per_line) {
                print(out, "    {}{}\n", fmt::join(std::span{values}.subspan(at, per_line), ", "),
                      at + per_line < values.size() ? "," : "");
            }
        }
    }
    if (census.rules.empty()) {
        return;
    }
    out << census::block_start << '\n';
    for (const auto& rule : census.rules) {
        print(out, "    {}-{} {} {} {}-{} {}\n", to_string(rule.start), to_string(rule.end), target_of(rule),
              rule.gender ? to_string(*rule.gender) : "all", rule.min_age, rule.max_age, rule.ratio);
    }
    out << census::block_end << '\n';
}

}  // namespace scenario
