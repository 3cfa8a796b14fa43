#include "formats/airport/day/queues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "formats/io/text/escape.hpp"
#include "formats/report/study/estimates.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

enum class HalfHourColumn : std::uint8_t { from, passengers, server_hours, total_wait, weighted_p95, max_queue, count };

std::optional<double> if_anybody(const QueueFigures& figures, double value) {
    return figures.passengers > 0 ? std::optional{value} : std::nullopt;
}

}  // namespace

std::vector<study::Breakdown> blank_queue_tables() {
    return {
        study::Breakdown{"checkpoints", {"passengers", "server_hours", "mean_wait", "p95_wait", "max_queue"}},
        study::Breakdown{"queues", {"from", "passengers", "server_hours", "total_wait", "weighted_p95", "max_queue"}}};
}

void record_queues(const Day& day, Minutes earliest, study::Record& record) {
    constexpr auto width = static_cast<std::size_t>(HalfHourColumn::count);
    record.tables.resize(queues_table + 1);
    study::Figures& whole = record.tables[checkpoints_table];
    study::Figures& halves = record.tables[queues_table];
    for (std::size_t checkpoint = 0; checkpoint < day.checkpoints.size(); ++checkpoint) {
        const QueueFigures& all = day.checkpoints[checkpoint].day;
        whole.insert(whole.end(), {all.passengers, all.server_hours, if_anybody(all, all.total_wait / all.passengers),
                                   if_anybody(all, all.p95_wait), all.max_queue});
        for (const QueueFigures& half : day.checkpoints[checkpoint].half_hours) {
            const auto slot = static_cast<std::size_t>(half.from / 30 - std::floor(earliest / 30));
            halves.resize(std::max(halves.size(), (slot + 1) * day.checkpoints.size() * width));
            std::size_t index = (slot * day.checkpoints.size() + checkpoint) * width;
            for (const std::optional<double> figure :
                 study::Figures{half.from, half.passengers, half.server_hours, half.total_wait,
                                half.p95_wait * half.passengers, half.max_queue}) {
                halves[index++] = figure;
            }
        }
    }
}

Json checkpoints_json(const study::Study& study, const study::Summary& summary) {
    const study::Breakdown& table = study.tables[checkpoints_table];
    Json checkpoints = Json::array();
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        Json& figures = checkpoints.emplace_back(Json{{"checkpoint", table.rows[row]}});
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            figures[table.columns[column]] = study::estimate_json(summary.cell(checkpoints_table, row, column));
        }
    }
    return checkpoints;
}

std::vector<QueueRow> queue_rows(const GateStudy& study, const study::Summary& summary, std::size_t checkpoint) {
    using enum HalfHourColumn;
    const auto days = static_cast<double>(study.replications);
    std::vector<QueueRow> rows;
    for (std::size_t row = checkpoint; row < summary.rows(queues_table);
         row += study.tables[checkpoints_table].rows.size()) {
        const auto mean = [&](HalfHourColumn column) {
            return summary.cell(queues_table, row, static_cast<std::size_t>(column)).mean();
        };
        const auto total = [&](HalfHourColumn column) {
            return summary.total(queues_table, row, static_cast<std::size_t>(column));
        };
        if (const auto start = mean(from)) {
            const auto each = [&](HalfHourColumn column) {
                return total(passengers) > 0 ? std::optional{total(column) / total(passengers)} : std::nullopt;
            };
            const Minutes until = std::min(30 * std::floor(*start / 30) + 30, study.period.end);
            rows.push_back({*start, until, total(passengers) / days,
                            60 / (until - *start) * mean(server_hours).value_or(0), each(total_wait),
                            each(weighted_p95), total(max_queue) / days});
        }
    }
    return rows;
}

void write_queue_table(std::ostream& out, const GateStudy& study, const study::Summary& summary) {
    const std::vector<std::string>& names = study.tables[checkpoints_table].rows;
    out << "checkpoint,from,passengers,servers,mean_wait,p95_wait,max_queue\n";
    for (std::size_t checkpoint = 0; checkpoint < names.size(); ++checkpoint) {
        for (const QueueRow& row : queue_rows(study, summary, checkpoint)) {
            out << fmt::format("{},{:.10g},{:.10g},{:.10g},{:.10g},{:.10g},{:.10g}\n", csv_cell(names[checkpoint]),
                               row.from, row.passengers, row.servers, row.mean_wait.value_or(0),
                               row.p95_wait.value_or(0), row.max_queue);
        }
    }
}

Json sizing_json(const Sizing& sizing) {
    const Json fresh{{"days", sizing.fresh.days},
                     {"share_in_time", sizing.fresh.share_in_time},
                     {"half_hours", sizing.fresh.half_hours},
                     {"half_hours_missed", sizing.fresh.misses},
                     {"worst_wait", sizing.fresh.worst_wait}};
    Json unmet = Json::array();
    for (const Sizing::Unmet& half : sizing.unmet) {
        unmet.push_back({{"checkpoint", half.checkpoint}, {"from", half.from}, {"wait", half.wait}});
    }
    Json excess = Json::array();
    for (const Sizing::Excess& more : sizing.excess) {
        excess.push_back({{"checkpoint", more.checkpoint}, {"needed", more.needed}, {"servers", more.given}});
    }
    return Json{{"percent", sizing.target.percent},
                {"minutes", sizing.target.limit},
                {"days", sizing.days},
                {"pooled", sizing.target.pooled},
                {"server_hours", sizing.server_hours},
                {"fresh_days", fresh},
                {"unmet", unmet},
                {"excess", excess}};
}

std::string sizing_words(const Sizing& sizing) {
    return fmt::format(
        "{0:.10g} server-hours keep percentile {1:g} of the waits under {2:g} minutes in {9}, over {3}. "
        "On {4} fresh days, {5} of {6} half hours miss that, the worst with {7:.1f} minutes, and {8:.1f}% of all "
        "waits are under {2:g} minutes",
        sizing.server_hours, sizing.target.percent, sizing.target.limit,
        counted(sizing.days, "day") + (sizing.target.pooled ? " together" : " on average"), sizing.fresh.days,
        sizing.fresh.misses, sizing.fresh.half_hours, sizing.fresh.worst_wait, 100 * sizing.fresh.share_in_time,
        sizing.unmet.empty() ? "every half hour" : "all but " + counted(sizing.unmet.size(), "half hour"));
}

std::vector<std::string> sizing_faults(const Sizing& sizing, std::optional<std::int32_t> first_day) {
    std::vector<std::string> faults;
    for (auto half = sizing.unmet.begin(); half != sizing.unmet.end();) {
        const std::string& name = half->checkpoint;
        std::vector<Period> spells;
        Minutes worst = 0;
        for (; half != sizing.unmet.end() && half->checkpoint == name; ++half) {
            if (spells.empty() || spells.back().end != half->from) {
                spells.push_back({half->from, half->from});
            }
            spells.back().end += 30;
            worst = std::max(worst, half->wait);
        }
        std::vector<std::string> times(spells.size());
        std::ranges::transform(spells, times.begin(), [&](Period spell) { return period_text(first_day, spell); });
        faults.push_back(
            fmt::format("{} misses the target with all its servers open, with waits of up to {:.0f} minutes: {}",
                        in_quotes(name), worst, listed(times, times.size())));
    }
    for (const Sizing::Excess& more : sizing.excess) {
        faults.push_back(fmt::format("{} needs {} servers, where the table has {} and no max_servers",
                                     in_quotes(more.checkpoint), more.needed, more.given));
    }
    return faults;
}

}  // namespace scenario::airport
