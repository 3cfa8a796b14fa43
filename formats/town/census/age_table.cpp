// A country's own age table, in whatever bands it uses.

#include <scenario/formats/mapdata.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "formats/io/table/table.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/town/census/grammar.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace census {
namespace {

constexpr unsigned oldest_year = Census::age_bands * Census::years_per_band - 1;

/// The words for each sex serve as headings, and as the values of a `sex` column.
struct AgeHeadings {
    Headings age{"age",  "ages",     "age group",       "age band", "age range",    "age class",
                 "年齢", "年齢階級", "年齢（5歳階級）", "alter",    "altersgruppe", "label"};
    std::array<Headings, 2> sexes{
        Headings{"male", "males", "men", "m", "男", "男性", "männlich", "male population"},
        Headings{"female", "females", "women", "f", "女", "女性", "weiblich", "w", "female population"}};
    Headings sex{"sex", "gender", "男女", "性別"};
    Headings people{"population", "count", "people", "persons", "number", "value", "obs value", "observation", "人口"};
};

/// One cell that counts the people of one band and sex.
struct AgeCount {
    std::size_t row{};
    std::size_t column{};
    std::size_t sex{};
    std::optional<AgeBand> band;
    double people{};
};

bool looks_like_date(std::string_view label) {
    const std::string lower = lower_case(label);
    const auto marks = std::ranges::count_if(label, [](char mark) { return mark == '-' || mark == '.'; });
    return marks > 1 || (is_digits(label) && label.size() == 5) ||
           std::ranges::any_of(split("/ 月 jan feb mar apr may mai jun jul aug sep oct okt nov dec dez", " "),
                               [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// Eurostat's code and label for all who are older than its other bands.
bool is_open_band(std::string_view label) {
    const std::string key = heading_key(label);
    return key.starts_with("yopen") || key == "openendedageclass";
}

bool sums_to(double sum, double whole) {
    return std::abs(sum - whole) <= whole / 100;
}

class AgeTable {
public:
    AgeTable(const Source& source, Reporter& reporter)
        : m_table{source, all_headings({m_headings.age, m_headings.sexes[0], m_headings.sexes[1], m_headings.sex,
                                        m_headings.people})},
          m_age{m_table.require(m_headings.age)},
          m_reporter{reporter} {}

    Census read() {
        find_counts();
        read_numbers();
        std::array<double, 2> totals{};
        for (const AgeCount& count : m_counts) {
            if (count.band) {
                add(count);
                totals.at(count.sex) += count.people;
            }
        }
        const auto [males, females] = totals;
        if (males + females == 0) {
            throw Error{m_table.header_location(), "the table counts nobody", "add rows such as 0-4,5100,4900"};
        }
        m_table.report(m_reporter);
        report_left_out(totals);
        report_gaps();
        if ((sums_to(males, 100) && sums_to(females, 100) && m_has_fractions) ||
            (sums_to(males, 1) && sums_to(females, 1))) {
            m_reporter.note({m_table.file()},
                            "each sex has its own shares, so the table makes half of the people male");
        }
        return {.male_num_ratio = males / (males + females),
                .female_num_ratio = females / (males + females),
                .male_age_ratios = shares(m_people[0]),
                .female_age_ratios = shares(m_people[1])};
    }

private:
    static std::optional<Census::AgeShares> shares(Census::AgeShares people) {
        const double total = std::accumulate(people.begin(), people.end(), 0.0);
        for (double& band : people) {
            band /= total;
        }
        return total > 0 ? std::optional{people} : std::nullopt;
    }

    [[nodiscard]] std::string_view cell(const AgeCount& count) const { return m_table.text(count.row, count.column); }

    /// Absent for a row of both sexes together. 1 and 2 are the codes of ISO 5218.
    [[nodiscard]] std::optional<std::size_t> sex_of(std::size_t row, std::size_t column) const {
        const std::string key = heading_key(m_table.text(row, column));
        for (std::size_t sex = 0; sex < m_headings.sexes.size(); ++sex) {
            if (std::ranges::count(m_headings.sexes.at(sex), key) > 0 || key == std::to_string(sex + 1)) {
                return sex;
            }
        }
        if (!is_one_of(key, {"total", "t", "all", "allpersons", "persons", "both", "bothsexes", "総数", "insgesamt"})) {
            throw m_table.error(row, column, "is not a sex", "write male, female or total in every row");
        }
        return std::nullopt;
    }

    /// The age after the highest that any other band gives.
    [[nodiscard]] unsigned first_open_age() {
        if (!m_first_open_age) {
            m_first_open_age = 0;
            for (std::size_t row = 0; row < m_table.rows(); ++row) {
                if (const auto band = parse_age_band(m_table.text(row, m_age))) {
                    m_first_open_age = std::max(*m_first_open_age, band->last.value_or(band->first) + 1);
                }
            }
        }
        return *m_first_open_age;
    }

    /// The table has a column for each sex, or else a row.
    void find_counts() {
        const TableColumn sex = m_table.peek(m_headings.sexes[0]) ? std::nullopt : m_table.find(m_headings.sex);
        const std::size_t first = m_table.require(sex ? m_headings.people : m_headings.sexes[0]);
        const std::size_t second = sex ? first : m_table.require(m_headings.sexes[1]);
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            const std::string_view label = m_table.text(row, m_age);
            const auto band = is_open_band(label) ? AgeBand{first_open_age(), {}} : parse_age_band(label);
            if (!band && m_table.text(row, first).empty() && m_table.text(row, second).empty()) {
                m_table.skip(row, "no figures");
            } else if (!band && label.find_first_of("0123456789") != std::string_view::npos &&
                       !heading_key(label).starts_with("total")) {
                throw m_table.error(row, m_age, "is not a band such as 0-4, 20 or 85+",
                                    looks_like_date(label)
                                        ? "a spreadsheet turns 5-9 into a date unless the column is formatted as text"
                                        : "write the band in one of those forms, or remove the row");
            } else if (!sex) {
                m_counts.insert(m_counts.end(), {{row, first, 0, band}, {row, second, 1, band}});
            } else if (const auto found = sex_of(row, *sex)) {
                m_counts.push_back({row, first, *found, band});
            } else {
                m_table.skip(row, "both sexes");
            }
        }
    }

    /// Censuses print a dash for nobody.
    [[nodiscard]] bool is_nobody(const AgeCount& count) const {
        return is_one_of(cell(count), {"-", "–", "—", "−", "－"}) || (!count.band && is_no_value(cell(count)));
    }

    /// People are whole, so `mark` divides thousands if every number is whole when it is read that way.
    [[nodiscard]] bool groups_thousands(char mark) const {
        double as_decimals = 0;
        bool is_used = false;
        for (const AgeCount& count : m_counts) {
            std::string text{cell(count)};
            if (!count.band || is_nobody(count)) {
                continue;
            }
            if (!is_digits(text) && !is_grouped(text, mark)) {
                return false;
            }
            is_used = is_used || !is_digits(text);
            std::ranges::replace(text, mark, '.');
            as_decimals += parse_number(text).value_or(1e9);
        }
        return is_used && std::abs(as_decimals - 100) > 0.05 && std::abs(as_decimals - 200) > 0.05;
    }

    void read_numbers() {
        const char mark = groups_thousands('.') ? '.' : (groups_thousands(',') ? ',' : '\0');
        std::optional<bool> in_percent;
        double largest_whole = 0;
        const AgeCount* largest_fraction = nullptr;
        for (AgeCount& count : m_counts) {
            std::string text{cell(count)};
            const bool is_percent = text.ends_with('%');
            std::optional<double> people;
            if (is_nobody(count)) {
                people = 0;
            } else if (is_percent) {
                std::ranges::replace(text, ',', '.');
                people = parse_number(trim(text.substr(0, text.size() - 1)));
            } else if (mark != 0 && is_grouped(text, mark)) {
                std::erase(text, mark);
                people = parse_number(text);
            } else {
                people = m_table.number(count.row, count.column);
            }
            if (!people || *people < 0 || *people > 1e15) {
                throw m_table.error(count.row, count.column, "is not a number of people", "write 0 for none");
            }
            count.people = *people;
            if (!count.band || count.people == 0) {
                continue;
            }
            if (std::exchange(in_percent, is_percent) == !is_percent) {
                throw m_table.error(count.row, count.column, "mixes percentages with counts", "use one or the other");
            }
            if (count.people == std::floor(count.people)) {
                largest_whole = std::max(largest_whole, count.people);
            } else if (largest_fraction == nullptr || count.people > largest_fraction->people) {
                largest_fraction = &count;
            }
        }
        m_has_fractions = largest_fraction != nullptr || in_percent == true;
        if (mark == '.') {
            m_reporter.note({m_table.file()}, "a point is read as dividing thousands, so that 1.200 is 1200 people");
        }
        if (largest_fraction != nullptr && largest_whole > std::max(100.0, 10 * largest_fraction->people)) {
            m_reporter.warn(
                m_table.location(largest_fraction->row),
                fmt::format("{} is a fraction of people among whole counts", in_quotes(cell(*largest_fraction))),
                "if its point divides thousands, save the table without separators");
        }
    }

    void add(const AgeCount& count) {
        const std::string_view label = m_table.text(count.row, m_age);
        const Location where = m_table.location(count.row);
        const unsigned first = count.band->first;
        const unsigned last = count.band->last.value_or(std::max(first, oldest_year));
        if (!count.band->last && first < 100 && count.sex == 0) {
            m_reporter.note(where,
                            fmt::format("{} is spread evenly over ages {} to {}", in_quotes(label), first, last));
        }
        auto& lines = m_lines.at(count.sex);
        lines.resize(std::max<std::size_t>(lines.size(), last + 1));
        for (unsigned year = first; year <= last; ++year) {
            if (lines[year] > 0) {
                throw Error{where,
                            fmt::format("the band {} overlaps the one on line {}", in_quotes(label), lines[year]),
                            "keep one row for each age, for one place and year, and remove subtotals"};
            }
            lines[year] = where.line;
            m_people.at(count.sex).at(std::min(year, oldest_year) / Census::years_per_band) +=
                count.people / (last - first + 1);
        }
    }

    /// A label with no number is a total, or people of unknown age. If it is neither small nor the sum of the bands,
    /// it may be a band in words.
    void report_left_out(std::array<double, 2> totals) const {
        std::optional<std::size_t> reported;
        for (const AgeCount& count : m_counts) {
            if (count.band || std::exchange(reported, count.row) == count.row) {
                continue;
            }
            const double share = count.people / totals.at(count.sex);
            const bool is_doubtful = share > 0.05 && (share < 0.99 || share > 1.06);
            m_reporter.report(
                {is_doubtful ? Severity::warning : Severity::note, m_table.location(count.row),
                 fmt::format("the row {} is no age band, and is left out", in_quotes(m_table.text(count.row, m_age))),
                 is_doubtful ? "if it is a band, write its ages in digits" : ""});
        }
    }

    void report_gaps() {
        // A table whose last band ends sooner has probably lost its open one.
        constexpr std::size_t fewest_years = 90;
        const std::size_t years = std::max({m_lines[0].size(), m_lines[1].size(), fewest_years});
        for (auto& lines : m_lines) {
            lines.resize(years);
            if (const auto gap = std::ranges::find(lines, 0); gap != lines.end()) {
                m_reporter.warn({m_table.file()},
                                fmt::format("no row covers age {}, so nobody is of that age", gap - lines.begin()));
                return;
            }
        }
    }

    AgeHeadings m_headings;
    Table m_table;
    std::size_t m_age;
    Reporter& m_reporter;
    std::vector<AgeCount> m_counts;
    std::optional<unsigned> m_first_open_age;
    bool m_has_fractions{};
    std::array<Census::AgeShares, 2> m_people{};
    std::array<std::vector<std::size_t>, 2> m_lines;  ///< For each sex and year of age, the line that covers it.
};

}  // namespace
}  // namespace census

Census read_age_table(const Source& source, Reporter& reporter) {
    return census::AgeTable{source, reporter}.read();
}

}  // namespace scenario
