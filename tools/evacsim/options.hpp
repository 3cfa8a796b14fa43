#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/common/study_options/study_options.hpp"
#include "tools/common/town_options/town_options.hpp"
#include "tools/evacsim/hazard_options.hpp"

namespace scenario::evacsim {

struct Options {
    explicit Options(cli::Tool& of_tool);

    /// Throws UsageError for options that do not go together.
    void check() const;

    cli::Tool& tool;
    const std::optional<std::string>& map;
    cli::TableFiles tables;
    cli::TownFiles files;
    cli::ChangeOptions changes;
    cli::EvacueeOptions people;
    HazardOptions hazard;
    const std::optional<std::string>& compared;
    const std::optional<int>& suggest;
    const std::optional<int>& new_capacity;
    const std::string& format;
    const std::optional<std::string>& picture;
    const std::optional<std::string>& tables_folder;
    const double& fps;
    cli::StudyOptions study;
    const std::uint64_t& seed;
};

}  // namespace scenario::evacsim
