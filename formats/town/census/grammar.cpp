#include "formats/town/census/grammar.hpp"

#include <boost/spirit/home/x3.hpp>

#include <algorithm>

#include "libscenario/base/core/words.hpp"

namespace scenario::census {
namespace {

namespace x3 = boost::spirit::x3;

// X3's own character classes assert on bytes above 127, and users' files have those.
const auto letter = x3::char_('a', 'z') | x3::char_('A', 'Z');
const auto digit = x3::char_('0', '9');
// Word processors and Japanese keyboards type their own blanks, dashes and colons.
const auto blank = x3::lit(' ') | '\t' | '\f' | "\xC2\xA0" | "\xE3\x80\x80";
const auto dash = x3::lit('-') | "\xE2\x80\x93" | "\xE2\x80\x94" | "\xE2\x88\x92" | '~' | "\xE3\x80\x9C";
const auto colon = x3::lit(':') | "\xEF\xBC\x9A";
const auto divider = blank | ',' | ';' | '=' | colon;
const auto byte = x3::char_('\x00', '\x7F') | x3::char_('\x80', '\xFF');
const auto source_id = +(letter | digit | '_') >> '/' >> +(x3::char_('!', '~') - divider - '#');
const auto place_name = source_id | +(letter | digit);
const auto clock = x3::lexeme[+digit] >> colon >> x3::lexeme[+digit] >> -(colon >> x3::lexeme[+digit]);

template <typename Action>
auto with_text(const auto& parser, Action action) {
    return x3::raw[parser][(
        [action](auto& context) { action(std::string_view{_attr(context).begin(), _attr(context).end()}); })];
}

auto text_into(std::string_view& field, const auto& parser) {
    return with_text(parser, [&field](std::string_view text) { field = text; });
}

auto into(auto& field) {
    return [&field](auto& context) { field = _attr(context); };
}

bool matches(std::string_view text, const auto& parser) {
    const auto* at = text.begin();
    return x3::phrase_parse(at, text.end(), parser >> x3::eoi, blank);
}

}  // namespace

std::vector<Token> parse_tokens(std::string_view line) {
    std::vector<Token> tokens;
    const auto add = [&](Token::Kind kind) {
        return [&tokens, kind](std::string_view text) { tokens.push_back({kind, text}); };
    };
    const auto word = with_text(letter >> *(byte - divider), add(Token::Kind::word));
    const auto value = with_text(+(byte - divider), add(Token::Kind::value));
    const auto* at = line.begin();
    x3::parse(at, line.end(), *(divider | word | value));
    return tokens;
}

RuleText parse_rule(std::string_view line) {
    RuleText rule;
    // Each field first says what it expects and where it stands, so the last one tried describes a failure.
    const auto expecting = [&](std::string_view what) {
        return with_text(x3::eps, [&rule, what, line](std::string_view here) {
            const std::string_view rest = trim(line.substr(here.data() - line.data()));
            rule.expected = what;
            rule.found = rest.substr(0, rest.find_first_of(" \t"));
        });
    };
    const auto word = x3::lexeme[+letter];
    const auto name = with_text(x3::lexeme[place_name], [&](std::string_view text) { rule.names.push_back(text); });
    const auto age = x3::lexeme[+digit >> !x3::lit('.')];
    const auto grammar =
        expecting("a time range such as 9:00-15:00") >> text_into(rule.start, clock) >> dash >>
        text_into(rule.end, clock) >> expecting("a target such as Building:431, Road:60:648 or Building:WOOD") >>
        text_into(rule.target, text_into(rule.place, word) >> +((colon | ',') >> name)) >>
        expecting("male, female or all") >> text_into(rule.gender, word) >> expecting("an age range such as 16-18") >>
        text_into(rule.min_age, age) >> dash >> text_into(rule.max_age, age) >> expecting("a ratio from 0 to 1") >>
        text_into(rule.ratio, x3::lexeme[+(byte - blank)]) >> expecting("the end of the line");
    if (matches(line, x3::omit[grammar])) {
        rule.expected = {};
    }
    return rule;
}

std::optional<TimeOfDay> parse_time(std::string_view text) {
    unsigned hours{};
    unsigned minutes{};
    const auto time = x3::uint_parser<unsigned, 10, 1, 2>{}[into(hours)] >> colon >>
                      x3::uint_parser<unsigned, 10, 2, 2>{}[into(minutes)] >> -(colon >> "00");
    if (!matches(text, time) || minutes > 59 || hours * 60 + minutes > TimeOfDay::day) {
        return std::nullopt;
    }
    return TimeOfDay{static_cast<int>(hours * 60 + minutes)};
}

bool is_source_id(std::string_view text) {
    const auto* at = text.begin();
    return x3::parse(at, text.end(), source_id >> x3::eoi);
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_grouped(std::string_view text, char mark) {
    const auto groups = split(text, {&mark, 1});
    return groups.size() > 1 && groups.front().size() <= 3 && !text.starts_with('0') &&
           std::ranges::all_of(groups, is_digits) &&
           std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) { return group.size() == 3; });
}

}  // namespace scenario::census
