// The map of an evacuation, and the page for a city's officials.

#include "formats/report/page/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <sstream>

#include "formats/report/page/chart.hpp"
#include "formats/report/study/estimates.hpp"
#include "formats/town/evacuation/outputs.hpp"
#include "formats/town/rescue/town_picture.hpp"
#include "libscenario/base/core/sorting.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/evacuation/metrics.hpp"

namespace scenario::evacuation {
namespace {

constexpr std::size_t worst_count = 10;
constexpr std::size_t most_labelled = 20;
constexpr std::size_t most_listed = 40;

double road_mean(const study::Summary& summary, std::size_t road, RoadColumn column) {
    return summary.cell(roads_table, road, column).mean().value_or(0);
}

/// A road without a name is called after the named one that is fewest roads away, or else by its ID.
std::vector<std::string> street_names(const Town& town, const std::vector<std::string>& rows) {
    std::vector<std::string> names(rows.size());
    std::vector<std::pair<Index, Index>> reached;  // Each road, and the named one that it was reached from.
    for (Index road = 0; road < rows.size(); ++road) {
        if (names[road] = rows[road].substr(rows[road].find(' ') + 1); !names[road].empty()) {
            reached.emplace_back(road, road);
        }
    }
    const StreetGraph graph{town};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto [road, named] = reached[next];
        for (const Index junction : graph.junctions_of(road)) {
            for (const Index other : graph.roads_at(junction)) {
                if (names[other].empty()) {
                    names[other] = "Unnamed, near " + names[named];
                    reached.emplace_back(other, named);
                }
            }
        }
    }
    for (std::size_t road = 0; road < names.size(); ++road) {
        names[road] = names[road].empty() ? fmt::format("Road {}", town.roads[road].id) : names[road];
    }
    return names;
}

/// All the roads of one name.
struct Street {
    std::string name;
    std::size_t worst_road{};
    double delay{};
    double people{};        ///< On its busiest road.
    double peak_density{};  ///< On its most crowded road.
};

std::vector<Street> worst_streets(const Town& town, const study::Study& study, const study::Summary& summary) {
    std::map<std::string, Street> by_name;
    const std::vector<std::string> names = street_names(town, study.tables[roads_table].rows);
    for (std::size_t road = 0; road < names.size(); ++road) {
        if (road_mean(summary, road, road_people) == 0) {
            continue;
        }
        const std::string& name = names[road];
        Street& street = by_name.try_emplace(name, Street{name, road}).first->second;
        if (road_mean(summary, road, road_delay) > road_mean(summary, street.worst_road, road_delay)) {
            street.worst_road = road;
        }
        street.delay += road_mean(summary, road, road_delay);
        street.people = std::max(street.people, road_mean(summary, road, road_people));
        street.peak_density = std::max(street.peak_density, road_mean(summary, road, road_peak_density));
    }
    std::vector<Street> streets;
    streets.reserve(by_name.size());
    for (const auto& [name, street] : by_name) {
        streets.push_back(street);
    }
    sort_stably(streets, std::greater{}, &Street::delay);
    streets.resize(std::min(streets.size(), worst_count));
    return streets;
}

std::string shelter_name(const Json& shelter) {
    const auto name = shelter.at("name").get<std::string>();
    const auto kind = shelter.at("kind").get<std::string>();
    return !name.empty()
               ? name
               : fmt::format("{} {}", kind == "point" ? "Beside road" : (kind == "road" ? "Road" : "Building"),
                             json_text(shelter.at("id")));
}

Point shelter_point(const Json& shelter) {
    return {shelter.at("x").get<double>(), shelter.at("y").get<double>()};
}

std::optional<double> figure(const Json& value, double unit = 1) {
    return value.is_null() ? std::nullopt : std::optional{value.get<double>() / unit};
}

std::string interval_of(const Json& estimate, double unit, int decimals) {
    const Json& ends = estimate.at("ci95");
    return ends.is_null() ? ""
                          : page::interval(ends.at(0).get<double>() / unit, ends.at(1).get<double>() / unit, decimals);
}

struct Shown {
    const char* metric;
    const char* label;
    bool is_time;

