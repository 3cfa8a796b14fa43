#pragma once

#include <scenario/formats/quake.hpp>
#include <scenario/town.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "libscenario/town/population/thinning.hpp"

// The table `replication,kind,id,state,width,copy`.

namespace scenario::quake {

inline constexpr std::string_view table_header = "replication,kind,id,state,width,copy\n";
/// Of version 1, which has no `end` row either.
inline constexpr std::string_view first_table_header = "replication,kind,id,state,width\n";

/// Writes replications, to follow `table_header`. Each starts with a `quake` row that has checksums of the map and
/// of the people's places, by which the reader knows a table that was made for others.
class TableWriter {
public:
    TableWriter(const Town& town, const Scenario& scenario);

    [[nodiscard]] std::string rows(const Damage& damage) const;

private:
    const Town& m_town;
    Thinning m_thinning;
    std::string m_checksums;
};

/// The last row of a table, by which the reader knows that it is whole.
[[nodiscard]] std::string end_row(std::size_t last_replication);

}  // namespace scenario::quake
