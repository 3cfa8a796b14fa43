#pragma once

#include <scenario/formats/source.hpp>
#include <scenario/layout.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/layoutgen/additions.hpp"

namespace scenario::layoutgen {

/// Something other than a file that a layout can be made from. Each function below declares the options of one.
struct LayoutSource {
    std::string flag;                  ///< The option that picks it.
    std::vector<std::string> options;  ///< Those that mean nothing without it.
    std::function<Layout()> make;
};

/// One kind of file that a layout can be read from.
struct FileReader {
    std::vector<std::string> options;  ///< Those that only it takes.
    /// Gives no layout if it has written some other result instead.
    std::function<std::optional<Layout>(const Source&)> read;
};

/// The options that several sources take.
struct Common {
    Additions additions;
    const std::optional<double>& scale;
    const std::optional<std::string>& crs;
    cli::TableFiles tables;
};

[[nodiscard]] FileReader plan_reader(cli::Tool& tool, const Common& common);

[[nodiscard]] FileReader picture_reader(cli::Tool& tool, const Common& common);

[[nodiscard]] LayoutSource generated_source(cli::Tool& tool);

[[nodiscard]] LayoutSource streets_source(cli::Tool& tool, const Common& common);

}  // namespace scenario::layoutgen
