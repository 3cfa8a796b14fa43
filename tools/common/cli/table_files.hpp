#pragma once

#include <scenario/formats/source.hpp>

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/io/table/encoding.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Declares --encoding, and reads the files that it applies to. A tool has one, made before Tool::run().
/// It is inline so that only the tools that read tables link scenario::formats_table.
class TableFiles {
public:
    explicit TableFiles(Tool& tool)
        : m_encoding{tool.option<std::string>({"encoding", "NAME", "of the tables, such as CP1252 or UTF-16"}, "UTF-8",
                                              [](std::string_view typed) {
                                                  static_cast<void>(to_utf8({}, std::string{typed}));
                                                  return std::string{typed};
                                              })} {}

    [[nodiscard]] const std::string& encoding() const { return m_encoding; }

    /// Text in UTF-8, or a workbook.
    [[nodiscard]] Source read(const std::string& path, std::size_t limit = std::size_t{1} << 30U) const {
        return to_utf8(read_source(path, limit), m_encoding);
    }

private:
    const std::string& m_encoding;
};

}  // namespace scenario::cli
