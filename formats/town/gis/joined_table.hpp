#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town/places.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace scenario::gis {

/// A table of results, whose columns become fields of an export.
struct JoinedTable {
    struct Column {
        std::string name;
        std::vector<std::optional<double>> numbers;  ///< By row. Empty for a column of text.
        std::vector<std::string> texts;              ///< By row. Empty for a column of numbers.
    };
    /// For each place of a layer, its row if it has one. Empty if the table says nothing of that layer.
    using Rows = std::vector<std::optional<std::size_t>>;

    std::string name;  ///< The file's, without its folder and extension.
    std::vector<Column> columns;
    Rows of_buildings;
    Rows of_roads;
};

/// A row belongs to the building or the road with its `id`, or in a table without that column to every place in its
/// `district`. Throws Error for a row that belongs to none, and for two rows of one place.
[[nodiscard]] JoinedTable read_joined_table(const Source& source, const Town& town, Reporter& reporter);

}  // namespace scenario::gis
