#pragma once

#include <scenario/diagnostic.hpp>

#include <string>
#include <string_view>

#include "libscenario/base/core/words.hpp"
#include "tools/common/cli/values.hpp"

namespace scenario::cli {

/// `N` or `MIN-MAX`, which may have decimals, as a struct of the two ends.
template <typename Ends>
[[nodiscard]] Ends number_range(std::string_view typed, double min, double max, const std::string& advice) {
    const auto ends = split(typed, "-");
    const auto parse = number(min, max);
    if (ends.size() > 2 || ends.front().empty() || parse(ends.front()) > parse(ends.back())) {
        throw Error{in_quotes(typed) + " is not MIN-MAX", advice};
    }
    return {parse(ends.front()), parse(ends.back())};
}

}  // namespace scenario::cli
