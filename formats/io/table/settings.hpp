#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

/// `ROLE=HEADER`. With no heading, it says that the table has no column for the role.
struct ColumnChoice {
    std::string role;
    std::string heading;

    friend auto operator<=>(const ColumnChoice&, const ColumnChoice&) = default;
};

[[nodiscard]] ColumnChoice parse_column_choice(std::string_view typed);

/// What to do with a row that could be data as well as a note or a total.
enum class DoubtfulRows : std::uint8_t { refuse, read, skip };

/// What a user has said about all the tables of a run. Each Source of a table carries it to the reader.
struct TableSettings {
    std::string encoding{"UTF-8"};
    std::vector<ColumnChoice> columns;
    DoubtfulRows doubtful_rows{};
    std::set<ColumnChoice> used;  ///< The columns that have served in some table.

    /// Throws Error for a column that has served in none. Call it once all are read.
    void refuse_unused() const;
};

}  // namespace scenario
