#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "formats/io/gdal/picture.hpp"
#include "formats/io/gdal/picture_reader.hpp"
#include "formats/pedestrian/layout/gate_names.hpp"
#include "formats/pedestrian/layout/legend.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/recognition/colours.hpp"
#include "libscenario/pedestrian/recognition/recognise.hpp"
#include "libscenario/pedestrian/recognition/tone.hpp"
#include "tools/layoutgen/source.hpp"

namespace scenario::layoutgen {
namespace {

using namespace layout;
using namespace recognition;

Pixels read_pixels(const Source& source, Reporter& reporter) {
    PictureReader reader{source, reporter};
    Pixels pixels{reader.width()};
    reader.read([&](const auto* red, const auto* green, const auto* blue) { pixels.add_row(red, green, blue); });
    return pixels;
}

/// As the lines of a legend file, under the names that the legend already has for them.
void list_colours(std::ostream& out, const Pixels& pixels, const Legend& legend) {
    std::vector<LegendEntry> entries{legend.gates, {white, "background"}};
    for (const auto* list : {&legend.objects, &legend.items, &legend.goals}) {
        entries.insert(entries.end(), list->begin(), list->end());
    }
    int unknown = 0;
    for (const MainColour& main : main_colours(pixels)) {
        const auto known = std::ranges::find_if(entries, [&](const LegendEntry& entry) {
            return levels_apart(entry.colour, main.colour) <= rounding_levels;
        });
        const LegendEntry entry =
            known != entries.end()
                ? *known
                : LegendEntry{.name = unknown++ == 0 ? "floor" : fmt::format("colour-{}", unknown - 1)};
        std::string line =
            fmt::format("{:<11} {}{}", legend_text(main.colour), entry.name, entry.fill ? "" : " nofill");
        if (entry.min_size || entry.max_size) {
            for (const auto& size : {entry.min_size, entry.max_size}) {
                line += size ? fmt::format(" {}", *size) : " none";
            }
        }
        out << fmt::format("{:<40} # {:7.3f}%\n", line, 100 * main.share);
    }
}

void set_gate_ids(Layer& gates, const std::vector<std::string>& ids, const Location& where) {
    if (ids.size() != gates.shapes.size()) {
        throw Error{where,
                    fmt::format("the picture has {}, but the list has {}", counted(gates.shapes.size(), "gate"),
                                counted(ids.size(), "gate ID")),
                    "give one for each gate, from the bottom of the picture up and then from right to left; "
                    "--overlay without the list shows the order"};
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        gates.shapes[i].id = ids[i];
    }
}

void warn_of_stray_gates(const Layout& layout, const Location& where, Reporter& reporter) {
    constexpr double touching_pixels = 3;
    std::vector<std::string> stray;
    for (const Shape& gate : layout.gates.shapes) {
        const Point corner = gate.outline.front();
        if (!contains(layout.contour, corner) &&
            distance(corner, nearest_point(layout.contour, corner)) > touching_pixels) {
            stray.push_back(fmt::format("{} (at {},{})", in_quotes(gate.id), corner.x, corner.y));
        }
    }
    if (!stray.empty()) {
        reporter.warn(
            where,
            fmt::format("the main building does not reach {}: {}", counted(stray.size(), "gate"), listed(stray, 5)),
            "join them to it with floor, or remove them if they are not gates");
    }
}

std::string layer_counts(std::string_view title, const std::vector<Layer>& layers) {
    std::string text;
    for (const Layer& layer : layers) {
        if (!layer.shapes.empty()) {
            text += fmt::format("{}{} {}", text.empty() ? "" : ", ", printable(layer.name), layer.shapes.size());
        }
    }
    return fmt::format("{}: {}", title, text.empty() ? "none" : text);
}

class PictureJob {
public:
    PictureJob(cli::Tool& tool, const Common& common) : m_tool{tool}, m_common{common} {
        const std::array<std::pair<const char*, const char*>, legend_parts.size()> help{
            {{"LEGEND", "the colours of rooms: R,G,B name [fill|nofill] [min_size] [max_size];..."},
             {"LEGEND", "the colours of small things, in the same form"},
             {"R,G,B", "the colour of gates (default 204,0,0)"},
             {"ID,ID...", "the gates' IDs, from the bottom up and then from right to left (default 1,2,3...)"},
             {"SHARE", "objects are larger than this share of the picture, and items not (default 0.0001)"},
             {"SHARE", "items are larger than this share of the picture (default 0)"}}};
        for (std::size_t i = 0; i < help.size(); ++i) {
            tool.optional<bool>({std::string{legend_parts[i].option}, help[i].first, help[i].second},
                                [this, i](std::string_view text) {
                                    m_typed.read(legend_parts[i].part, text, {});
                                    return true;
                                });
        }
    }

