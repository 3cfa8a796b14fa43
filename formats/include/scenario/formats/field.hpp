#pragma once

#include <scenario/field.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <ostream>

// The field file, which field(5) describes.

namespace scenario {

/// The largest file that the tools read: room for any that build_field() can make.
inline constexpr std::size_t field_limit_bytes = std::size_t{1} << 32U;

/// Throws Error if the source is not a field file, is cut or corrupt, or has a newer version.
[[nodiscard]] Field read_field(const Source& source);

/// Makes the same checks, but unpacks only the layout, the goals and the distances.
[[nodiscard]] FieldSummary read_field_summary(const Source& source);

void write_field(std::ostream& out, const Field& field);

/// CSV `from,to,metres`, with a row for each ordered pair of goals. `metres` is empty where there is no way.
void write_distances(std::ostream& out, const FieldSummary& field);

}  // namespace scenario
