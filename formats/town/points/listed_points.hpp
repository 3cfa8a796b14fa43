#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/town/places.hpp>

#include <optional>
#include <string>
#include <vector>

#include "formats/io/table/table.hpp"

namespace scenario {

/// The columns in which a table gives points: `point`, or `lon` and `lat`, or `x` and `y`.
class PointColumns {
public:
    /// `table` must outlive it.
    explicit PointColumns(const Table& table);

    [[nodiscard]] static Headings headings();
    [[nodiscard]] bool is_present() const { return m_point || (m_lon && m_lat) || (m_x && m_y); }
    /// Throws Error if the table has none, and an unread column could hold them. Call it once the rest are found.
    void refuse_unread(Holding holding) const;
    /// Each row's point in map metres, if it gives one.
    [[nodiscard]] std::vector<std::optional<Point>> read(const Town& town, Reporter& reporter) const;

private:
    [[nodiscard]] std::optional<Point> pair_in(std::size_t row, TableColumn across, TableColumn up) const;
    [[nodiscard]] std::optional<Point> point_in(std::size_t row) const;

    const Table& m_table;
    TableColumn m_point;
    TableColumn m_lon;
    TableColumn m_lat;
    TableColumn m_x;
    TableColumn m_y;
};

}  // namespace scenario
