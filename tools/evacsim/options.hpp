#pragma once

#include <scenario/evacuation.hpp>

#include <cstdint>
#include <optional>
#include <string>

#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/common/study_options/study_options.hpp"

namespace scenario::evacsim {

struct Options {
    explicit Options(cli::Tool& of_tool);

    /// Throws UsageError for options that do not go together.
    void check() const;
    [[nodiscard]] EvacuationOptions people() const;

    cli::Tool& tool;
    const std::optional<std::string>& map;
    const std::optional<std::string>& gisini;
    const std::optional<std::string>& damage;
    const std::optional<std::string>& shelters;
    const cli::Range& reaction;
    const double& stairs;
    const std::optional<std::string>& compared;
    const std::optional<int>& suggest;
    const std::optional<int>& new_capacity;
    const std::string& format;
    const std::optional<std::string>& picture;
    const double& fps;
    cli::StudyOptions study;
    cli::TableFiles tables;
    const std::uint64_t& seed;
};

}  // namespace scenario::evacsim
