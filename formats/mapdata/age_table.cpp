// A country's own age table, in whatever bands it uses.

#include <scenario/formats/mapdata.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "formats/mapdata/grammar.hpp"
#include "formats/table/table.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

constexpr unsigned oldest_year = Census::age_bands * Census::years_per_band - 1;

class AgeTable {
public:
    explicit AgeTable(const Source& source)
        : m_table{read_csv(source, {"age", "age group", "male", "males", "men", "female", "females", "women"})},
          m_age{m_table.require({"age", "ages", "age group", "age band", "age range"})},
          m_counts{m_table.require({"male", "males", "men", "m"}),
                   m_table.require({"female", "females", "women", "f"})} {}

    Census read(Reporter& reporter) {
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            read_row(row, reporter);
        }
        const auto last =
            std::ranges::find_if(m_lines.rbegin(), m_lines.rend(), [](std::size_t line) { return line > 0; }).base();
        if (const auto gap = std::find(m_lines.begin(), last, 0); gap != last) {
            reporter.warn({m_table.file()},
                          fmt::format("no row covers age {}, so nobody is of that age", gap - m_lines.begin()));
        }
        const double males = std::accumulate(m_people[0].begin(), m_people[0].end(), 0.0);
        const double females = std::accumulate(m_people[1].begin(), m_people[1].end(), 0.0);
        if (males + females == 0) {
            throw Error{m_table.header_location(), "the table counts nobody", "add rows such as 0-4,5100,4900"};
        }
        return {.male_num_ratio = males / (males + females),
                .female_num_ratio = females / (males + females),
                .male_age_ratios = shares(m_people[0], males),
                .female_age_ratios = shares(m_people[1], females)};
    }

private:
    static std::optional<Census::AgeShares> shares(Census::AgeShares people, double total) {
        for (double& band : people) {
            band /= total;
        }
        return total > 0 ? std::optional{people} : std::nullopt;
    }

    void read_row(std::size_t row, Reporter& reporter) {
        const std::string_view label = m_table.text(row, m_age);
        const Location where = m_table.location(row);
        const std::string key = heading_key(label);
        const auto band = mapdata::parse_age_band(label);
        const bool is_remark =
            !band && m_table.text(row, m_counts[0]).empty() && m_table.text(row, m_counts[1]).empty();
        if (is_remark || key.starts_with("total") || key == "all" || key == "allages" || key == "sum" ||
            key == "unknown" || key == "notstated") {
            reporter.note(where, fmt::format("the row {} is no age band, and is left out", in_quotes(label)));
            return;
        }
        if (!band) {
            throw Error{where, fmt::format("age {} is not a band such as 0-4, 20 or 85+", in_quotes(label)),
                        "a spreadsheet turns 5-9 into a date unless the column is formatted as text"};
        }
        const unsigned last = band->last.value_or(std::max(band->first, oldest_year));
        if (!band->last && band->first < 100) {
            reporter.note(where,
                          fmt::format("{} is spread evenly over ages {} to {}", in_quotes(label), band->first, last));
        }
        m_lines.resize(std::max<std::size_t>(m_lines.size(), last + 1));
        for (unsigned year = band->first; year <= last; ++year) {
            if (m_lines[year] > 0) {
                throw Error{where,
                            fmt::format("the band {} overlaps the one on line {}", in_quotes(label), m_lines[year]),
                            "keep one row for each age, for one place and year, and remove subtotals"};
            }
            m_lines[year] = where.line;
        }
        for (std::size_t gender = 0; gender < m_counts.size(); ++gender) {
            const auto people = m_table.number(row, m_counts.at(gender));
            if (!people || *people < 0 || *people > 1e15) {
                throw Error{where,
                            fmt::format("{} {} is not a number of people", gender == 0 ? "male" : "female",
                                        in_quotes(m_table.text(row, m_counts.at(gender)))),
                            "write 0 for none"};
            }
            for (unsigned year = band->first; year <= last; ++year) {
                m_people.at(gender).at(std::min(year, oldest_year) / Census::years_per_band) +=
                    *people / (last - band->first + 1);
            }
        }
    }

    Table m_table;
    std::size_t m_age;
    std::array<std::size_t, 2> m_counts;
    std::array<Census::AgeShares, 2> m_people{};
    std::vector<std::size_t> m_lines;  ///< For each year of age, the line that covers it.
};

}  // namespace

Census read_age_table(const Source& source, Reporter& reporter) {
    return AgeTable{source}.read(reporter);
}

}  // namespace scenario
