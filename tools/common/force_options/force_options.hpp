#pragma once

#include <scenario/crowd.hpp>

#include <optional>
#include <string_view>
#include <vector>

#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Declares --preset, --forces and an option for each constant of the crowd model.
class ForceOptions {
public:
    explicit ForceOptions(Tool& tool);

    /// The preset or the paper's forces, with the constants that the user typed. Throws UsageError if they conflict.
    [[nodiscard]] Forces forces() const;
    /// The name of one of these options that the user typed, if any.
    [[nodiscard]] std::optional<std::string_view> any_given() const;

private:
    const Tool& m_tool;
    const Preset& m_preset;
    const bool& m_paper;
    std::vector<const std::optional<double>*> m_constants;
};

}  // namespace scenario::cli
