#pragma once

#include <scenario/layout.hpp>

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "libscenario/pedestrian/layout/floor_plan.hpp"
#include "libscenario/pedestrian/recognition/pixels.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::layoutgen {

/// The options that every source takes: points to add, and the overlay.
class Additions {
public:
    explicit Additions(cli::Tool& tool);

    /// Each is one point, as it was typed.
    [[nodiscard]] std::vector<layout::Feature> points() const;
    /// Adds them as pixels.
    void place(Layout& layout) const;

    /// Call this before any long work, so that a bad path shows at once.
    void open_overlay();
    /// Over the picture if there is one, and otherwise over the layout's own colours.
    void draw_overlay(const Layout& layout, const recognition::Pixels* pixels = nullptr) const;

private:
    struct NamedPoint {
        std::string name;
        Point point;
    };

    static NamedPoint named_point(std::string_view text);

    cli::Tool& m_tool;
    const std::vector<Point>& m_entrances;
    const std::vector<Point>& m_exits;
    const std::vector<NamedPoint>& m_gates;
    const std::vector<NamedPoint>& m_goals;
    const std::optional<std::string>& m_overlay_path;
    std::ostream* m_overlay{};
};

/// How many gates, holes and areas of each goal a layout has.
[[nodiscard]] std::string summary_of(const Layout& layout);

}  // namespace scenario::layoutgen
