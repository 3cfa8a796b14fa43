#pragma once

#include <scenario/formats/schedule.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/io/table/table.hpp"

namespace scenario {

/// Which flights each row of a table accepts, as for a gate or a checkpoint. Each unread column that the schedule has
/// too lists the values that a row accepts, with `|` between them. An empty cell on either side accepts all.
class Restrictions {
public:
    /// One value that a flight has in one of the columns.
    using Value = std::pair<std::size_t, std::string_view>;

    /// Find the table's own columns first. `flights` must outlive this, and read no other schedule meanwhile.
    Restrictions(const Table& rules, const ScheduleReader& flights, Reporter& reporter);

    [[nodiscard]] bool accepts(std::size_t row, std::uint32_t flight) const;

    [[nodiscard]] std::vector<Value> values(std::uint32_t flight) const;
    /// By row.
    [[nodiscard]] std::vector<bool> accepting(const Value& value) const;
    /// Such as "size 'W'".
    [[nodiscard]] std::string describe(const Value& value) const;

private:
    struct Criterion {
        std::string heading;
        std::vector<std::string_view> cells;  ///< By flight.
        bool direction{};                     ///< Its values are `arrival` and `departure`, in any spelling.
        std::vector<bool> open_to_all;        ///< By row.
        std::unordered_map<std::string, std::vector<std::size_t>> rows_listing;

        [[nodiscard]] std::string key(std::string_view value) const;
        void read_rules(const Table& rules, std::size_t column, Reporter& reporter);
    };

    std::vector<Criterion> m_criteria;
};

/// The trimmed pieces between the separators that are not empty.
[[nodiscard]] std::vector<std::string_view> list_items(std::string_view cell, std::string_view separators = "|");

/// Whether a mark for no value may be a code instead, as `NA` is for a region and `NAN` for an airport.
[[nodiscard]] inline bool may_be_code(std::string_view mark) {
    return mark == "NA" || mark == "NAN" || mark == "NAT";
}

}  // namespace scenario
