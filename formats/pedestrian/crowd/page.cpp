#include "formats/pedestrian/crowd/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/report/page/chart.hpp"
#include "formats/report/page/page.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::crowd {
namespace {

constexpr std::string_view map_style = R"(
.levels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(460px, 100%), 1fr)); gap: 0 1.5em }
.levels > div { break-inside: avoid } .levels .map { max-height: 500px }
.map text { text-anchor: middle; stroke: #fff; paint-order: stroke; fill: #1c2530 }
.map circle { stroke: #fff; stroke-width: 1px; vector-effect: non-scaling-stroke }
.map .exit { fill: #08752f } .map .link { fill: #1c2530 }
)";

struct Headline {
    const char* metric;
    const char* label;
    const char* unit;
};

constexpr std::array<Headline, 6> headlines{{{"t100", "Time to clear", "s"},
                                             {"t90", "90% are out", "s"},
                                             {"t50", "Half are out", "s"},
                                             {"unreachable", "Have no way out", "people"},
                                             {"stuck", "Are stuck", "people"},
                                             {"unfinished", "Are inside at the end", "people"}}};

std::size_t place_of(const CrowdStudy& study, std::string_view metric) {
    return static_cast<std::size_t>(std::ranges::find(study.metrics, metric) - study.metrics.begin());
}

std::string range_text(const std::optional<Interval>& ends) {
    return ends ? page::interval(ends->low, ends->high) : "";
}

/// The mean, and in brackets the range of nine replications in ten.
std::string mean_and_range(const Sample& sample) {
    const study::Estimate estimate = study::estimate_of(sample);
    const bool varies = estimate.range90 && page::number(estimate.range90->low) != page::number(estimate.range90->high);
    return page::number(estimate.mean) + (varies ? " (" + range_text(estimate.range90) + ")" : "");
}

std::string headline_tiles(const CrowdStudy& study, const study::Summary& summary) {
    const std::vector<study::Estimate> metrics = study::estimates_of(study, summary.metrics);
    const bool some_are_trapped = metrics[place_of(study, "unreachable")].mean > 0;
    std::vector<page::Tile> tiles;
    for (const auto& [metric, label, unit] : headlines) {
        const study::Estimate& estimate = metrics[place_of(study, metric)];
        const std::string range = range_text(estimate.range90);
        if (!estimate.mean) {
            tiles.push_back({label, estimate.reached > 0 ? "not always" : "never"});
        } else if (*estimate.mean > 0 || std::string_view{unit} == "s") {
            tiles.push_back({label, page::number(estimate.mean), unit, range.empty() ? "" : "5–95% range: " + range});
        }
    }
    return (some_are_trapped
                ? page::paragraph(
                      "The building does not clear: some people have no way out. The times are of the others.")
                : "") +
           page::tiles(tiles) +
           page::paragraph(study.replications > 1
                               ? "Times run from the alarm. Each figure is a mean, and nine replications in ten lie "
                                 "within its range."
                               : "Times run from the alarm. This is one run; --replications shows how much they vary.");
}

std::string clearing_section(const CrowdStudy& study, const study::Summary& summary) {
    page::Series mean{"Mean", "#1f63b5", page::Series::Form::line};
    page::Series band{"5–95% range", "#1f63b533", page::Series::Form::area};
    for (std::size_t row = 0; row < summary.rows(CrowdStudy::curve_table); ++row) {
        const Sample& times = summary.cell(CrowdStudy::curve_table, row);
        const study::Estimate time = study::estimate_of(times);
        if (!time.mean || times.size() < study.replications) {
            break;
        }
        const auto percent = static_cast<double>(row * CrowdStudy::curve_percent);
        mean.points.push_back({*time.mean, percent});
        if (time.range90) {
            band.points.insert(band.points.begin(), {time.range90->low, percent});
            band.points.push_back({time.range90->high, percent});
        }
    }
    if (mean.points.empty()) {
        return {};
    }
    page::Chart chart{"The share of the people who are out, against time", {"Seconds"}, {"People out, %", 0, 100}};
    if (!band.points.empty()) {
        chart.series.push_back(std::move(band));
    }
    mean.label = chart.series.empty() ? "" : mean.label;
    chart.series.push_back(std::move(mean));
    chart.height = 240;
    return page::section("People out") + page::chart(chart);
}

std::string metres_text(const Json& value) {
    return value.is_number() ? page::number(value.get<double>(), 2) : "";
}

/// `describe` gives the cells between an entry's name and its figures.
template <typename Describe>
std::vector<page::Cells> egress_rows(const CrowdStudy& study, const study::Summary& summary, std::size_t table,
                                     const Describe& describe) {
    std::vector<page::Cells> rows;
    for (const Json& entry : member(study.egress, study.tables[table].name)) {
        page::Cells cells = describe(entry);
        cells.insert(cells.begin(),
                     unquoted_text(member(entry, "name")) + (member(entry, "closed") == true ? " (closed)" : ""));
        for (std::size_t column = 0; column < study.tables[table].columns.size(); ++column) {
            cells.push_back(mean_and_range(summary.cell(table, rows.size(), column)));
        }
        rows.push_back(std::move(cells));
    }
    return rows;
}

std::string egress_sections(const CrowdStudy& study, const study::Summary& summary) {
    const auto exits = egress_rows(study, summary, CrowdStudy::exit_table, [](const Json& exit) {
        return page::Cells{unquoted_text(member(exit, "level")), metres_text(member(exit, "width"))};
    });
    const auto links = egress_rows(study, summary, CrowdStudy::link_table, [](const Json& link) {
        std::string levels;
        for (const Json& level : member(link, "levels")) {
            levels += (levels.empty() ? "" : " to ") + unquoted_text(level);
        }
        return page::Cells{unquoted_text(member(link, "kind")), levels, metres_text(member(link, "width")),
                           unquoted_text(member(link, "storage"))};
    });
    std::string html;
    if (!exits.empty()) {
        html += page::section("Exits", "A queue is everybody who is held up on the way to that exit.") +
                page::table({"Exit", "Level", "Width, m", "People", "Last out, s", "Longest queue"}, exits, 2);
    }
    if (!links.empty()) {
        html += page::section("Stairs and other links",
                              "Each row is one flight. One of its places is kept for people who come the other way.") +
                page::table({"Link", "Kind", "Levels", "Width, m", "Places", "People", "Last off, s", "Longest queue",
                             "Most on it"},
                            links, 3);
    }
    return html;
}

std::string difference_section(const CrowdStudy& study, const study::Summary& summary) {
    const std::vector<study::Estimate> difference = study::estimates_of(study, summary.difference);
    std::vector<page::Cells> rows;
    for (const auto& [metric, label, unit] : headlines) {
        const study::Estimate& estimate = difference[place_of(study, metric)];
        rows.push_back({fmt::format("{}, {}", label, unit), page::number(estimate.mean), range_text(estimate.ci95)});
    }
    return page::section("Compared with " + study.compared.value(),
                         "This run minus that one, replication by replication.") +
           page::table({"Figure", "Difference", "95% interval"}, rows);
}

std::string assumptions_section(const CrowdStudy& study) {
    std::vector<std::string> sentences;
    for (const auto& [key, value] : study.assumed.items()) {
        std::string label = key;
        std::ranges::replace(label, '_', ' ');
        label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
        const char* unit = key == "reaction" ? " seconds" : key == "radius" ? " m" : "";
        sentences.push_back(fmt::format("{}: {}{}.", label, unquoted_text(value), unit));
    }
    return page::section(
               "Assumptions",
               "This is a simulation, without fire or smoke. These values are assumed, and were not measured here.") +
           page::list(sentences);
}

}  // namespace

void write_page(std::ostream& out, const CrowdStudy& study, const study::Summary& summary) {
    std::string body =
        headline_tiles(study, summary) + clearing_section(study, summary) + egress_sections(study, summary);
    if (study.compared) {
        body += difference_section(study, summary);
    }
    body += page::section("Crowding",
                          "The highest density in the first replication, in persons/m², by Fruin's levels of service. "
                          "Green dots are exits, and black dots are the ends of links.") +
            summary.text + assumptions_section(study);
    std::vector<std::string> inputs = study.inputs;
    inputs.push_back(fmt::format("Seed {}, {}", study.seed, counted(study.replications, "replication")));
    body += page::section("Inputs") + page::list(inputs);
    page::write(out, {"Evacuation of a building", study.subject, std::string{map_style}}, body);
}

}  // namespace scenario::crowd
