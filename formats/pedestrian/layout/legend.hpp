#pragma once

#include <scenario/formats/source.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libscenario/pedestrian/layout/legend.hpp"

namespace scenario::layout {

enum class LegendPart { objects, items, gates, gate_ids, objects_eps, items_eps };

struct LegendPartName {
    LegendPart part{};
    std::string_view option;    ///< Also its heading in a legend file.
    std::string_view variable;  ///< airport-ai's name for it.
};

inline constexpr std::array<LegendPartName, 6> legend_parts{{{LegendPart::objects, "objects", "OBJECT_COLORS"},
                                                             {LegendPart::items, "items", "SMALL_ITEMS"},
                                                             {LegendPart::gates, "gates", "GATES"},
                                                             {LegendPart::gate_ids, "gate-ids", "GATE_IDS"},
                                                             {LegendPart::objects_eps, "objects-eps", "OBJECTS_EPS"},
                                                             {LegendPart::items_eps, "items-eps", "SMALL_ITEMS_EPS"}}};

/// What the command line, a file or the environment says of the legend. An absent part is left to the next of them.
struct LegendSettings {
    std::optional<std::vector<LegendEntry>> objects;
    std::optional<std::vector<LegendEntry>> items;
    std::optional<LegendEntry> gates;
    std::optional<std::vector<std::string>> gate_ids;
    std::optional<double> objects_eps;
    std::optional<double> items_eps;

    [[nodiscard]] bool has(LegendPart part) const;
    /// Adds what `text` says of one part. Throws Error, at `where`, for a fault.
    void read(LegendPart part, std::string_view text, const Location& where);
    /// Takes the parts that are still absent from `other`.
    void fall_back_on(const LegendSettings& other);
};

/// Reads a legend file, which legend(5) describes.
[[nodiscard]] LegendSettings read_legend(const Source& source);

/// With the default legend for absent parts, less the entries whose colour or name the settings have taken.
/// Throws Error if two entries have one colour or one name.
[[nodiscard]] Legend complete_legend(const LegendSettings& settings);

}  // namespace scenario::layout
