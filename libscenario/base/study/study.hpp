#pragma once

#include <scenario/statistics.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// A study is one run of many replications. Every output is made from the Study and from the records of its
// replications, in order, so shards that carry those merge into the same bytes as one run.

namespace scenario::study {

/// A figure that does not exist, such as a mean over nobody, is absent.
using Figures = std::vector<std::optional<double>>;

/// Figures for each of several things, such as gates or shelters.
struct Breakdown {
    std::string name;
    std::vector<std::string> columns;
    std::vector<std::string> rows;  ///< Their names, if an output needs them.
    bool counts{};                  ///< Whether every figure is a whole number, 0 or more.
    bool means_only{};              ///< Whether no output needs a range90, as for every road of a city.
};

struct Study {
    std::string tool;
    std::vector<std::string> metrics;
    std::vector<Breakdown> tables;
    std::uint64_t seed{};
    std::size_t replications{};
    std::optional<std::string> compared;  ///< A name to show for the alternative, in a paired comparison.
    /// The metrics that are the time to reach a goal, and are absent from a replication that never does.
    std::vector<std::string> times_to_reach;
};

/// What one replication gave.
struct Record {
    std::size_t replication{};    ///< From 1. run() sets it.
    Figures metrics;              ///< In the order of Study::metrics.
    Figures difference;           ///< Empty unless there is a comparison.
    std::vector<Figures> tables;  ///< In the order of Study::tables, row by row. The number of rows may vary.
    std::string text;             ///< Output that is ready to write, such as CSV rows.
};

/// For a paired comparison: each figure minus the other's.
[[nodiscard]] Figures difference(const Figures& own, const Figures& other);

/// What a report says of one figure. A part is absent if there are too few replications for it.
struct Estimate {
    std::optional<double> mean;
    std::optional<Interval> ci95;
    std::optional<Interval> range90;
    std::optional<double> reached;  ///< Only for a time to reach: the share of the replications that have one.
};

[[nodiscard]] Estimate estimate_of(const Sample& sample);
/// For each of the study's metrics. A time to reach has only `reached`, unless all replications have it.
[[nodiscard]] std::vector<Estimate> estimates_of(const Study& study, const std::vector<Sample>& samples);

/// All the replications together.
class Summary {
public:
    /// `study` must outlive it.
    explicit Summary(const Study& study);
    void add(const Record& record);

    /// The most that any replication had.
    [[nodiscard]] std::size_t rows(std::size_t table) const;
    /// Over the replications that have this figure.
    [[nodiscard]] const Sample& cell(std::size_t table, std::size_t row, std::size_t column = 0) const;
    [[nodiscard]] double total(std::size_t table, std::size_t row, std::size_t column = 0) const;

    std::vector<Sample> metrics;
    std::vector<Sample> difference;
    std::string text;  ///< The first replication's.

private:
    const Study& m_study;
    std::vector<std::vector<Sample>> m_cells;
    std::vector<std::vector<double>> m_totals;
};

/// One of `count` runs of consecutive replications, numbered from 1.
struct Shard {
    static constexpr std::size_t most = 1'000'000;

    std::size_t number{1};
    std::size_t count{1};

    /// Its replications, counted from 0, run from begin() up to end().
    [[nodiscard]] std::size_t begin(std::size_t replications) const { return replications * (number - 1) / count; }
    [[nodiscard]] std::size_t end(std::size_t replications) const { return replications * number / count; }
};

struct Work {
    std::function<Record(std::size_t replication)> replicate;  ///< It counts from 0.
    /// How many records each thread makes before they are handed over. With 0, only one thread is used.
    std::size_t batch{1};
};

/// Makes the records from `begin` up to `end` in parallel, and hands them over in order.
void run(std::size_t begin, std::size_t end, const Work& work, const std::function<void(const Record&)>& take);

}  // namespace scenario::study
