#include <scenario/formats/quake.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "formats/io/table/table.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::quake {
namespace {

constexpr std::array<const char*, 4> injury_headings{"slight_pct", "serious_pct", "critical_pct", "dead_pct"};

class FragilityReader {
public:
    explicit FragilityReader(const Source& source)
        : m_table{source, {"type", "code", "state", "median_g", "beta", "share", "dead_pct", "trapped_pct"}},
          m_type{m_table.require({"type"})},
          m_code{m_table.find({"code"})},
          m_state{m_table.require({"state"})},
          m_median{m_table.require({"median_g", "median"})},
          m_beta{m_table.require({"beta"})},
          m_share{m_table.find({"share"})} {
        for (std::size_t i = 0; i < m_injuries.size(); ++i) {
            m_injuries.at(i) = m_table.require({injury_headings.at(i)});
        }
        m_trapped = m_table.require({"trapped_pct"});
    }

    FragilityTable read(Reporter& reporter) {
        std::map<std::pair<std::string, std::optional<DesignCode>>, StateRows> rows_of_type;
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            const std::string type = type_key(m_table.text(row, m_type));
            if (type.empty()) {
                throw Error{m_table.location(row), "this row has no type", "write one such as WOOD or W1 in every row"};
            }
            std::optional<DesignCode> code;
            if (!m_table.value(row, m_code).empty()) {
                code = static_cast<DesignCode>(word(row, *m_code, design_code_names));
            }
            const std::size_t state = 1 + word(row, m_state, std::span{building_state_names}.subspan(1));
            if (const auto earlier = std::exchange(rows_of_type[{type, code}].at(state), row)) {
                throw m_table.error(row, m_state, fmt::format("of this type is already on line {}", line(*earlier)),
                                    "keep one row for each type, code and state");
            }
        }
        if (rows_of_type.empty()) {
            throw Error{m_table.header_location(), "the table has no rows", "examples/fragility has two to copy"};
        }
        FragilityTable table{m_table.file()};
        const auto states_in = [](const StateRows& rows) {
            return rows.size() - std::ranges::count(rows, std::optional<std::size_t>{});
        };
        std::size_t most_states = 0;
        for (const auto& entry : rows_of_type) {
            most_states = std::max(most_states, states_in(entry.second));
        }
        for (const auto& [key, rows] : rows_of_type) {
            if (states_in(rows) < most_states) {
                reporter.warn(m_table.location(*std::ranges::max(rows)),
                              fmt::format("the type {} has {}, and others have {}", in_quotes(key.first),
                                          counted(states_in(rows), "state"), most_states),
                              "check that no row is missing or misspelt");
            }
            table.types[key.first][key.second] = read_type(rows);
        }
        m_table.report(reporter);
        return table;
    }

private:
    /// By BuildingState.
    using StateRows = std::array<std::optional<std::size_t>, building_state_names.size()>;

    [[nodiscard]] std::size_t line(std::size_t row) const { return m_table.location(row).line; }

    [[nodiscard]] std::size_t word(std::size_t row, std::size_t column, std::span<const std::string_view> words) const {
        const auto found = std::ranges::find(words, lower_case(m_table.text(row, column)));
        if (found == words.end()) {
            throw m_table.error(row, column, "is unknown", "write " + listed({words.begin(), words.end()}, 10, "or"));
        }
        return static_cast<std::size_t>(found - words.begin());
    }

    [[nodiscard]] double positive(std::size_t row, std::size_t column, double most, const char* advice) const {
        const double value = m_table.number(row, column).value_or(0);
        if (value <= 0 || value > most) {
            throw m_table.error(row, column, fmt::format("is not above 0 and at most {}", most), advice);
        }
        return value;
    }

    [[nodiscard]] Fragility read_type(const StateRows& rows) const {
        // Such a curve is nearly flat, and its median says little. The `kobe` table has one.
        constexpr double flat_beta = 3;
        Fragility fragility;
        const Fragility::State* lighter = nullptr;
        std::optional<std::size_t> rising_from;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (!rows.at(i)) {
                continue;
            }
            const std::size_t row = *rows.at(i);
            Fragility::State& state = fragility.states.at(i);
            if (const auto share = m_table.number(row, m_share, 0, 1)) {
                if (lighter == nullptr || m_table.number(row, m_median) || m_table.number(row, m_beta)) {
                    throw m_table.error(row, *m_share, "needs a lighter state to be a share of, and no median or beta",
                                        "give either a share, or a median and a beta");
                }
                state = {lighter->median, lighter->beta, lighter->share * *share};
            } else {
                state.median = positive(row, m_median, 20, "medians are in g: divide cm/s² by 980.665");
                state.beta = positive(row, m_beta, 10, "it is the standard deviation of the logarithm, such as 0.64");
                state.share = 1;
                if (rising_from && state.median <= *m_table.number(*rising_from, m_median)) {
                    throw m_table.error(row, m_median,
                                        fmt::format("is not above the {} of the lighter state on line {}",
                                                    m_table.text(*rising_from, m_median), line(*rising_from)),
                                        "medians must rise from slight to collapsed");
                }
                rising_from = state.beta > flat_beta ? rising_from : row;
            }
            read_casualties(row, state);
            lighter = &state;
        }
        return fragility;
    }

    [[nodiscard]] double chance(std::size_t row, std::size_t column) const {
        if (const auto percent = m_table.number(row, column, 0, 100)) {
            return *percent / 100;
        }
        throw m_table.error(row, column, "is not a percentage", "write 0 for nobody");
    }

    void read_casualties(std::size_t row, Fragility::State& state) const {
        for (std::size_t i = 0; i < m_injuries.size(); ++i) {
            state.injuries.at(i) = chance(row, m_injuries.at(i));
        }
        state.trapped = chance(row, m_trapped);
        if (const double sum = std::accumulate(state.injuries.begin(), state.injuries.end(), 0.0); sum > 1 + 1e-9) {
            throw Error{m_table.location(row), fmt::format("the injured and the dead sum to {:.4g}%", 100 * sum),
                        "each person has one state, so they must sum to at most 100"};
        }
    }

    Table m_table;
    std::size_t m_type;
    TableColumn m_code;
    std::size_t m_state;
    std::size_t m_median;
    std::size_t m_beta;
    TableColumn m_share;
    std::array<std::size_t, 4> m_injuries{};
    std::size_t m_trapped{};
};

}  // namespace

std::optional<FragilityTable> shipped_fragility_table(std::string_view name) {
    constexpr const char* kobe =
#include "kobe_table.inc"
        ;
    constexpr const char* hazus =
#include "hazus_table.inc"
        ;
    const std::string key = lower_case(name);
    if (key != "kobe" && key != "hazus") {
        return std::nullopt;
    }
    Reporter silent;
    FragilityTable table = read_fragility_table({key, hazus}, silent);
    if (key == "kobe") {
        table.types.merge(read_fragility_table({key, kobe}, silent).types);
    }
    table.needs_every_structure = true;
    return table;
}

FragilityTable read_fragility_table(const Source& source, Reporter& reporter) {
    return FragilityReader{source}.read(reporter);
}

}  // namespace scenario::quake