    std::optional<Layout> run(const Source& source) const {
        const LegendSettings settings = legend_settings();
        const Legend legend = complete_legend(settings);
        const std::vector<GateName> names =
            m_names ? read_gate_names(m_common.tables.read(*m_names), m_tool.terminal()) : std::vector<GateName>{};
        if (m_colours) {
            m_tool.refuse({"overlay", "gate-names", "scale", "entrance", "exit", "gate", "goal", "walls"},
                          "does not go with --colours");
        }
        const Pixels pixels = read_pixels(source, m_tool.terminal());
        if (m_colours) {
            list_colours(m_tool.output(), pixels, legend);
            return std::nullopt;
        }
        const Location where{source.name};
        const RecognitionOptions options{.needs_gates = !m_allow_no_gates && !m_walls && !m_tool.given("gate"),
                                         .walls = m_walls,
                                         .metres_per_pixel = m_common.scale};
        Layout layout = recognise(pixels, legend, options, where, m_tool.terminal());
        if (settings.gate_ids) {
            set_gate_ids(layout.gates, *settings.gate_ids, where);
        }
        name_gates(layout.gates, names);
        pair_planes(layout);
        warn_of_stray_gates(layout, where, m_tool.terminal());
        layout.metres_per_pixel = m_common.scale;
        m_common.additions.place(layout);
        m_common.additions.draw_overlay(layout, &pixels);
        m_tool.terminal().say(fmt::format("{} x {} pixels, {}", pixels.width(), pixels.height(), summary_of(layout)));
        m_tool.terminal().say(layer_counts("objects", layout.objects));
        m_tool.terminal().say(layer_counts("items", layout.items));
        return layout;
    }

private:
    /// The command line comes before the legend file, and that before the environment.
    [[nodiscard]] LegendSettings legend_settings() const {
        LegendSettings settings = m_typed;
        if (m_legend) {
            settings.fall_back_on(read_legend(read_source(*m_legend, std::size_t{16} << 20U)));
        }
        for (const LegendPartName& name : legend_parts) {
            const std::string variable{name.variable};
            const char* value = std::getenv(variable.c_str());
            if (value != nullptr && !trim(value).empty() && !settings.has(name.part)) {
                settings.read(name.part, value, {"$" + variable});
            }
        }
        if (m_walls) {
            // The greys and the black of the default legend are those of lines.
            settings.fall_back_on({.objects = std::vector<LegendEntry>{}, .items = std::vector<LegendEntry>{}});
        }
        return settings;
    }

    cli::Tool& m_tool;
    LegendSettings m_typed;
    const Common& m_common;
    const bool& m_walls = m_tool.flag("walls", "the picture shows walls as dark lines on white");
    const bool& m_colours = m_tool.flag("colours", "only list the picture's main colours, as a start for a legend");
    const bool& m_allow_no_gates = m_tool.flag("allow-no-gates", "accept a picture without gates");
    const std::optional<std::string>& m_names =
        m_tool.optional({"gate-names", "CSV", "a table gate,x,y: each row names the nearest gate"}, cli::text());
    const std::optional<std::string>& m_legend =
        m_tool.optional({"legend", "FILE", "a file with any of the next six settings"}, cli::text());
};

}  // namespace

FileReader picture_reader(cli::Tool& tool, const Common& common) {
    FileReader reader{{"walls", "colours", "gate-names", "legend"}};
    for (const auto& name : layout::legend_parts) {
        reader.options.emplace_back(name.option);
    }
    reader.read = [job = std::make_shared<PictureJob>(tool, common)](const Source& source) { return job->run(source); };
    return reader;
}

}  // namespace scenario::layoutgen
