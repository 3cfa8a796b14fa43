#pragma once

#include <scenario/crowd.hpp>

#include <span>
#include <string_view>

namespace scenario::crowd {

/// A member of Forces, as users name it, with the values that it may take.
struct ForceConstant {
    std::string_view name;
    double Forces::* member;
    double min;
    double max;
};

[[nodiscard]] std::span<const ForceConstant> force_constants();

/// Throws Error if a constant is out of range, or the constants do not suit one another.
void check_forces(const Forces& forces);

/// Throws Error if the speed or the radius is out of range.
void check_walker(const Walker& walker, const Location& where = {});

}  // namespace scenario::crowd
