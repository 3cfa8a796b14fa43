#include "formats/io/table/encoding.hpp"

#include <utility>

#include "formats/io/table/workbook.hpp"
#include "formats/io/text/encoding.hpp"
#include "formats/io/text/input.hpp"

namespace scenario {

Source to_utf8(Source source, const std::string& encoding) {
    if (heading_key(encoding) == "utf8" || table::is_workbook(source)) {
        return source;
    }
    return decoded(std::move(source), encoding,
                   "set `encoding` to the one in which the tables were saved; it applies to all of them");
}

std::string_view utf8_text(const Source& source) {
    try {
        require_utf8(source);
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics().front();
        throw Error{fault.where, fault.message,
                    "name its encoding, such as `encoding` CP1252 or UTF-16, or save it as UTF-8"};
    }
    return text_of(source);
}

}  // namespace scenario
