#include "formats/io/table/settings.hpp"

#include <scenario/diagnostic.hpp>

#include <fmt/core.h>

#include "libscenario/base/core/words.hpp"

namespace scenario {

ColumnChoice parse_column_choice(std::string_view typed) {
    const std::size_t sign = typed.find('=');
    if (sign == std::string_view::npos || trim(typed.substr(0, sign)).empty()) {
        throw Error{fmt::format("{} is not ROLE=HEADER, such as time=STD", in_quotes(typed))};
    }
    return {std::string{trim(typed.substr(0, sign))}, std::string{trim(typed.substr(sign + 1))}};
}

void TableSettings::refuse_unused() const {
    for (const ColumnChoice& choice : columns) {
        if (!used.contains(choice)) {
            const std::string header =
                choice.heading.empty() ? "" : fmt::format("the header {}, or none has ", in_quotes(choice.heading));
            throw Error{
                fmt::format("`column` has no effect: no table has {}a use for {}", header, in_quotes(choice.role)),
                "write ROLE=HEADER: first the manual's name for the column, then your table's"};
        }
    }
}

}  // namespace scenario
