#include "formats/pedestrian/crowd/density.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "formats/io/gdal/drawing.hpp"
#include "formats/io/gdal/geotiff.hpp"
#include "formats/pedestrian/field/maps/maps.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario::crowd {
namespace {

constexpr Colour unvisited_colour{232, 232, 232};
constexpr Colour wall_colour{60, 60, 60};
constexpr double most_raster_cells = 1 << 25;
constexpr int margin_pixels = 10;

void fill_box(Picture& picture, int left, int top, int side, Colour colour) {
    for (int y = top; y < top + side; ++y) {
        picture.fill_row(y, left, left + side, colour);
    }
}

/// Writes in a font of 3 by 5 dots, which has only what the key needs.
void draw_key_text(Picture& picture, int left, int top, int dot, std::string_view text) {
    constexpr std::string_view letters = "0123456789ABCDEFPM./<>LV-";
    // One octal digit for each row of dots.
    constexpr std::array<unsigned, letters.size()> shapes{
        075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717, 025755, 065656, 034443,
        065556, 074647, 074644, 065644, 057755, 000002, 011244, 012421, 042124, 044447, 055552, 000700};
    for (const char letter : text) {
        const std::size_t index = letters.find(letter);
        for (int bit = 0; index != std::string_view::npos && bit < 15; ++bit) {
            if ((shapes[index] >> (14 - bit) & 1U) != 0) {
                fill_box(picture, left + bit % 3 * dot, top + bit / 3 * dot, dot, wall_colour);
            }
        }
        left += 4 * dot;
    }
}

constexpr int key_entry_dots = 44;
constexpr int key_width_dots = 6 * key_entry_dots + 16;
constexpr int key_height_dots = 12;

void draw_key(Picture& picture, int top, int dot) {
    for (int level = 0; level < std::ssize(service_colours); ++level) {
        const int left = margin_pixels + level * key_entry_dots * dot;
        const bool last = level == std::ssize(fruin_square_metres);
        fill_box(picture, left, top, 7 * dot, service_colours[level]);
        draw_key_text(picture, left + 9 * dot, top + dot, dot,
                      fmt::format("{} {}{:.2f}{}", static_cast<char>('A' + level), last ? '>' : '<',
                                  1 / fruin_square_metres[last ? level - 1 : level], last ? "  P/M2" : ""));
    }
}

void write_density_geotiff(std::ostream& out, const Crowding& crowding) {
    const Field& building = crowding.building();
    const Box box = crowding.bounds();
    const double least_cell_metres = std::sqrt(box.width() * box.height() / most_raster_cells);
    const PeakGrid first{crowding.levels().front(), box, least_cell_metres};
    Raster raster = raster_over(building, box.min, first.cell_metres, first.columns, first.rows);
    for (LevelIndex level = 0; level < building.level_count(); ++level) {
        const std::string suffix = building.level_count() > 1 ? ":" + level_name(building.layout(), level) : "";
        raster.band_names.insert(raster.band_names.end(), {"peak_density" + suffix, "level_of_service" + suffix});
    }
    write_geotiff(out, raster, [&](std::size_t band, std::span<float> cells) {
        const PeakDensity& density = crowding.levels()[band / 2];
        const PeakGrid grid{density, box, least_cell_metres};
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column) {
                const std::size_t index = static_cast<std::size_t>(row) * grid.columns + column;
                const float peak = grid.peaks[index];
                const Point centre = box.min + Point{column + 0.5, row + 0.5} * grid.cell_metres;
                if (peak > 0 || density.field().cell_at(centre) != no_cell) {
                    cells[index] = band % 2 == 0 ? peak : static_cast<float>(level_of_service(peak) + 1);
                }
            }
        }
    });
}

