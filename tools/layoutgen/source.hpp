#pragma once

#include <scenario/layout.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/tool.hpp"

namespace scenario::layoutgen {

/// One of the things that a layout can be made from. Each function below declares the options of one.
struct LayoutSource {
    std::string flag;                  ///< The option that picks it.
    std::vector<std::string> options;  ///< Those that mean nothing without it.
    /// Gives no layout if it has written some other result instead.
    std::function<std::optional<Layout>()> make;
};

/// It has no flag: it serves when no other source is picked.
[[nodiscard]] LayoutSource picture_source(cli::Tool& tool, const std::optional<std::string>& image);

[[nodiscard]] LayoutSource generated_source(cli::Tool& tool);

[[nodiscard]] LayoutSource streets_source(cli::Tool& tool);

}  // namespace scenario::layoutgen
