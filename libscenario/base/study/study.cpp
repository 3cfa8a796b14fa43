#include "libscenario/base/study/study.hpp"

#include <scenario/threads.hpp>

#include <algorithm>

#include "libscenario/base/core/parallel.hpp"

namespace scenario::study {
namespace {

/// A table may have thousands of cells, so each keeps fewer values than a metric does.
constexpr std::uint32_t kept_in_cells = 1000;

void add_figures(const Figures& figures, std::vector<Sample>& samples) {
    for (std::size_t index = 0; index < figures.size(); ++index) {
        if (const auto& figure = figures[index]) {
            samples[index].add(*figure);
        }
    }
}

}  // namespace

Figures difference(const Figures& own, const Figures& other) {
    Figures result(own.size());
    std::ranges::transform(own, other, result.begin(), [](const auto& one, const auto& two) {
        return one && two ? std::optional{*one - *two} : std::nullopt;
    });
    return result;
}

Estimate estimate_of(const Sample& sample) {
    return {sample.mean(), sample.ci95(), sample.range90(), std::nullopt};
}

std::vector<Estimate> estimates_of(const Study& study, const std::vector<Sample>& samples) {
    std::vector<Estimate> estimates(study.metrics.size());
    for (std::size_t metric = 0; metric < estimates.size(); ++metric) {
        const Sample& sample = samples[metric];
        const bool is_time = std::ranges::count(study.times_to_reach, study.metrics[metric]) > 0;
        if (!is_time || sample.size() >= study.replications) {
            estimates[metric] = estimate_of(sample);
        }
        if (is_time) {
            estimates[metric].reached = static_cast<double>(sample.size()) / static_cast<double>(study.replications);
        }
    }
    return estimates;
}

Summary::Summary(const Study& study)
    : metrics(study.metrics.size(), Sample{Sample::Kind::amount}),
      difference(study.metrics.size()),
      m_study{study},
      m_cells(study.tables.size()),
      m_totals(study.tables.size()) {}

void Summary::add(const Record& record) {
    add_figures(record.metrics, metrics);
    add_figures(record.difference, difference);
    for (std::size_t table = 0; table < record.tables.size(); ++table) {
        m_cells[table].resize(std::max(m_cells[table].size(), record.tables[table].size()),
                              Sample{Sample::Kind::amount, m_study.tables[table].means_only ? 0 : kept_in_cells});
        add_figures(record.tables[table], m_cells[table]);
        std::vector<double>& totals = m_totals[table];
        totals.resize(m_cells[table].size());
        std::ranges::transform(totals, record.tables[table], totals.begin(),
                               [](double total, const auto& figure) { return total + figure.value_or(0); });
    }
    if (record.replication == 1) {
        text = record.text;
    }
}

std::size_t Summary::rows(std::size_t table) const {
    return m_cells[table].size() / m_study.tables[table].columns.size();
}

const Sample& Summary::cell(std::size_t table, std::size_t row, std::size_t column) const {
    static const Sample empty;
    return row < rows(table) ? m_cells[table][row * m_study.tables[table].columns.size() + column] : empty;
}

double Summary::total(std::size_t table, std::size_t row, std::size_t column) const {
    return row < rows(table) ? m_totals[table][row * m_study.tables[table].columns.size() + column] : 0;
}

void run(std::size_t begin, std::size_t end, const Work& work, const std::function<void(const Record&)>& take) {
    const std::size_t batch = std::max<std::size_t>(1, thread_count() * work.batch);
    for (std::size_t first = begin; first < end; first += batch) {
        std::vector<Record> records(std::min(batch, end - first));
        parallel_for(records.size(), 1, [&](std::size_t index, std::size_t) {
            records[index] = work.replicate(first + index);
            records[index].replication = first + index + 1;
        });
        std::ranges::for_each(records, take);
    }
}

}  // namespace scenario::study
