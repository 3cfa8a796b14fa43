#include "libscenario/pedestrian/recognition/recognise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/recognition/building.hpp"
#include "libscenario/pedestrian/recognition/colours.hpp"
#include "libscenario/pedestrian/recognition/line_drawing.hpp"
#include "libscenario/pedestrian/recognition/outlines.hpp"

namespace scenario::recognition {
namespace {

constexpr std::size_t most_shapes = 100'000;

enum class Kind { object, item, gates, goal };

struct Found {
    const PixelRegion* region{};
    Polygon outline;
};

/// The search for the shapes of one legend entry.
struct Search {
    const layout::LegendEntry* entry{};
    Kind kind{};
    double above{};  ///< A size must be above this, and at most `up_to`.
    double up_to{};
    std::vector<Found> found;
    std::vector<double> refused_sizes;
};

/// In the order of the palette's labels, with the gates first.
std::vector<Search> searches_for(const layout::Legend& legend, double picture_area) {
    constexpr double any = std::numeric_limits<double>::infinity();
    std::vector<Search> searches;
    const auto add = [&](const layout::LegendEntry& entry, Kind kind, double above, double up_to) {
        searches.push_back({&entry, kind, entry.min_size.value_or(above), entry.max_size.value_or(up_to)});
    };
    add(legend.gates, Kind::gates, 0, any);
    for (const auto& entry : legend.objects) {
        add(entry, Kind::object, legend.objects_eps * picture_area, any);
    }
    for (const auto& entry : legend.items) {
        add(entry, Kind::item, legend.items_eps * picture_area, legend.objects_eps * picture_area);
    }
    for (const auto& entry : legend.goals) {
        add(entry, Kind::goal, 0, any);
    }
    return searches;
}

std::vector<Colour> colours_of(const std::vector<Search>& searches) {
    std::vector<Colour> colours;
    colours.reserve(searches.size());
    for (const Search& search : searches) {
        colours.push_back(search.entry->colour);
    }
    return colours;
}

/// Drops what lies within another shape of its colour, such as the middle of a letter written on that shape.
void drop_nested(std::vector<Found>& shapes) {
    std::vector<const Found*> hollow;
    std::vector<Found> kept;
    kept.reserve(shapes.size());
    for (Found& shape : shapes) {
        const Run first = shape.region->runs.all().front();
        const Point start{first.begin + 0.25, first.y + 0.25};
        std::erase_if(hollow, [&](const Found* outer) { return outer->region->box.max.y < first.y; });
        if (std::ranges::any_of(hollow, [&](const Found* outer) {
                const Box& box = outer->region->box;
                return box.min.x < start.x && box.max.x > shape.region->box.max.x && contains(outer->outline, start);
            })) {
            continue;
        }
        kept.push_back(std::move(shape));
        if (std::abs(signed_area(kept.back().outline)) > kept.back().region->area) {
            hollow.push_back(&kept.back());
        }
    }
    shapes = std::move(kept);
}

Layer layer_of(const Search& search) {
    Layer layer = layer_for(*search.entry);
    for (const Found& shape : search.found) {
        Polygon outline = simplified(shape.outline);
        std::string id = shape_id(layer.name, outline);
        layer.shapes.push_back({std::move(outline), std::move(id)});
    }
    return layer;
}

class Recogniser {
public:
    Recogniser(const Pixels& pixels, const layout::Legend& legend, bool walls, const Location& where)
        : m_pixels{pixels},
          m_where{where},
          m_least_hole{legend.objects_eps * pixels.area()},
          m_searches{searches_for(legend, pixels.area())},
          m_palette{colours_of(m_searches), pixels, walls ? std::optional{Colour{}} : std::nullopt},
          m_parts{segment(pixels, m_palette)},
          m_regions{regions_of(m_parts.cores)} {}

    Layout run(const RecognitionOptions& options, Reporter& reporter) {
        Layout layout{.image_size = ImageSize{m_pixels.width(), m_pixels.height()}};
        find_shapes();
        if (options.walls) {
            add_walled_building(layout, options.metres_per_pixel, reporter);
        } else {
            add_building(layout);
            warn_of_line_drawing(layout, reporter);
        }
        drop_rooms_outside(layout.contour, reporter);
        for (Search& search : m_searches) {
            drop_nested(search.found);
        }
        layout.gates = layer_of(m_searches.front());
        number_gates(layout.gates, gates_are_crisp() ? 0 : 1);
        if (layout.gates.shapes.empty() && options.needs_gates) {
            const Colour wanted = layout.gates.colour;
            throw Error{m_where,
                        fmt::format("there are no gates of the colour {}; {}", legend_text(wanted),
                                    why_none(m_searches.front())),
                        "draw the gates in that colour, name theirs with `gates`, or set `allow-no-gates`"};
        }
        for (const Search& search : m_searches) {
            add_layer(layout, search);
            if (search.found.empty() && search.kind != Kind::gates) {
                reporter.warn(m_where,
                              fmt::format("the legend entry {} ({}) matched nothing; {}", in_quotes(search.entry->name),
                                          legend_text(search.entry->colour), why_none(search)));
            }
        }
        pair_planes(layout);
        return layout;
    }

private:
    /// Whether a thin region runs beside something so much darker that it may be no more than its halo.
    [[nodiscard]] bool is_halo(const PixelRegion& region) const {
        return is_thin_beside(region, 255 - 3 * (255 - m_palette.tone(region.label).luma) - 20);
    }

