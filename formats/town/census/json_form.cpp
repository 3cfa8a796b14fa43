// mapdata.txt as JSON. Values are turned back into text, so both forms pass the same checks.

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "formats/io/text/json.hpp"
#include "formats/town/census/builder.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace census {
namespace {

/// Gives values as text that lasts as long as it does.
class Spellings {
public:
    std::string_view of(const Json& value) { return m_texts.emplace_back(unquoted_text(value)); }

    std::vector<std::string_view> of_each(const Json& value) {
        std::vector<std::string_view> texts;
        for (const Json& item : value) {
            texts.push_back(of(item));
        }
        return texts;
    }

private:
    std::deque<std::string> m_texts;
};

void read_json_rule(const Source& source, const Json& rule, std::size_t number, CensusBuilder& builder) {
    const auto locate = [&](std::string_view /*part*/) {
        return locate_json(source, Json::json_pointer{} / std::string{block_start} / number);
    };
    const std::vector<std::string> needed{"start", "end", "place", "gender", "min_age", "max_age", "ratio"};
    const auto has = [&](const std::string& name) { return rule.contains(name) && !rule[name].empty(); };
    const bool has_line =
        has("line") && rule["line"].is_number_unsigned() && rule["line"].get<std::size_t>() < (1U << 31U);
    const int targets = (has("ids") || has("sources") ? 1 : 0) + (has("material") ? 1 : 0) + (has("use") ? 1 : 0);
    if (!std::ranges::all_of(needed, has) || targets != 1 || has("line") != has_line) {
        builder.fail(locate({}), "this rule is not complete",
                     fmt::format("it needs {}, and ids or sources, or a material, or a use; line is a whole number",
                                 listed(needed)));
        return;
    }
    Spellings text;
    std::vector<std::string_view> names;
    for (const char* key : {"ids", "sources", "material", "use"}) {
        if (has(key)) {
            std::ranges::copy(text.of_each(rule[key]), std::back_inserter(names));
        }
    }
    builder.add_rule({.start = text.of(rule["start"]),
                      .end = text.of(rule["end"]),
                      .place = text.of(rule["place"]),
                      .names = names,
                      .gender = text.of(rule["gender"]),
                      .min_age = text.of(rule["min_age"]),
                      .max_age = text.of(rule["max_age"]),
                      .ratio = text.of(rule["ratio"])},
                     {source.name, has_line ? rule["line"].get<std::size_t>() : number + 1}, locate);
}

}  // namespace

void read_json(const Source& source, CensusBuilder& builder) {
    const Json document = parse_json(source);
    check_format_version(document, 1, {source.name, 1});
    for (const auto& [name, value] : document.items()) {
        if (name == "format-version" || value.is_null()) {
            continue;
        }
        const Location where = locate_json(source, Json::json_pointer{} / name);
        if (const Key* key = find_key(name)) {
            Spellings text;
            builder.add_key(*key, where, text.of_each(value),
                            [&](std::string_view /*part*/) { return Location{where}; });
        } else if (name != block_start) {
            builder.add_unknown_key(name, where);
        } else if (!value.is_array()) {
            builder.fail(where, "set_allocation is not a list of rules");
        } else {
            for (std::size_t number = 0; number < value.size(); ++number) {
                read_json_rule(source, value[number], number, builder);
            }
        }
    }
}

}  // namespace census

void write_mapdata_json(std::ostream& out, const Census& census) {
    Json document{{"format-version", 1}};
    for (const auto& key : census::keys()) {
        if (const auto values = key.get(census); !values.empty()) {
            document[std::string{key.name}] = values.size() == 1 ? Json(values.front()) : Json(values);
        }
    }
    if (census.civilian_num) {
        document["civilian_num"] = *census.civilian_num;
    }
    if (census.commuter_ages) {
        document["commuter_ages"] = *census.commuter_ages;
    }
    for (const auto& rule : census.rules) {
        Json& entry = document[std::string{census::block_start}].emplace_back(
            Json{{"start", to_string(rule.start)},
                 {"end", to_string(rule.end)},
                 {"place", rule.place == PlaceKind::building ? "building" : "road"},
                 {"ids", rule.ids},
                 {"material", rule.material ? Json(to_string(*rule.material)) : Json()},
                 {"gender", rule.gender ? to_string(*rule.gender) : "all"},
                 {"min_age", rule.min_age},
                 {"max_age", rule.max_age},
                 {"ratio", rule.ratio},
                 {"line", rule.where.line}});
        if (!rule.use.empty()) {
            entry["use"] = rule.use;
        }
        if (!rule.sources.empty()) {
            entry["sources"] = rule.sources;
        }
    }
    write_json(out, document);
}

}  // namespace scenario
