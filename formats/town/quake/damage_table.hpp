#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town.hpp>

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "libscenario/town/population/thinning.hpp"
#include "libscenario/town/quake/damage.hpp"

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

/// Reads a file, or standard input for `-`, piece by piece. It gives the replications in rising order, and at least
/// one. Without a `scenario`, the rows of people are passed over.
/// Throws Error for a bad row, and for a table that is cut short or of another map or scenario.
[[nodiscard]] std::vector<Damage> read_table(const std::string& path, const Town& town, const Scenario* scenario,
                                             Reporter& reporter, const std::shared_ptr<TableSettings>& settings = {});

/// The same for a table that is in memory.
[[nodiscard]] std::vector<Damage> read_table(const Source& source, const Town& town, const Scenario* scenario,
                                             Reporter& reporter);

}  // namespace scenario::quake
