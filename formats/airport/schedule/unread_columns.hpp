#pragma once

#include <scenario/diagnostic.hpp>

#include "formats/io/table/table.hpp"

// Warnings of columns that look as if they matter, but that a schedule was read without.

namespace scenario::schedule {

/// A column such as `Assigned gate` would otherwise be passed over without a word, and the day run without it.
void warn_of_lookalikes(const Table& table, Reporter& reporter);

/// For a schedule that was read without dates.
void warn_of_unread_days(const Table& table, Reporter& reporter);

}  // namespace scenario::schedule