    /// Whether a region is thin, and mostly near pixels whose luma is below `darker`.
    [[nodiscard]] bool is_thin_beside(const PixelRegion& region, double darker) const {
        constexpr int reach = 6;
        if (region.thickness() >= 2.5 || darker < 0) {
            return false;
        }
        const std::vector<Pixel> sample = sample_of(region, 16);
        const auto beside_darker = [&](Pixel pixel) {
            bool found = false;
            for (int y = std::max(0, pixel.y - reach); y < std::min(m_pixels.height(), pixel.y + reach + 1); ++y) {
                m_pixels.each_stretch(y, std::max(0, pixel.x - reach), std::min(m_pixels.width(), pixel.x + reach + 1),
                                      [&](int, int, Colour colour) { found = found || tone_of(colour).luma < darker; });
            }
            return found;
        };
        return 2 * std::ranges::count_if(sample, beside_darker) > std::ssize(sample);
    }

    void find_shapes() {
        std::size_t count = 0;
        for (const PixelRegion& region : m_regions) {
            if (!m_palette.in_legend(region.label) || region.area < speck_area || is_halo(region)) {
                continue;
            }
            if (++count > most_shapes) {
                throw Error{m_where, fmt::format("the picture has more shapes than the limit of {}", most_shapes),
                            "use a drawing in flat colours, without patterns in the legend's colours"};
            }
            Search& search = m_searches[region.label];
            Polygon outline = outline_of(with_fringe(region, m_parts.fringes));
            if (const double size = size_of(outline); size > search.above && size <= search.up_to) {
                search.found.push_back({&region, std::move(outline)});
            } else {
                search.refused_sizes.push_back(size);
            }
        }
    }

    /// The edges of other gates may be a pixel out, which must not upset the order within a row.
    [[nodiscard]] bool gates_are_crisp() const {
        return std::ranges::all_of(m_searches.front().found, [&](const Found& gate) {
            return all_alike(sample_colours(*gate.region, m_pixels));
        });
    }

    /// Those out on the apron, which may touch the building but are not part of it.
    [[nodiscard]] std::vector<const PixelRegion*> parked_planes() const {
        std::vector<const PixelRegion*> planes;
        for (const Search& search : m_searches) {
            for (const Found& plane : search.found) {
                if (search.entry->name == planes_layer) {
                    const std::vector<Neighbour> around = neighbours_of(*plane.region, m_parts.cores, 3);
                    if (around.empty() || !m_palette.dark(around.front().label)) {
                        planes.push_back(plane.region);
                    }
                }
            }
        }
        return planes;
    }

    void add_building(Layout& layout) {
        std::vector<const PixelRegion*> foreign = parked_planes();
        const Layer gates = layer_of(m_searches.front());
        for (const PixelRegion& region : m_regions) {
            if (m_palette.dark(region.label) && is_frame(region, m_pixels, gates)) {
                foreign.push_back(&region);
                if (m_palette.in_legend(region.label)) {
                    std::erase_if(m_searches[region.label].found,
                                  [&](const Found& shape) { return shape.region == &region; });
                }
            }
        }
        // Resizing and JPEG both leave a white sliver between a dark outline and a pale floor.
        constexpr double ink_luma = 160;
        const auto is_hole = [&](const PixelRegion& gap) {
            return gap.area > m_least_hole && !is_thin_beside(gap, ink_luma);
        };
        std::optional<Building> building = find_building(m_parts, m_palette, foreign, is_hole);
        if (!building) {
            throw Error{m_where, "the picture is blank: it shows no building",
                        "draw the floor in any colour darker than grey 250, on white"};
        }
        layout.contour = std::move(building->contour);
        layout.holes = std::move(building->holes);
        std::erase_if(layout.holes, [&](const Polygon& hole) { return in_outlined_shape(hole.front()); });
    }