/// `panel` is its part of the picture, in pixels.
void draw_level(Picture& picture, const Box& panel, const PeakDensity& density, const Box& box,
                double pixels_per_metre) {
    const Field& field = density.field();
    const Point corner = box.min - (panel.min + Point{margin_pixels, margin_pixels}) / pixels_per_metre;
    const PeakGrid grid{density, box, 1 / pixels_per_metre};
    for (auto y = static_cast<int>(panel.min.y); y < panel.max.y; ++y) {
        for (auto x = static_cast<int>(panel.min.x); x < panel.max.x; ++x) {
            const Point at = corner + Point{x + 0.5, y + 0.5} / pixels_per_metre;
            if (field.cell_at(at) != no_cell) {
                const float peak = grid.at(at - box.min);
                picture.set(x, y, peak > 0 ? service_colours[level_of_service(peak)] : unvisited_colour);
            }
        }
    }
    // On a map so small that walls would hide the streets, the floor's own edge shows them.
    if (pixels_per_metre >= 2) {
        for (const Segment& wall : field.walls()) {
            fill_polygon(picture, {wall.from, wall.to}, wall_colour, {corner, pixels_per_metre});
        }
    }
}

}  // namespace

PeakGrid::PeakGrid(const PeakDensity& density, const Box& box, double least_cell_metres)
    : cell_metres{static_cast<int>(std::ceil(std::max(1.0, least_cell_metres)))},
      columns{static_cast<int>(std::ceil(box.width() / cell_metres))},
      rows{static_cast<int>(std::ceil(box.height() / cell_metres))},
      peaks(static_cast<std::size_t>(columns) * rows) {
    const auto left = static_cast<int>(density.origin().x - box.min.x);
    const auto top = static_cast<int>(density.origin().y - box.min.y);
    density.for_each([&](int column, int row, float peak) {
        float& cell =
            peaks[static_cast<std::size_t>((top + row) / cell_metres) * columns + (left + column) / cell_metres];
        cell = std::max(cell, peak);
    });
}

float PeakGrid::at(Point metres) const {
    const Point cell = metres / cell_metres;
    const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
    return inside ? peaks[static_cast<std::size_t>(cell.y) * columns + static_cast<std::size_t>(cell.x)] : 0;
}

DensityFormat density_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension != ".png" && extension != ".tif" && extension != ".tiff") {
        throw Error{fmt::format("{} does not end in .png, .tif or .tiff", in_quotes(path.string()))};
    }
    return extension == ".png" ? DensityFormat::png : DensityFormat::geotiff;
}

Picture density_picture(const Crowding& crowding) {
    const Box box = crowding.bounds();
    const auto count = static_cast<int>(crowding.levels().size());
    const int across = panels_across(crowding.levels().size(), box);
    const int down = (count + across - 1) / across;
    const double side_metres = std::max(across * box.width(), down * box.height());
    const double pixels_per_metre = std::clamp(2 * side_metres, count > 1 ? 1500.0 : 1000.0, 4000.0) / side_metres;
    const int width = static_cast<int>(box.width() * pixels_per_metre) + 2 * margin_pixels;
    const int dot = std::max(3, across * width / 500);
    const int title = count > 1 ? 8 * dot : 0;
    const int height = static_cast<int>(box.height() * pixels_per_metre) + 2 * margin_pixels + title;
    Picture picture{std::max(across * width, key_width_dots * dot + 2 * margin_pixels),
                    down * height + key_height_dots * dot, white, Picture::Storage::palette};
    for (int level = 0; level < count; ++level) {
        const int left = level % across * width;
        const int top = level / across * height;
        draw_level(picture, {{1.0 * left, 1.0 * (top + title)}, {1.0 * (left + width), 1.0 * (top + height)}},
                   crowding.levels()[level], box, pixels_per_metre);
        if (count > 1) {
            draw_key_text(picture, left + margin_pixels, top + 3 * dot, dot,
                          "LEVEL " + level_name(crowding.building().layout(), level));
        }
    }
    draw_key(picture, down * height, dot);
    return picture;
}

void write_density(std::ostream& out, const Crowding& crowding, DensityFormat format) {
    if (format == DensityFormat::png) {
        write_picture(out, density_picture(crowding));
    } else {
        write_density_geotiff(out, crowding);
    }
}

}  // namespace scenario::crowd
