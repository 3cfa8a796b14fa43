#pragma once

#include <string>
#include <string_view>

namespace scenario {

/// A name as it is compared: in lower case, and without what a spreadsheet does to a number, so `07` and `7.0` are `7`.
[[nodiscard]] std::string loose_name(std::string_view name);

}  // namespace scenario