    [[nodiscard]] double unit() const { return is_time ? 60 : 1; }
    [[nodiscard]] std::string mean(const Json& metrics) const {
        return page::number(figure(metrics.at(metric).at("mean"), unit()), is_time ? 1 : 0);
    }
    [[nodiscard]] std::string interval(const Json& metrics) const {
        return interval_of(metrics.at(metric), unit(), is_time ? 1 : 0);
    }
    [[nodiscard]] std::string both(const Json& metrics) const {
        const std::string ends = interval(metrics);
        return mean(metrics) + (ends.find(" to ") == std::string::npos ? "" : " (" + ends + ")");
    }
};

constexpr std::array<Shown, 8> shown{{{"safe", "Reach a shelter", false},
                                      {"cut_off", "Cut off", false},
                                      {"no_room", "Find no room", false},
                                      {"cannot_walk", "Cannot walk", false},
                                      {"t50", "Half have arrived", true},
                                      {"t90", "90% have arrived", true},
                                      {"t100", "The last arrives", true},
                                      {"turned_away", "Turned away at least once", false}}};

std::string headline(const Json& metrics) {
    std::vector<page::Tile> tiles;
    for (const Shown& item : shown) {
        const std::string ends = item.interval(metrics);
        tiles.push_back({item.label, item.mean(metrics), item.is_time ? "min" : "people",
                         ends.find(" to ") == std::string::npos ? "" : "95% interval: " + ends});
    }
    return page::tiles(tiles);
}

std::string curve_section(const study::Study& study, const study::Summary& summary) {
    page::Chart chart{"People in a shelter against time", {"Minutes after the quake"}, {"People in a shelter"}};
    chart.height = 260;
    const std::size_t rows = summary.rows(curve_table);
    const double people = summary.metrics[metric("people")].mean().value_or(0);
    const double end = static_cast<double>(std::max<std::size_t>(rows, 2) - 1) * curve_seconds / 60;
    chart.series.push_back({"Everybody", "#8d8a84", page::Series::Form::line, {{0, people}, {end, people}}});
    for (std::size_t column = study.compared ? 2 : 1; column-- > 0;) {
        page::Series& line = chart.series.emplace_back();
        line.label = column == 1 ? "With " + *study.compared : "In a shelter";
        line.colour = column == 1 ? "#e66a00" : "#1f63b5";
        double safe = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            safe += summary.total(curve_table, row, column) / static_cast<double>(study.replications);
            if (row % (rows / 400 + 1) == 0 || row + 1 == rows) {
                line.points.push_back({static_cast<double>(row) * curve_seconds / 60, safe});
            }
        }
    }
    return page::section("People safe") + page::chart(chart);
}

std::string streets_section(const Town& town, const study::Study& study, const study::Summary& summary) {
    std::vector<page::Cells> rows;
    for (const Street& street : worst_streets(town, study, summary)) {
        rows.push_back({fmt::format("{}. {}", rows.size() + 1, street.name),
                        std::to_string(town.roads[street.worst_road].id), page::number(street.people),
                        page::number(street.peak_density, 1),
                        page::number(street.delay / 60, street.delay < 600 ? 1 : 0)});
    }
    return page::section("The ten worst streets",
                         "By the time that people wait to enter them, added up. The map shows their numbers.") +
           (rows.empty() ? page::paragraph("Nobody walks on any street.")
                         : page::table({"Street", "Worst road", "People", "Peak people/m²", "Waiting, min"}, rows));
}

std::string shelters_section(const study::Study& study, const study::Summary& summary) {
    const Json all = shelters_json(study, summary);
    std::vector<Json> shelters(all.begin(), all.end());
    sort_stably(shelters, std::greater{}, [](const Json& shelter) {
        return std::pair{figure(shelter.at("turned_away")), figure(shelter.at("people"))};
    });
    std::vector<page::Cells> rows;
    for (const Json& shelter : std::span{shelters}.first(std::min(shelters.size(), most_listed))) {
        const auto share = [&](const char* key) { return page::number(figure(shelter.at(key), 0.01)) + "%"; };
        rows.push_back({shelter_name(shelter),
                        shelter.at("capacity").is_null() ? "no limit" : page::number(figure(shelter.at("capacity"))),
                        page::number(figure(shelter.at("people"))), page::number(figure(shelter.at("turned_away"))),
                        share("full_share"), page::number(figure(shelter.at("full_at"), 60), 1),
                        share("destroyed_share")});
    }
    const std::string which = rows.size() < shelters.size()
                                  ? fmt::format("These are the {} of {} that turn most people away, or take most in. ",
                                                rows.size(), shelters.size())
                                  : "";
    const auto is_point = [](const Json& shelter) { return shelter.at("kind") == Json("point"); };
    const char* parks = std::ranges::any_of(shelters, is_point)
                            ? " A shelter that was given as a point, such as a park, is entered at one place only, on "
                              "the nearest road or path. If that is narrow, it jams more than the real one would."
                            : "";
    return page::section("Shelters", which + "Percentages are of the replications." + parks) +
           page::table({"Shelter", "Capacity", "People", "Turned away", "Full", "Full at, min", "Destroyed"}, rows);
}

