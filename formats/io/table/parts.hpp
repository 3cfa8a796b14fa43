#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <map>
#include <string>
#include <string_view>

#include "formats/io/xml/xml.hpp"

namespace scenario::table {

/// The files in a zipped workbook. A name may be in any letter case, and may hold backslashes, `..` or `%20`.
class Parts {
public:
    /// Throws Error if the source is no whole zip file.
    explicit Parts(const Source& source);

    [[nodiscard]] const std::string& file() const { return m_file; }
    [[nodiscard]] bool has(std::string_view part) const;
    /// Empty if there is no such part.
    [[nodiscard]] std::string_view bytes(std::string_view part) const;
    /// Reads a part and forgets it. Throws Error if it is missing or is not XML.
    void read(std::string_view part, const XmlHandlers& handlers);

    [[nodiscard]] Error damaged() const;

private:
    std::string m_file;
    std::map<std::string, Source> m_parts;
};

}  // namespace scenario::table
