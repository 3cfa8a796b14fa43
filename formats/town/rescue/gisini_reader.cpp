// gisini.txt in either dialect: `Refuge=4940` or, under section headings, `Refuge0=0,0,4940,0`.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <utility>

#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/town/rescue/scenario_parts.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

std::vector<std::string> comment_words(std::string_view text) {
    const std::string lower = lower_case(text);
    auto words = split(lower, " \t:");
    std::erase(words, "");
    return {words.begin(), words.end()};
}

bool starts_person(const std::vector<std::string>& words) {
    return words.size() >= 2 && words[0] == "person" && words[1] == "gender";
}

class GisiniReader {
public:
    GisiniReader(const Source& source, ScenarioCollector& collector)
        : m_lines{source}, m_collector{collector}, m_where{source.name} {}

    void read() {
        while (m_lines.next()) {
            m_where.line = m_lines.number();
            if (read_plain_civilian(m_lines.text())) {
                continue;
            }
            const std::size_t hash = std::min(m_lines.text().find('#'), m_lines.text().size());
            const std::string_view entry = trim(m_lines.text().substr(0, hash));
            if (hash < m_lines.text().size()) {
                read_comment(trim(m_lines.text().substr(hash + 1)));
            }
            if (!entry.empty() && !(entry.starts_with('[') && entry.ends_with(']'))) {
                read_entry(entry);
            }
        }
        for (const auto& [key, count] : m_counts) {
            if (count.line > 0 && count.declared != count.found) {
                throw Error{Location{m_where.file, count.line},
                            fmt::format("this line announces {}, but the file has {}", count.declared, count.found),
                            "correct the count, or restore the missing lines"};
            }
        }
    }

private:
    struct Count {
        std::size_t line{};
        std::int32_t declared{};
        std::int32_t found{};
    };

    /// A shortcut for the two lines that make up most of a large file, spelt just as we write them.
    bool read_plain_civilian(std::string_view line) {
        const auto take = [&](std::string_view lead, std::uint32_t& number, std::uint32_t most) {
            if (!line.starts_with(lead)) {
                return false;
            }
            const auto [end, error] = std::from_chars(line.data() + lead.size(), line.data() + line.size(), number);
            line.remove_prefix(static_cast<std::size_t>(end - line.data()));
            return error == std::errc{} && number <= most;
        };
        constexpr std::uint32_t any = std::numeric_limits<std::int32_t>::max();
        std::uint32_t first{};
        std::uint32_t second{};
        if (line.starts_with('#')) {
            if (!take("# person gender:", first, 2) || !take(" age:", second, 104) || !line.empty()) {
                return false;
            }
            m_person = {.gender = static_cast<Gender>(first), .age = static_cast<std::uint8_t>(second)};
            return true;
        }
        if (!take("Civilian=", first, any) || (!line.empty() && !take(",", second, any)) || !line.empty()) {
            return false;
        }
        ++m_civilian_count.found;
        m_person.place = static_cast<PlaceId>(first);
        m_person.offset = static_cast<std::int32_t>(second);
        m_collector.add(std::exchange(m_person, {}), m_where);
        return true;
    }

    void read_comment(std::string_view text) {
        const auto words = comment_words(text);
        if (!starts_person(words)) {
            m_collector.comment(text);
        } else if (words.size() == 5 && words[3] == "age") {
            set_person(m_person, words[2], words[4], m_where);
        } else {
            throw Error{m_lines.at(text), "this is not a whole person comment", "write # person gender:2 age:34"};
        }
    }

    [[nodiscard]] std::int32_t value(std::string_view text, std::int32_t least = 0) const {
        const auto number = parse_integer(text);
        if (!number || *number < least || *number > std::numeric_limits<std::int32_t>::max()) {
            throw Error{m_lines.at(text),
                        fmt::format("{} is not a whole number from 0 that fits 32 bits", in_quotes(text))};
        }
        return static_cast<std::int32_t>(*number);
    }

    /// Absent for a civilian.
    [[nodiscard]] std::optional<Fixture::Kind> kind_of(const std::string& key, std::string_view typed) const {
        if (key == "civilian") {
            return std::nullopt;
        }
        std::vector<std::string> known{"Civilian"};
        for (const auto& names : fixture_names) {
            if (key == lower_case(names.gisini)) {
                return names.kind;
            }
            known.emplace_back(names.gisini);
        }
        throw Error{m_lines.at(typed), fmt::format("{} is not an entry of gisini.txt", in_quotes(typed)),
                    fmt::format("the nearest is {}; a comment starts with #", nearest_word(key, known))};
    }

    void read_entry(std::string_view entry) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string_view::npos) {
            throw Error{m_lines.at(entry), "this line is not an entry",
                        "write one such as Refuge=4940, or start a comment with #"};
        }
        const std::string_view name = trim(entry.substr(0, equals));
        const std::string_view word = name.substr(0, name.find_first_of("0123456789 \t"));
        const std::string_view number = trim(name.substr(word.size()));
        const auto values = split(entry.substr(equals + 1), ",");
        std::string key = lower_case(word);
        const bool is_count = key.ends_with("num");
        key.resize(key.size() - (is_count ? 3 : 0));
        key = key == "ambulancecentre" ? "ambulancecenter" : key;
        const auto kind = kind_of(key, word);
        const bool is_person = !kind || is_rescuer(*kind);
        const auto expect = [&](std::size_t least, std::size_t most) {
            if (values.size() < least || values.size() > most) {
                throw Error{m_lines.at(entry.substr(equals + 1)),
                            fmt::format("this entry has {}, but takes {}{}", counted(values.size(), "value"), least,
                                        most > least ? fmt::format(" or {}", most) : "")};
            }
        };

        Fixture fixture{kind.value_or(Fixture::Kind::other)};
        if (is_count) {
            expect(1, 1);
            m_counts[key].line = m_where.line;
            m_counts[key].declared = value(values[0]);
            return;
        }
        if (kind == Fixture::Kind::important_building) {
            expect(1, 1);
            fixture.place = value(number);
            fixture.value = value(values[0]);
        } else if (number.empty()) {
            expect(1, is_person ? 2 : 1);
            fixture.place = value(values[0]);
            fixture.value = values.size() > 1 ? value(values[1]) : 0;
        } else {
            expect(is_person ? 7 : 4, is_person ? 7 : 4);
            for (const auto text : values) {
                fixture.old_values.push_back(value(text, std::numeric_limits<std::int32_t>::min()));
            }
            fixture.place = value(values[2]);
            fixture.value = is_person ? value(values[5]) : 0;
        }
        ++m_counts[key].found;
        const Civilian person = std::exchange(m_person, {});
        if (kind) {
            m_collector.add(std::move(fixture), m_where);
        } else {
            m_collector.add(Civilian{fixture.place, fixture.value, person.gender, person.age}, m_where);
        }
    }

    Lines m_lines;
    ScenarioCollector& m_collector;
    Location m_where;
    Civilian m_person;  ///< From the comment above the next entry.
    std::map<std::string, Count> m_counts;
    Count& m_civilian_count = m_counts["civilian"];
};

}  // namespace

bool is_person_comment(std::string_view text) {
    return starts_person(comment_words(trim(text)));
}

void read_gisini(const Source& source, ScenarioCollector& collector) {
    GisiniReader{source, collector}.read();
}

}  // namespace scenario