std::string comparison_section(const study::Study& study, const study::Summary& summary) {
    const Json difference = study::metrics_json(study, summary.difference);
    std::vector<page::Cells> rows;
    rows.reserve(shown.size());
    for (const Shown& item : shown) {
        rows.push_back({std::string{item.label} + (item.is_time ? ", min" : ""), item.mean(difference),
                        item.interval(difference)});
    }
    return page::section("Compared with " + *study.compared,
                         "These shelters minus those, with the same quakes and the same people. The times are of "
                         "those who arrive, so they can rise when more do.") +
           page::table({"Figure", "Difference", "95% interval"}, rows);
}

std::string suggestions_section(const Json& suggested) {
    std::vector<page::Cells> rows;
    for (const Json& site : suggested.at("sites")) {
        const Json& difference = site.at("difference");
        rows.push_back({fmt::format("New {}: {}", rows.size() + 1, shelter_name(site)),
                        page::number(figure(site.at("people"))), shown[0].both(difference), shown[4].both(difference),
                        shown[5].both(difference)});
    }
    return page::section("Suggested new shelters",
                         fmt::format("Each row adds its building to those above it, and shows the change from today's "
                                     "shelters, with its 95% interval. The figures come from {} that played no part "
                                     "in the choice.",
                                     counted(suggested.at("replications").get<std::size_t>(), "replication"))) +
           (rows.empty()
                ? page::paragraph("No further building would help.")
                : page::table({"Site", "People", "More people safe", "Half arrived, min", "90% arrived, min"}, rows));
}

std::string summary_line(const study::Study& study, const study::Summary& summary) {
    const auto mean = [&](std::size_t index) { return summary.metrics[index].mean(); };
    const auto t90 = mean(metric("t90"));
    return fmt::format("{} of {} people reach a shelter{}.{}", page::number(mean(metric("safe"))),
                       page::number(mean(metric("people"))),
                       t90 ? fmt::format(", 90% of them within {} minutes", page::number(*t90 / 60, 1)) : "",
                       study.replications > 1 ? fmt::format(" Means of {} replications.", study.replications) : "");
}

void draw_roads(TownPicture& picture, const study::Summary& summary) {
    struct Band {
        double from;
        const char* colour;
        const char* label;
    };
    constexpr std::array<Band, 4> bands{{{0, "#9ecae1", "under 0.5"},
                                         {0.5, "#f2c230", "0.5 to 1.5"},
                                         {1.5, "#ee7b1c", "1.5 to 3"},
                                         {3, "#c4161c", "3 or more: a jam"}}};
    picture.key_heading("Peak people on a m²:");
    for (std::size_t band = 0; band < bands.size(); ++band) {
        const auto is_in_band = [&](std::size_t road) {
            const double density = road_mean(summary, road, road_peak_density);
            return density > 0 && density >= bands.at(band).from &&
                   (band + 1 == bands.size() || density < bands.at(band + 1).from);
        };
        picture.roads({"crowding", bands.at(band).colour, bands.at(band).label}, is_in_band,
                      0.8 + 0.6 * static_cast<double>(band));
    }
}

