#pragma once

#include <scenario/formats/rescue.hpp>
#include <scenario/quake/damage.hpp>
#include <scenario/town/places.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "libscenario/town/quake/shaking.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

struct ShakenMap {
    std::filesystem::path folder;
    Town town;
    /// Where the legacy simulator looks up each building's shaking: at its label, which may lie outside its outline.
    std::vector<Point> labels;
};

[[nodiscard]] ShakenMap read_shaken_map(const std::filesystem::path& folder, MapKind preferred);

struct Shaking {
    std::vector<double> accelerations;      ///< At each building, in g.
    std::string file;                       ///< Empty under --pga.
    std::vector<quake::ShakingZone> zones;  ///< If the file has any.
};

/// --pga, --shaking, --legacy-files and --overwrite.
class ShakingOptions {
public:
    explicit ShakingOptions(Tool& tool);

    void check() const;
    [[nodiscard]] Shaking read(const ShakenMap& map) const;

    [[nodiscard]] bool wants_legacy_files() const { return m_legacy_folder.has_value(); }
    void write_legacy_files(const ShakenMap& map, const Shaking& shaking, const quake::Damage& damage) const;

private:
    void write_legacy_file(const char* name, const std::function<void(std::ostream&)>& write) const;

    Tool& m_tool;
    const std::optional<double>& m_pga;
    const std::optional<std::string>& m_file;
    const std::optional<std::string>& m_legacy_folder;
    const bool& m_overwrite;
};

}  // namespace scenario::cli
