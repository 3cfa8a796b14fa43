#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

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
    series.points.push_back({rows.back().until, series.points.back().y});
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

/// In minutes, for the time of the rows. An older shard has only the means of the half hours.
std::vector<journey::Roster::Shift> shown_shifts(const GateStudy& study, std::size_t checkpoint,
                                                 const std::vector<QueueRow>& rows) {
    std::vector<journey::Roster::Shift> shifts;
    if (checkpoint >= study.shifts.size()) {
        std::ranges::transform(rows, std::back_inserter(shifts), [](const QueueRow& row) {
            return journey::Roster::Shift{row.from, row.until, static_cast<int>(std::lround(row.servers))};
        });
        return shifts;
    }
    for (const auto& [from, until, servers] : study.shifts[checkpoint]) {
        if (Period{from / 60, until / 60}.overlaps({rows.front().from, rows.back().until})) {
            shifts.push_back(
                {std::max(from / 60, rows.front().from), std::min(until / 60, rows.back().until), servers});
        }
    }
    return shifts;
}

/// In short tables, which stand side by side where there is room.
std::string roster_tables(const std::vector<journey::Roster::Shift>& shifts, std::optional<std::int32_t> first_day) {
    constexpr std::size_t side_by_side = 3;
    const std::size_t length = std::clamp<std::size_t>((shifts.size() + side_by_side - 1) / side_by_side, 4, 12);
    std::string html;
    std::vector<page::Cells> rows;
    for (const journey::Roster::Shift& shift : shifts) {
        rows.push_back(
            {day_and_time(first_day, shift.from), day_and_time(first_day, shift.until), std::to_string(shift.servers)});
        if (rows.size() == length || &shift == &shifts.back()) {
            html += page::table({"From", "To", "Servers"}, std::exchange(rows, {}), 2);
        }
    }
    return "<div class=\"roster\">" + html + "</div>\n";
}

std::string checkpoint_charts(const GateStudy& study, std::size_t checkpoint, std::vector<QueueRow> rows) {
    const std::string& name = study.tables[checkpoints_table].rows[checkpoint];
    const std::vector<Minutes>& bounds = study.levels[checkpoint];
    const auto first_day = study.occasion.first_day;
    if (std::ranges::none_of(rows, [](const QueueRow& row) { return row.passengers > 0; })) {
        return {};
    }
    std::erase_if(rows, [end = rows.front().from + pictured_length](const QueueRow& row) { return row.from >= end; });
    const page::Axis time{"", rows.front().from, rows.back().until, std::bind_front(tick_text, first_day)};
    const auto p95 = [](const QueueRow& row) { return row.p95_wait.value_or(0); };
    const auto highest = [](const QueueRow& row) { return std::max(row.p95_wait, row.mean_wait).value_or(0); };
    const Minutes top =
        std::max(1.1 * highest(std::ranges::max(rows, {}, highest)), bounds.empty() ? 1 : 1.25 * bounds.back());
    std::vector<Series> waits = level_bands(bounds, time, top);
    waits.push_back(half_hour_series("mean wait", "#3274b5", Series::Form::steps, rows,
                                     [](const QueueRow& row) { return row.mean_wait.value_or(0); }));
    waits.push_back(half_hour_series("95th percentile", "#1c2530", Series::Form::steps, rows, p95));
    const Series demand = half_hour_series("", "#8fb4d9", Series::Form::bars, rows, &QueueRow::passengers);
    const auto shifts = shown_shifts(study, checkpoint, rows);
    Series servers{"", "#2c8c7a", Series::Form::steps};
    for (const journey::Roster::Shift& shift : shifts) {
        servers.points.push_back({shift.from, 1.0 * shift.servers});
        if (&shift == &shifts.back()) {
            servers.points.push_back({shift.until, 1.0 * shift.servers});
        }
    }
    const auto count_of = [](const char* label) { return page::Axis{.label = label, .whole = true}; };
    return page::section(name) +
           page::chart({"Demand at " + name, time, count_of("Passengers who join, in each half hour"), {demand}, 100}) +
           page::chart({"Open servers at " + name, time, count_of("Open servers"), {servers}, 80}) +
           roster_tables(shifts, first_day) +
           page::chart({"Waits at " + name, time, {"Wait, min", 0, top}, waits, 140});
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
        charts += checkpoint_charts(study, index, rows);
    }
    return page::section("Checkpoints",
                         "Means of all replications. A wait counts in the half hour in which it begins.") +
           (study.sizing ? page::paragraph(sizing_words(*study.sizing) + ".") +
                               page::list(sizing_faults(*study.sizing, study.occasion.first_day))
                         : "") +
           page::table({"Checkpoint", "Passengers", "Server-hours", "Mean wait, min", "95th percentile of a day, min",
                        "Longest queue", "Half hours in the worst band"},
                       table) +
           charts;
}

}  // namespace scenario::airport