void draw_shelters(TownPicture& picture, const study::Study& study, const study::Summary& summary) {
    const auto draw = [&](const Json& shelters, TownPicture::Symbol symbol, const TownPicture::Layer& layer,
                          const std::function<bool(const Json&)>& is_wanted) {
        std::vector<Point> points;
        for (const Json& shelter : shelters) {
            if (is_wanted(shelter)) {
                points.push_back(shelter_point(shelter));
            }
        }
        if (!points.empty()) {
            picture.symbols(symbol, layer, points);
        }
    };
    const Json shelters = shelters_json(study, summary);
    const Json sites = suggested_sites(study);
    const auto lost = [](const Json& shelter) { return figure(shelter.at("destroyed_share")) >= 0.5; };
    const auto full = [&](const Json& shelter) { return figure(shelter.at("full_share")) >= 0.5 && !lost(shelter); };
    using enum TownPicture::Symbol;
    picture.key_heading("Shelters:");
    draw(shelters, refuge, {"shelter", "#1a8a4a", "has room"},
         [&](const Json& one) { return !lost(one) && !full(one); });
    draw(shelters, refuge, {"full", "#6a3d9a", "fills up"}, full);
    draw(shelters, fire, {"destroyed", "#222", "destroyed"}, lost);
    draw(sites, centre, {"suggested", "#1f63b5", "suggested"}, [](const Json&) { return true; });
    for (std::size_t site = 0; site < sites.size(); ++site) {
        picture.label(shelter_point(sites.at(site)), fmt::format("New {}", site + 1));
    }
    for (std::size_t row = 0; row < shelters.size() && shelters.size() <= most_labelled; ++row) {
        picture.label(shelter_point(shelters.at(row)), shelter_name(shelters.at(row)));
    }
}

TownPicture draw_map(const Town& town, const study::Study& study, const study::Summary& summary) {
    TownPicture picture{town, "Evacuation", summary_line(study, summary)};
    picture.buildings({"building", "#efece6"});
    draw_roads(picture, summary);
    const auto replications = static_cast<double>(study.replications);
    const auto blocked = [&](std::size_t road) { return road_mean(summary, road, road_blocked) >= 0.5; };
    const auto cut_off = [&](std::size_t building) {
        return summary.total(buildings_table, building) >= replications / 2;
    };
    if (summary.metrics[metric("cut_off")].mean() > 0 ||
        std::ranges::any_of(std::views::iota(std::size_t{0}, town.roads.size()), blocked)) {
        picture.key_heading("Damage:");
        picture.buildings({"cut-off", "#d98cc0", "people are cut off here"}, cut_off);
        picture.roads({"blocked", "#222", "blocked"}, blocked);
    }
    draw_shelters(picture, study, summary);
    if (study.replications > 1) {
        picture.note(
            "Densities are means. Roads and shelters are marked for what happens in at least half of the "
            "replications.");
    }
    return picture;
}

}  // namespace

void write_picture(std::ostream& out, const Town& town, const study::Study& study, const study::Summary& summary) {
    draw_map(town, study, summary).write(out);
}

void write_page(std::ostream& out, const Town& town, const study::Study& study, const study::Summary& summary) {
    TownPicture picture = draw_map(town, study, summary);
    std::size_t rank = 0;
    for (const Street& street : worst_streets(town, study, summary)) {
        const Segment& axis = town.roads[street.worst_road].axis;
        picture.label((axis.from + axis.to) / 2, std::to_string(++rank));
    }
    std::ostringstream map;
    picture.write(map);

    std::string body = headline(study::metrics_json(study, summary.metrics));
    body += page::section("Map") + map.str().replace(0, 4, R"(<svg class="map")");
    body += curve_section(study, summary);
    body += streets_section(town, study, summary);
    body += shelters_section(study, summary);
    if (study.compared) {
        body += comparison_section(study, summary);
    }
    if (study.settings.contains("suggested")) {
        body += suggestions_section(stored_json(study.settings.at("suggested")));
    }
    const Json assumptions = stored_json(study.settings.at("assumed"));
    std::vector<std::string> sentences(assumptions.size());
    std::ranges::transform(assumptions, sentences.begin(), &Json::get<std::string>);
    body += page::section("Assumptions", "This is a simulation. These values are assumed, and were not measured here.");
    body += page::list(sentences);
    auto inputs = stored_json(study.labels.at("files")).get<std::vector<std::string>>();
    inputs.push_back(fmt::format("Seed {}, {}", study.seed, counted(study.replications, "replication")));
    body += page::section("Inputs") + page::list(inputs);
    page::write(out, {"Evacuation after an earthquake", summary_line(study, summary)}, body);
}

}  // namespace scenario::evacuation
