#include "libscenario/schedule/names.hpp"

#include <algorithm>

#include "libscenario/core/words.hpp"

namespace scenario {

std::string loose_name(std::string_view name) {
    name = trim(name);
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    const std::string_view rest = name.substr(digits);
    if (digits == 0 || !(rest.empty() || rest == ".0" || rest == ",0")) {
        return lower_case(name);
    }
    const std::size_t zeros = std::min(name.find_first_not_of('0'), digits - 1);
    return std::string{name.substr(zeros, digits - zeros)};
}

}  // namespace scenario
