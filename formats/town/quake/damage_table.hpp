#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "libscenario/town/quake/damage.hpp"

// The table `replication,kind,id,state,width`.

namespace scenario::damage {

inline constexpr std::string_view table_header = "replication,kind,id,state,width\n";

/// Writes replications, to follow `table_header`. Each starts with a `quake` row that has checksums of the map and
/// of the people's places, by which the reader knows a table that was made for others.
class TableWriter {
public:
    TableWriter(const Town& town, const std::vector<Civilian>& civilians);

    [[nodiscard]] std::string rows(const Damage& damage) const;

private:
    const Town& m_town;
    std::string m_checksums;
};

/// Reads a file, or standard input for `-`, piece by piece. It gives the replications in rising order, and at least
/// one. Without `civilians`, the rows of people are passed over.
/// Throws Error for a bad row, and for a table of another map or scenario.
[[nodiscard]] std::vector<Damage> read_table(const std::string& path, const Town& town,
                                             const std::vector<Civilian>* civilians, Reporter& reporter,
                                             const std::string& encoding = "UTF-8");

/// The same for a table that is in memory.
[[nodiscard]] std::vector<Damage> read_table(const Source& source, const Town& town,
                                             const std::vector<Civilian>* civilians, Reporter& reporter,
                                             const std::string& encoding = "UTF-8");

}  // namespace scenario::damage
