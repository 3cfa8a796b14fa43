#include "formats/airport/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text/escape.hpp"
#include "formats/text/numbers.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

constexpr std::string_view page_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2530; background: #fff; max-width: 1150px; margin: 2em auto;
       padding: 0 1em }
h1 { font-size: 1.6em; margin: 0; overflow-wrap: anywhere } h2 { font-size: 1.2em; margin: 1.8em 0 0 }
p { color: #4d5967; margin: .3em 0 .6em }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(230px, 1fr)); gap: .7em; margin: 1em 0 }
.tiles div { border: 1px solid #d8dee5; border-radius: 6px; padding: .6em .9em; color: #4d5967 }
.tiles b { display: block; font-size: 1.6em; color: #1c2530 } .tiles small { font-size: .6em; font-weight: 400 }
.wide { overflow-x: auto } svg text { font-size: 11px; fill: #4d5967 }
svg .end { text-anchor: end } svg .middle { text-anchor: middle } svg .name { fill: #fff; font-size: 10px }
.key span { margin-right: 1.3em; white-space: nowrap; display: inline-block }
.key i { display: inline-block; width: 1.3em; height: .8em; margin-right: .4em }
.arrival { fill: #3274b5; background: #3274b5 } .departure { fill: #2c8c7a; background: #2c8c7a }
.turnaround { fill: #7a63b0; background: #7a63b0 } .gate-wait, .late { fill: #d7301f; background: #d7301f }
.passenger-wait { fill: #f5a623; background: #f5a623 } .closed { fill: #c3c9d0; background: #c3c9d0 }
rect.arrival, rect.departure, rect.turnaround { stroke: #fff; stroke-width: .6 } rect.gate-wait { opacity: .75 }
.stripe { fill: #f3f5f8 } .grid { stroke: #dde2e8 } .punctual { fill: #3274b5 }
.map { width: 100%; max-height: 900px } .floor { fill: #fafbfc } .solid { fill: #d5dae0 }
.wall { fill: none; stroke: #4d5967; vector-effect: non-scaling-stroke }
.gate-names text { font-size: inherit; fill: #1c2530; stroke: #fff; paint-order: stroke; text-anchor: middle;
                   dominant-baseline: central }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2em .9em; text-align: right; border-bottom: 1px solid #e4e8ed } tr > :first-child { text-align: left }
)";

/// How a figure is shown.
struct Caption {
    std::string_view words;
    std::string_view unit;
    int decimals{};
    double factor{1};
};

constexpr std::array<std::pair<Metric, Caption>, 8> headlines{{
    {Metric::total_delay, {"Total delay", "min", 1}},
    {Metric::gate_wait, {"Waiting for gates", "min", 1}},
    {Metric::passenger_wait, {"Waiting for passengers", "min", 1}},
    {Metric::on_time_share, {"Under 15 minutes late", "%", 1, 100}},
    {Metric::mean_walk, {"Mean walk", "m"}},
    {Metric::passenger_time, {"Time of a passenger", "min", 2}},
    {Metric::passengers, {"Passengers", ""}},
    {Metric::left_behind, {"Left behind", ""}},
}};

/// In the order of gate_columns.
constexpr std::array<Caption, gate_columns.size()> gate_captions{{{"Stays", "", 1},
                                                                  {"Occupied, min", ""},
                                                                  {"Utilisation, %", "", 1, 100},
                                                                  {"Gate wait, min", "", 1},
                                                                  {"Passenger wait, min", "", 1},
                                                                  {"Passengers", ""}}};

std::string shown(std::optional<double> value, const Caption& caption) {
    return value ? fmt::format("{:.{}f}", *value * caption.factor, caption.decimals) : "–";
}

std::string shown_interval(const Sample& sample, const Caption& caption) {
    const auto interval = sample.ci95();
    return interval ? fmt::format("{} to {}", shown(interval->low, caption), shown(interval->high, caption)) : "";
}

struct Estimates {
    const std::vector<Sample>& samples;

    const Sample& operator[](Metric metric) const { return samples[static_cast<std::size_t>(metric)]; }
};

/// A day without passengers has no figures about them.
bool is_shown(Metric metric, const Estimates& metrics) {
    const bool about_people = metric == Metric::passenger_wait || metric >= Metric::mean_walk;
    return !about_people || metrics[Metric::mean_walk].size() > 0;
}

std::string headline_tiles(const Estimates& metrics) {
    std::string tiles;
    for (const auto& [metric, caption] : headlines) {
        if (is_shown(metric, metrics)) {
            tiles += fmt::format("<div>{}<b>{} <small>{}</small></b>{}</div>\n", caption.words,
                                 shown(metrics[metric].mean(), caption), caption.unit,
                                 shown_interval(metrics[metric], caption));
        }
    }
    return fmt::format("<div class=\"tiles\">\n{}</div>\n", tiles);
}

std::string comparison_section(const std::string& other, const Estimates& difference) {
    std::string rows;
    for (const auto& [metric, caption] : headlines) {
        const auto interval = difference[metric].ci95();
        if (is_shown(metric, difference) && metric != Metric::passengers) {
            std::string_view clear = "needs two replications";
            if (interval) {
                clear = interval->low > 0 || interval->high < 0 ? "yes" : "no";
            }
            rows += fmt::format("<tr><td>{}<td>{} {}<td>{}<td>{}\n", caption.words,
                                shown(difference[metric].mean(), caption), caption.unit,
                                shown_interval(difference[metric], caption), clear);
        }
    }
    return fmt::format(
        "<h2>Against {}</h2>\n<p>This plan less that one, on the same days.</p>\n"
        "<table><tr><th>Figure<th>Difference<th>95% interval<th>Clear of zero\n{}</table>\n",
        xml_text(other), rows);
}

std::string delay_band_name(std::size_t band) {
    if (band < 2) {
        return band == 0 ? "early" : "0";
    }
    const Minutes from = band == 2 ? 0 : delay_band_ends[band - 3];
    return band - 2 < delay_band_ends.size() ? fmt::format("{}–{}", from, delay_band_ends[band - 2])
                                             : fmt::format("{}+", from);
}

std::string delay_section(const study::Summary& summary) {
    constexpr double band_width = 64;
    constexpr double tallest = 160;
    constexpr std::size_t first_late_band = 5;
    double all = 0;
    double most = 1;
    for (std::size_t band = 0; band < delay_bands; ++band) {
        all += summary.total(delays_table, band);
        most = std::max(most, summary.total(delays_table, band));
    }
    std::string bars;
    for (std::size_t band = 0; band < delay_bands; ++band) {
        const double count = summary.total(delays_table, band);
        const double height = tallest * count / most;
        const double middle = (static_cast<double>(band) + 0.5) * band_width;
        bars += fmt::format(
            R"(<rect class="{0}" x="{1}" y="{2:.1f}" width="56" height="{3:.1f}"/><text class="middle" x="{4}" )"
            R"(y="{5:.1f}">{6:.1f}%</text><text class="middle" x="{4}" y="196">{7}</text>)"
            "\n",
            band < first_late_band ? "punctual" : "late", middle - 28, 20 + tallest - height, height, middle,
            15 + tallest - height, 100 * count / std::max(1.0, all), delay_band_name(band));
    }
    return fmt::format(
        "<h2>Spread of delays</h2>\n<p>The flights of all replications, by minutes of delay. From 15 minutes a flight "
        "is "
        "late.</p>\n<div class=\"wide\"><svg role=\"img\" aria-label=\"Histogram of delays\" width=\"{}\" "
        "height=\"204\">\n{}</svg></div>\n",
        band_width * delay_bands, bars);
}

std::string gate_table_section(const study::Study& study, const study::Summary& summary) {
    std::string table = "<tr><th>Gate";
    for (const Caption& caption : gate_captions) {
        table += fmt::format("<th>{}", caption.words);
    }
    for (std::size_t gate = 0; gate < study.tables[gates_table].rows.size(); ++gate) {
        table += "\n<tr><td>" + xml_text(study.tables[gates_table].rows[gate]);
        for (std::size_t column = 0; column < gate_captions.size(); ++column) {
            table += "<td>" + shown(summary.cell(gates_table, gate, column).mean(), gate_captions[column]);
        }
    }
    return fmt::format(
        "<h2>Each gate</h2>\n<p>Means of all replications.</p>\n<div class=\"wide\"><table>{}\n</table></div>\n",
        table);
}

}  // namespace

void write_study_page(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    const auto flights = static_cast<std::size_t>(parse_integer(study.settings.at("flights")).value_or(0));
    out << fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Gate plan: {0}</title>
<style>{1}</style>
</head>
<body>
<h1>Gate plan: {0}</h1>
<p>{2} at {3}; the {4} model, policy {5}, seed {6}. {7}</p>
)",
                       xml_text(study.labels.at("schedule")), page_style, counted(flights, "flight"),
                       counted(study.tables[gates_table].rows.size(), "gate"), xml_text(study.settings.at("model")),
                       xml_text(study.settings.at("policy")), study.seed,
                       study.replications == 1
                           ? "One replication."
                           : fmt::format("Means of {} replications, with their 95% intervals.", study.replications))
        << headline_tiles({summary.metrics})
        << (study.compared ? comparison_section(*study.compared, {summary.difference}) : "") << summary.text
        << delay_section(summary) << gate_table_section(study, summary) << "</body>\n</html>\n";
}

}  // namespace scenario
