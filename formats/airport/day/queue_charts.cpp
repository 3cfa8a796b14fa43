#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "formats/airport/day/page.hpp"
#include "formats/airport/day/queues.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/report/page/chart.hpp"
#include "formats/report/page/page.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

using page::Series;

Series half_hour_series(std::string label, std::string colour, Series::Form form, const std::vector<QueueRow>& rows,
                        const std::function<double(const QueueRow&)>& value) {
    Series series{std::move(label), std::move(colour), form};
    for (const QueueRow& row : rows) {
        series.points.push_back({row.from, value(row)});
    }
    series.points.push_back({rows.back().from + 30, series.points.back().y});
    return series;
}

/// From green to red, behind the waits.
std::vector<Series> level_bands(const std::vector<Minutes>& bounds, const page::Axis& time, Minutes top) {
    constexpr std::array colours{"#d9efd7", "#e9f3cf", "#fdf2c4", "#fde3c0", "#fbd8c8", "#f8d0d0"};
    std::vector<Series> bands;
    for (std::size_t level = 0; level <= bounds.size(); ++level) {
        const Minutes low = level == 0 ? 0 : bounds[level - 1];
        const Minutes high = level == bounds.size() ? top : bounds[level];
        bands.push_back(
            {level == bounds.size() ? fmt::format("over {:g} min", low) : fmt::format("{:g} to {:g} min", low, high),
             colours[level * (colours.size() - 1) / std::max<std::size_t>(bounds.size(), 1)], Series::Form::area,
             rectangle({time.min, low}, {time.max, high})});
    }
    return bands;
}

std::string checkpoint_charts(const std::string& name, std::vector<QueueRow> rows, const std::vector<Minutes>& bounds) {
    if (std::ranges::none_of(rows, [](const QueueRow& row) { return row.passengers > 0; })) {
        return {};
    }
    std::erase_if(rows, [end = rows.front().from + pictured_length](const QueueRow& row) { return row.from >= end; });
    const page::Axis time{"", rows.front().from, rows.back().from + 30, clock_time};
    const auto p95 = [](const QueueRow& row) { return row.p95_wait.value_or(0); };
    const auto highest = [](const QueueRow& row) { return std::max(row.p95_wait, row.mean_wait).value_or(0); };
    const Minutes top =
        std::max(1.1 * highest(std::ranges::max(rows, {}, highest)), bounds.empty() ? 1 : 1.25 * bounds.back());
    std::vector<Series> waits = level_bands(bounds, time, top);
    waits.push_back(half_hour_series("mean wait", "#3274b5", Series::Form::steps, rows,
                                     [](const QueueRow& row) { return row.mean_wait.value_or(0); }));
    waits.push_back(half_hour_series("95th percentile", "#1c2530", Series::Form::steps, rows, p95));
    const Series demand = half_hour_series("", "#8fb4d9", Series::Form::bars, rows, &QueueRow::passengers);
    const Series servers = half_hour_series("", "#2c8c7a", Series::Form::steps, rows, &QueueRow::servers);
    return "<div class=\"checkpoint\">" + page::section(name) +
           page::chart({"Demand at " + name, time, {"Passengers who join, in each half hour"}, {demand}, 100}) +
           page::chart({"Open servers at " + name, time, {"Open servers"}, {servers}, 80}) +
           page::chart({"Waits at " + name, time, {"Wait, min", 0, top}, waits, 140}) + "</div>\n";
}

}  // namespace

std::string checkpoint_section(const GateStudy& study, const study::Summary& summary) {
    const std::vector<std::string>& names = study.tables[checkpoints_table].rows;
    if (names.empty()) {
        return {};
    }
    std::vector<page::Cells> table;
    std::string charts;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::vector<Minutes>& bounds = study.levels[index];
        const std::vector<QueueRow> rows = queue_rows(study, summary, index);
        page::Cells& cells = table.emplace_back(page::Cells{names[index]});
        for (const int decimals : {0, 1, 1, 1, 0}) {
            cells.push_back(page::number(summary.cell(checkpoints_table, index, cells.size() - 1).mean(), decimals));
        }
        const auto over =
            std::ranges::count_if(rows, [&](const QueueRow& row) { return row.p95_wait > bounds.back(); });
        cells.push_back(std::to_string(over));
        charts += checkpoint_charts(names[index], rows, bounds);
    }
    return page::section("Checkpoints",
                         "Means of all replications. A wait counts in the half hour in which it begins.") +
           (study.sizing ? page::paragraph(sizing_words(*study.sizing) + ".") : "") +
           page::table({"Checkpoint", "Passengers", "Server-hours", "Mean wait, min", "95th percentile of a day, min",
                        "Longest queue", "Half hours in the worst band"},
                       table) +
           charts;
}

}  // namespace scenario::airport
