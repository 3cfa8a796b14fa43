#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/population.hpp>

#include <ostream>

namespace scenario {

/// The largest file that the tools read: room for a million rules.
inline constexpr std::size_t mapdata_limit_bytes = std::size_t{1} << 28U;

struct MapdataChecks {
    const Town* town{};           ///< If set, the rules and the head count are checked against it.
    const Census* ages{};         ///< If set, its gender and age keys replace the file's.
    bool needs_head_count{true};  ///< It needs none either if `town` has residents.
};

/// Reads mapdata.txt or its JSON form. It throws one Error with all the faults that it finds.
[[nodiscard]] Census read_mapdata(const Source& source, Reporter& reporter, const MapdataChecks& checks = {});

/// Reads a table `age,male,female` or `age,sex,population` into a census that has only the gender and age keys.
[[nodiscard]] Census read_age_table(const Source& source, Reporter& reporter);

void write_mapdata(std::ostream& out, const Census& census);
void write_mapdata_json(std::ostream& out, const Census& census);

}  // namespace scenario