    void add_walled_building(Layout& layout, std::optional<double> metres_per_pixel, Reporter& reporter) const {
        std::vector<Run> shapes;
        for (const Search& search : m_searches) {
            for (const Found& shape : search.found) {
                for (const Run run : shape.region->runs.all()) {
                    shapes.push_back({run.y, run.begin, run.end});
                }
            }
        }
        // A shape's blurred rim is no wall either.
        Building building =
            enclosed_floor(m_pixels, dilated(Runs{std::move(shapes)}, 1), metres_per_pixel, m_where, reporter);
        layout.contour = std::move(building.contour);
        layout.holes = std::move(building.holes);
    }

    void warn_of_line_drawing(const Layout& layout, Reporter& reporter) const {
        double floor = std::abs(signed_area(layout.contour));
        for (const Polygon& hole : layout.holes) {
            floor -= std::abs(signed_area(hole));
        }
        const Box box = bounding_box(layout.contour);
        const Point corner = layout.contour.front();
        const Colour colour = m_pixels.at(static_cast<int>(corner.x), static_cast<int>(corner.y));
        if (floor < 0.15 * box.width() * box.height() && levels_apart(colour, {}) < 100) {
            reporter.warn(m_where, "the floor that was found is only thin black lines",
                          "if they are walls, set `walls`");
        }
    }

    /// Lettering and keys round a drawing often have the colour of some room, or the grey of queue lines.
    void drop_rooms_outside(const Polygon& contour, Reporter& reporter) {
        std::vector<std::string> dropped;
        for (Search& search : m_searches) {
            std::erase_if(search.found, [&](const Found& shape) {
                const auto touches = [&](Point point) {
                    return contains(contour, point) || distance(point, nearest_point(contour, point)) <= 3;
                };
                // A room is of one piece with the building or apart from it, so a few of its points tell.
                const Polygon& outline = shape.outline;
                const std::string& name = search.entry->name;
                bool inside = name == planes_layer || (search.kind != Kind::object && name != "lines");
                for (std::size_t i = 0; i < outline.size() && !inside; i += outline.size() / 16 + 1) {
                    inside = touches(outline[i]);
                }
                if (!inside) {
                    dropped.push_back(fmt::format("{} at {},{}", in_quotes(name), outline[0].x, outline[0].y));
                }
                return !inside;
            });
        }
        if (!dropped.empty()) {
            reporter.warn(m_where, fmt::format("left out {} outside the building: {}", counted(dropped.size(), "shape"),
                                               listed(dropped, 30)));
        }
    }

    /// The white within a shape that is drawn as an outline belongs to that shape, and is no courtyard.
    [[nodiscard]] bool in_outlined_shape(Point point) const {
        return std::ranges::any_of(m_searches, [&](const Search& search) {
            return !search.entry->fill && std::ranges::any_of(search.found, [&](const Found& shape) {
                const Box& box = shape.region->box;
                return box.min.y < point.y && point.y < box.max.y && contains(shape.outline, point);
            });
        });
    }

    static void add_layer(Layout& layout, const Search& search) {
        if (search.kind == Kind::object || search.kind == Kind::item) {
            (search.kind == Kind::object ? layout.objects : layout.items).push_back(layer_of(search));
        } else if (search.kind == Kind::goal && !search.found.empty()) {
            Goal& goal = layout.goals.emplace_back(Goal{search.entry->name});
            for (const Found& area : search.found) {
                goal.areas.push_back(simplified(area.outline));
            }
        }
    }

    std::string why_none(const Search& search) {
        if (m_main_colours.empty()) {
            m_main_colours = visible_colours(m_pixels);
        }
        const Colour wanted = search.entry->colour;
        const Colour nearest = std::ranges::min(m_main_colours, {}, [&](Colour colour) {
            return std::hypot(colour.red - wanted.red, colour.green - wanted.green, colour.blue - wanted.blue);
        });
        std::string reason = "the nearest main colour in the picture is " + legend_text(nearest);
        if (!search.refused_sizes.empty()) {
            const auto [least, most] = std::ranges::minmax(search.refused_sizes);
            reason +=
                fmt::format(", and {} of the entry's colour had sizes from {:.0f} to {:.0f} px, not above {:.0f}{}",
                            counted(search.refused_sizes.size(), "shape"), least, most, search.above,
                            std::isinf(search.up_to) ? "" : fmt::format(" and at most {:.0f}", search.up_to));
        }
        return reason;
    }

    const Pixels& m_pixels;
    const Location& m_where;
    double m_least_hole;
    std::vector<Search> m_searches;
    Palette m_palette;
    Segmentation m_parts;
    std::vector<PixelRegion> m_regions;
    std::vector<Colour> m_main_colours;
};

}  // namespace

Layout recognise(const Pixels& pixels, const layout::Legend& legend, const RecognitionOptions& options,
                 const Location& where, Reporter& reporter) {
    return Recogniser{pixels, legend, options.walls, where}.run(options, reporter);
}

}  // namespace scenario::recognition
