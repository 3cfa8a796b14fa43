#include "formats/report/study/breakdown_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/io/text/escape.hpp"

namespace scenario::study {

std::optional<double> cell_mean(const Study& study, const Summary& summary, std::size_t table, std::size_t row,
                                std::size_t column) {
    const std::size_t size = summary.cell(table, row, column).size();
    if (size == 0 || (size < study.replications &&
                      std::ranges::count(study.times_to_reach, study.tables[table].columns[column]) > 0)) {
        return std::nullopt;
    }
    return summary.total(table, row, column) / static_cast<double>(size);
}

std::string mean_cells(const Study& study, const Summary& summary, std::size_t table, std::size_t row) {
    std::string cells;
    for (std::size_t column = 0; column < study.tables[table].columns.size(); ++column) {
        const auto mean = cell_mean(study, summary, table, row, column);
        cells += mean ? fmt::format(",{:.10g}", *mean) : ",";
    }
    return cells;
}

std::vector<std::size_t> shown_rows(const Study& study, const Summary& summary, std::size_t table) {
    const Breakdown& breakdown = study.tables[table];
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < breakdown.rows.size(); ++row) {
        bool is_shown = !breakdown.rows[row].empty();
        for (std::size_t column = 0; column < breakdown.columns.size(); ++column) {
            is_shown = is_shown || summary.total(table, row, column) != 0;
        }
        if (is_shown) {
            rows.push_back(row);
        }
    }
    return rows;
}

void write_breakdown(std::ostream& out, const Study& study, const Summary& summary, std::size_t table,
                     const std::string& heading) {
    out << fmt::format("{},{}\n", heading, fmt::join(study.tables[table].columns, ","));
    for (const std::size_t row : shown_rows(study, summary, table)) {
        out << csv_cell(study.tables[table].rows[row]) << mean_cells(study, summary, table, row) << '\n';
    }
}

}  // namespace scenario::study
