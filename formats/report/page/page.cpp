#include "formats/report/page/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/io/text/escape.hpp"
#include "formats/io/text/print.hpp"

namespace scenario::page {
namespace {

constexpr std::string_view frame_style = R"(
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2530; background: #fff; max-width: 1150px; margin: 2em auto;
       padding: 0 1em }
h1 { font-size: 1.6em; margin: 0 } h2 { font-size: 1.2em; margin: 1.8em 0 0 } h3 { font-size: 1em; margin: 1em 0 0 }
h1, h2, h3, p, li { overflow-wrap: anywhere } h2, h3, h2 + p, .key { break-after: avoid }
p, ul { color: #4d5967; margin: .3em 0 .6em } ul { padding-left: 1.3em }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(230px, 45%), 1fr)); gap: .7em; margin: 1em 0 }
.tiles div { border: 1px solid #d8dee5; border-radius: 6px; padding: .6em .9em; color: #4d5967 }
.tiles b { display: block; font-size: 1.6em; color: #1c2530 } .tiles small { font-size: .6em; font-weight: 400 }
.key span { margin-right: 1.3em; display: inline-block }
.key i { display: inline-block; width: 1.3em; height: .8em; margin-right: .4em }
.map { display: block; width: 100%; height: auto; max-height: 900px }
.wide { overflow: auto } .wide:has(.lanes) { max-height: 85vh }
table { border-collapse: separate; border-spacing: 0; font-variant-numeric: tabular-nums }
th, td { padding: .2em .7em; text-align: right; border-bottom: 1px solid #e4e8ed; background: #fff }
.text { text-align: left } thead th { position: sticky; top: 0; z-index: 2; vertical-align: bottom }
tr > :first-child { position: sticky; left: 0; z-index: 1 } thead tr > :first-child { z-index: 3 }
figure { margin: .4em 0 1em; padding: 24px 18px 38px 50px }
figure > svg { display: block; width: 100%; overflow: visible } figure text { font-size: 11px; fill: #4d5967 }
figure path { vector-effect: non-scaling-stroke } figure line { stroke: #4d596730 }
.lanes { width: 100%; table-layout: fixed; font-size: 11px }
.lanes th, .lanes td { padding: 0; height: 22px; border: 0 } .lanes td { position: relative; z-index: auto }
.lanes tr > :first-child { width: 6.5em; padding-right: .6em; font-weight: 400; overflow-wrap: anywhere }
.lanes tr > :last-child { border-right: 20px solid #fff }
.lanes tbody td { background-image: linear-gradient(90deg, #d3d9e0 1px, transparent 1px); background-size: var(--step);
                 background-position: var(--shift) }
.lanes tbody tr:nth-child(odd) > * { background-color: #f3f5f8 }
.lanes thead div { position: relative; height: 32px }
.lanes thead span { position: absolute; transform: translateX(-50%); font-weight: 400; white-space: nowrap;
                    text-align: center; line-height: 14px }
.lanes i { position: absolute; top: 2px; height: 13px; min-width: 1px; color: #fff;
           font: 10px/13px system-ui, sans-serif; white-space: nowrap; overflow: hidden; box-shadow: 0 0 0 .5px #fff }
.lanes i.under { top: 16px; height: 4px; box-shadow: none } .lanes i.whole { top: 0; height: 100%; box-shadow: none }
/* A label that does not fit wraps out of sight. */
.lanes b { font-weight: 400; display: flex; flex-wrap: wrap }
.lanes b::before { content: ''; width: 3px; height: 13px }
.lanes i:focus { outline: 2px solid #1c2530 }
.lanes i:focus::after { content: attr(title); position: fixed; inset: auto 0 0; z-index: 4; padding: .8em 1em;
                        background: #1c2530; font-size: 15px; line-height: 1.4; white-space: normal; pointer-events: none }
figure, tr, .tiles div, .map { break-inside: avoid }
@page { size: A4; margin: 12mm }
@media print {
  .tiles { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
  body { margin: 0; padding: 0 2px; font-size: 11px } .map { max-height: 220mm }
  .wide, .wide:has(.lanes) { overflow: visible; max-height: none }
  thead th, tr > :first-child { position: static } th, td { padding: .15em .5em }
  .lanes { min-width: 0 !important; font-size: 9px } .lanes .minor { display: none }
}
)";

std::string table_row(const Cells& cells, std::string_view tag, std::size_t text_columns) {
    std::string row = "<tr>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
        row += fmt::format("<{}{}>{}", tag, column < text_columns ? " class=\"text\"" : "", xml_text(cells[column]));
    }
    return row + "\n";
}

}  // namespace

void write(std::ostream& out, const Heading& heading, std::string_view body_html) {
    print(out, R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}{2}</style>
</head>
<body>
<h1>{0}</h1>
{3}{4}</body>
</html>
)",
          xml_text(heading.title), frame_style, heading.style, paragraph(heading.summary), body_html);
}

std::string section(std::string_view title, std::string_view explanation) {
    return fmt::format("<h2>{}</h2>\n{}", xml_text(title), paragraph(explanation));
}

std::string paragraph(std::string_view text) {
    return text.empty() ? "" : fmt::format("<p>{}</p>\n", xml_text(text));
}

std::string list(const std::vector<std::string>& items) {
    std::string html;
    for (const std::string& item : items) {
        html += fmt::format("<li>{}\n", xml_text(item));
    }
    return fmt::format("<ul>\n{}</ul>\n", html);
}

std::string tiles(const std::vector<Tile>& figures) {
    std::string html;
    for (const Tile& tile : figures) {
        html += fmt::format("<div>{}<b>{} <small>{}</small></b>{}</div>\n", xml_text(tile.label), xml_text(tile.value),
                            xml_text(tile.unit), xml_text(tile.note));
    }
    return fmt::format("<div class=\"tiles\">\n{}</div>\n", html);
}

std::string table(const Cells& headings, const std::vector<Cells>& rows, std::size_t text_columns) {
    std::string body;
    for (const Cells& row : rows) {
        body += table_row(row, "td", text_columns);
    }
    return fmt::format("<div class=\"wide\"><table><thead>{}<tbody>{}</table></div>\n",
                       table_row(headings, "th", text_columns), body);
}

std::string key(const std::vector<KeyEntry>& entries) {
    std::string html;
    for (const KeyEntry& entry : entries) {
        html += fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", xml_text(entry.colour),
                            xml_text(entry.label));
    }
    return fmt::format("<p class=\"key\">{}</p>\n", html);
}

std::string number(std::optional<double> value, int decimals) {
    if (!value || !std::isfinite(*value)) {
        return "–";
    }
    std::string text = fmt::format("{:.{}f}", std::abs(*value), decimals);
    for (std::size_t end = std::min(text.find('.'), text.size()); end > 3;) {
        text.insert(end -= 3, ",");
    }
    const bool is_zero = text.find_first_not_of("0.") == std::string::npos;
    return *value < 0 && !is_zero ? "-" + text : text;
}

std::string interval(double low, double high, int decimals) {
    constexpr int most_added = 4;
    for (int shown = decimals; shown <= decimals + most_added; ++shown) {
        if (number(low, shown) != number(high, shown)) {
            return number(low, shown) + " to " + number(high, shown);
        }
    }
    return number(low, decimals);
}

}  // namespace scenario::page
