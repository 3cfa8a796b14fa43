#include "formats/pedestrian/crowd/egress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "formats/pedestrian/crowd/results.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/journey/wayfinder.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::crowd {
namespace {

void add_once(std::vector<std::string>& items, const std::string& name, double metres) {
    if (std::string item = fmt::format("{} {:.3g} m", in_quotes(name), metres); std::ranges::count(items, item) == 0) {
        items.push_back(std::move(item));
    }
}

}  // namespace

Json describe_egress(const Field& field, const Egress& egress, double door_flow) {
    const Layout& layout = field.layout();
    const journey::Closures closed{field, egress.closed};
    Json lists{{"exits", Json::array()}, {"links", Json::array()}};
    for (std::size_t exit = 0; exit < field.exits().size(); ++exit) {
        const Doorway& door = field.exits()[exit];
        lists["exits"].push_back({{"name", door.name},
                                  {"level", level_name(layout, door.level)},
                                  {"width", door.width},
                                  {"closed", static_cast<bool>(closed.exits[exit])}});
    }
    for (std::size_t index = 0; index < layout.links.size(); ++index) {
        const Link& link = layout.links[index];
        lists["links"].push_back(
            {{"name", link.name},
             {"kind", link_kind_names.at(static_cast<std::size_t>(link.kind))},
             {"levels", Json::array({level_name(layout, link.ends[0].level), level_name(layout, link.ends[1].level)})},
             {"width", link.width},
             {"length", link.length},
             {"storage", journey::LinkRules{link, egress.belts_run, door_flow}.storage()},
             {"closed", static_cast<bool>(closed.links[index])}});
    }
    return lists;
}

study::Figures throughput_figures(std::span<const Throughput> throughput, std::size_t columns) {
    study::Figures figures;
    for (const Throughput& each : throughput) {
        const study::Figures row{static_cast<double>(each.people),
                                 each.last ? std::optional{to_thousandths(*each.last)} : std::nullopt,
                                 static_cast<double>(each.max_queue), static_cast<double>(each.max_held)};
        figures.insert(figures.end(), row.begin(), row.begin() + static_cast<std::ptrdiff_t>(columns));
    }
    return figures;
}

void add_throughput(Json& report, const RunResult& result) {
    const auto add = [](Json& entries, std::span<const Throughput> throughput, std::size_t columns) {
        const study::Figures figures = throughput_figures(throughput, columns);
        for (std::size_t index = 0; index < figures.size(); ++index) {
            const std::string name = throughput_names.at(index % columns);
            entries.at(index / columns)[name] =
                name == "last" ? Json(figures[index]) : Json(std::llround(figures[index].value()));
        }
    };
    add(report.at("exits"), result.exits, exit_columns);
    add(report.at("links"), result.links, throughput_names.size());
}

Json egress_assumptions(const Field& field, const Egress& egress, double door_flow) {
    constexpr std::size_t most_named_here = 30;
    Json assumed = Json::object();
    const auto list = [&](const char* key, const std::vector<std::string>& items) {
        if (!items.empty()) {
            assumed[key] = "not in the plan, and taken as " + listed(items, most_named_here);
        }
    };
    std::vector<std::string> exit_widths;
    for (const Doorway& door : field.exits()) {
        assumed["door_flow"] =
            fmt::format("an exit passes at most {:g} persons a second for each metre of width", door_flow);
        if (door.width_assumed) {
            add_once(exit_widths, door.name, door.width);
        }
    }
    list("exit_widths", exit_widths);
    std::vector<std::string> widths;
    std::vector<std::string> lengths;
    for (const Link& link : field.layout().links) {
        if (link.width_assumed) {
            add_once(widths, link.name, link.width);
        }
        if (link.length_assumed) {
            add_once(lengths, link.name, link.length);
        }
        if (link.kind == LinkKind::walkway) {
            assumed["walkways"] =
                egress.belts_run ? "they run at 0.65 m/s, and people walk on them" : "they stand still";
        } else if (link.kind == LinkKind::escalator) {
            assumed["escalators"] = egress.belts_run ? "they run at 0.5 m/s and are 60% full, and people stand on them"
                                                     : "they stand still, and are used as stairs both ways";
        }
        if (link.kind == LinkKind::stairs || (link.kind == LinkKind::escalator && !egress.belts_run)) {
            assumed["stairs"] =
                "the SFPE model for steps of 280 by 180 mm: 0.92 m/s down, and 1.01 persons a second for each metre of "
                "width less 0.3 m. Going up is 23% slower, and a square metre holds 2.5 persons";
        }
    }
    list("link_widths", widths);
    list("link_lengths", lengths);
    if (field.level_count() > 1) {
        assumed["lifts"] = "nobody uses one";
    }
    if (field.exits().size() > 1 || !field.layout().links.empty()) {
        assumed["choice"] = "everybody knows every way and every queue on their level, and takes the quickest";
    }
    return assumed;
}

}  // namespace scenario::crowd
