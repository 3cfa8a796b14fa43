#pragma once

#include <scenario/quake/damage.hpp>

#include <functional>
#include <optional>
#include <ostream>
#include <string>

#include "tools/common/cli/tool.hpp"
#include "tools/quakesim/rupture_options.hpp"

namespace scenario::cli {

/// --pga, --shaking, the options of a rupture, --legacy-files and --overwrite.
class ShakingOptions {
public:
    explicit ShakingOptions(Tool& tool);

    void check() const;
    [[nodiscard]] Shaking read(const ShakenMap& map) const;

    [[nodiscard]] bool wants_legacy_files() const { return m_legacy_folder.has_value(); }
    /// `factor` is by how much this replication shakes harder than the median.
    void write_legacy_files(const ShakenMap& map, const Shaking& shaking, double factor,
                            const quake::Damage& damage) const;

private:
    void write_legacy_file(const char* name, const std::function<void(std::ostream&)>& write) const;

    Tool& m_tool;
    const std::optional<double>& m_pga;
    const std::optional<std::string>& m_file;
    RuptureOptions m_rupture;
    const std::optional<std::string>& m_legacy_folder;
    const bool& m_overwrite;
};

}  // namespace scenario::cli
