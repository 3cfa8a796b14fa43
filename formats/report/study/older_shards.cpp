#include "formats/report/study/older_shards.hpp"

#include <map>
#include <string>
#include <string_view>

#include "formats/io/table/table.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::study {
namespace {

Json from_text(const Json& value) {
    return value.is_string() ? parse_json({"", value.get<std::string>()}) : value;
}

Json upgraded_fact(std::string_view key, const Json& value) {
    Json items = Json::array();
    if (key == "shelters") {
        for (const Json& row : value) {
            items.push_back(from_text(row));
        }
    } else if (key == "roads") {
        for (const std::string& row : value.get<std::vector<std::string>>()) {
            const std::size_t blank = row.find(' ');
            items.push_back(Json::array({from_text(row.substr(0, blank)), row.substr(blank + 1)}));
        }
    } else if (key == "levels") {
        const auto levels = value.get<std::string>();
        for (const std::string_view bounds : split(levels, ";")) {
            items.push_back(from_text("[" + std::string{bounds} + "]"));
        }
    } else {
        return is_one_of(key, {"assumed", "facts", "suggested", "flights"}) ? from_text(value) : value;
    }
    return items;
}

}  // namespace

void upgrade_header(Json& header) {
    Json identity = Json::object();
    std::map<std::string, Json> facts;  // The two versions had them in different orders.
    for (const auto& [key, value] : header.at("study").items()) {
        if (is_one_of(key, {"shares", "replications", "seed", "format", "inputs", "gates", "checkpoints", "counts"})) {
            identity[key] = value;
        } else if (key == "facts") {
            facts.merge(upgraded_fact(key, value).get<std::map<std::string, Json>>());
        } else {
            facts[key] = upgraded_fact(key, value);
        }
    }
    identity["facts"] = facts;
    header["study"] = identity;
    header["subject"] = member(header, "schedule", member(header, "map", ""));
    header["files"] = from_text(member(header, "files", member(header, "inputs", Json::array())));
    header["assumed"] = from_text(member(header, "assumed", member(identity["facts"], "assumed", Json::object())));
}

void name_first_figures(Json& line) {
    const auto name = [&](const char* key, std::string_view names) {
        const auto columns = split(names, " ");
        const Json figures = line.at(key);
        line[key] = Json::object();
        for (std::size_t index = 0; index < figures.size(); ++index) {
            line[key][std::string{columns[index % columns.size()]}].push_back(figures.at(index));
        }
    };
    for (const char* key : {"metrics", "difference"}) {
        name(key,
             "total_delay gate_wait passenger_wait on_time_share mean_walk passenger_time passengers passengers_done "
             "left_behind delayed_share flights_waiting remote_stays gate_changes extra_walk");
    }
    name("gates", "stays occupied utilisation gate_wait passenger_wait passengers");
    name("delays", "flights");
    const Json steps = line.at("agent_steps");
    line["agent_steps"] = {{"count", steps}};
}

}  // namespace scenario::study
