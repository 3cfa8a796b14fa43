#pragma once

#include <scenario/formats/source.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "formats/io/table/encoding.hpp"
#include "formats/io/table/settings.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Declares the options of table(5), and reads the files that they apply to. A tool has one, made before Tool::run().
/// It is inline so that only the tools that read tables link scenario::formats_table.
class TableFiles {
public:
    explicit TableFiles(Tool& tool) {
        const auto keep = [&](Label label, const auto& store) {
            tool.optional<bool>(std::move(label), [settings = m_settings, store](std::string_view typed) {
                store(*settings, typed);
                return true;
            });
        };
        keep({"encoding", "NAME", "of the tables, such as CP1252 or UTF-16 (default UTF-8)"},
             [](TableSettings& settings, std::string_view typed) {
                 settings.encoding = typed;
                 static_cast<void>(to_utf8({}, settings.encoding));
             });
        keep({"doubtful-rows", "read|skip", "for a row that could be data as well as a note"},
             [](TableSettings& settings, std::string_view typed) {
                 settings.doubtful_rows =
                     one_of<DoubtfulRows>({{"read", DoubtfulRows::read}, {"skip", DoubtfulRows::skip}})(typed);
             });
        tool.repeated<ColumnChoice>({"column", "ROLE=HEADER", "which of your columns has this role; may repeat"},
                                    [settings = m_settings](std::string_view typed) {
                                        return settings->columns.emplace_back(parse_column_choice(typed));
                                    });
        tool.hide({"doubtful-rows"});
        tool.check_at_end([settings = m_settings] { settings->refuse_unused(); });
    }

    [[nodiscard]] const std::string& encoding() const { return m_settings->encoding; }
    /// For a reader that opens its own files.
    [[nodiscard]] const std::shared_ptr<TableSettings>& settings() const { return m_settings; }

    /// Text in UTF-8, or a workbook. A Table that is made of it follows the options.
    [[nodiscard]] Source read(const std::string& path, std::size_t limit = std::size_t{1} << 30U) const {
        Source source = to_utf8(read_source(path, limit), encoding());
        source.table_settings = m_settings;
        return source;
    }

private:
    std::shared_ptr<TableSettings> m_settings{std::make_shared<TableSettings>()};
};

}  // namespace scenario::cli
