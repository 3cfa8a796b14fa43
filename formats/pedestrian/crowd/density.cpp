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

namespace scenario::crowd {
namespace {

constexpr std::array<Colour, 6> level_colours{
    {{69, 117, 180}, {116, 200, 220}, {102, 189, 99}, {250, 220, 50}, {244, 125, 40}, {190, 15, 40}}};
constexpr Colour unvisited_colour{232, 232, 232};
constexpr Colour wall_colour{60, 60, 60};
constexpr double most_raster_cells = 1 << 25;
constexpr int margin_pixels = 10;

/// The peaks on a grid that is coarser by a whole factor where the floor is vast, each cell with its highest.
struct PeakGrid {
    PeakGrid(const PeakDensity& density, double least_cell_metres)
        : cell_metres{static_cast<int>(std::ceil(std::max(1.0, least_cell_metres)))},
          columns{(density.columns() + cell_metres - 1) / cell_metres},
          rows{(density.rows() + cell_metres - 1) / cell_metres},
          peaks(static_cast<std::size_t>(columns) * rows) {
        density.for_each([&](int column, int row, float peak) {
            float& cell = peaks[static_cast<std::size_t>(row / cell_metres) * columns + column / cell_metres];
            cell = std::max(cell, peak);
        });
    }

    /// At an offset from the density's origin.
    [[nodiscard]] float at(Point metres) const {
        const Point cell = metres / cell_metres;
        const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
        return inside ? peaks[static_cast<std::size_t>(cell.y) * columns + static_cast<std::size_t>(cell.x)] : 0;
    }

    int cell_metres;
    int columns;
    int rows;
    std::vector<float> peaks;
};

void fill_box(Picture& picture, int left, int top, int side, Colour colour) {
    for (int y = top; y < top + side; ++y) {
        picture.fill_row(y, left, left + side, colour);
    }
}

/// Writes in a font of 3 by 5 dots, which has only what the key needs.
void draw_key_text(Picture& picture, int left, int top, int dot, std::string_view text) {
    constexpr std::string_view letters = "0123456789ABCDEFPM./<>";
    // One octal digit for each row of dots.
    constexpr std::array<unsigned, letters.size()> shapes{
        075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717, 025755,
        065656, 034443, 065556, 074647, 074644, 065644, 057755, 000002, 011244, 012421, 042124};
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
    for (int level = 0; level < std::ssize(level_colours); ++level) {
        const int left = margin_pixels + level * key_entry_dots * dot;
        const bool last = level == std::ssize(fruin_square_metres);
        fill_box(picture, left, top, 7 * dot, level_colours[level]);
        draw_key_text(picture, left + 9 * dot, top + dot, dot,
                      fmt::format("{} {}{:.2f}{}", static_cast<char>('A' + level), last ? '>' : '<',
                                  1 / fruin_square_metres[last ? level - 1 : level], last ? "  P/M2" : ""));
    }
}

void write_density_geotiff(std::ostream& out, const PeakDensity& density) {
    const Field& field = density.field();
    const PeakGrid grid{density, std::sqrt(1.0 * density.columns() * density.rows() / most_raster_cells)};
    Raster raster = raster_over(field, density.origin(), grid.cell_metres, grid.columns, grid.rows);
    raster.band_names = {"peak_density", "level_of_service"};
    write_geotiff(out, raster, [&](std::size_t band, std::span<float> cells) {
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column) {
                const std::size_t index = static_cast<std::size_t>(row) * grid.columns + column;
                const float peak = grid.peaks[index];
                const Point centre = density.origin() + Point{column + 0.5, row + 0.5} * grid.cell_metres;
                if (peak > 0 || field.cell_at(centre) != no_cell) {
                    cells[index] = band == 0 ? peak : static_cast<float>(level_of_service(peak) + 1);
                }
            }
        }
    });
}

}  // namespace

DensityFormat density_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension != ".png" && extension != ".tif" && extension != ".tiff") {
        throw Error{fmt::format("{} does not end in .png, .tif or .tiff", in_quotes(path.string()))};
    }
    return extension == ".png" ? DensityFormat::png : DensityFormat::geotiff;
}

Picture density_picture(const PeakDensity& density) {
    const Field& field = density.field();
    const double side_metres = std::max(density.columns(), density.rows());
    const double pixels_per_metre = std::clamp(2 * side_metres, 1000.0, 4000.0) / side_metres;
    const int width = static_cast<int>(density.columns() * pixels_per_metre) + 2 * margin_pixels;
    const int height = static_cast<int>(density.rows() * pixels_per_metre) + 2 * margin_pixels;
    const int dot = std::max(3, width / 500);
    Picture picture{std::max(width, key_width_dots * dot + 2 * margin_pixels), height + key_height_dots * dot, white,
                    Picture::Storage::palette};

    const Point corner = density.origin() - Point{margin_pixels, margin_pixels} / pixels_per_metre;
    const PeakGrid grid{density, 1 / pixels_per_metre};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Point at = corner + Point{x + 0.5, y + 0.5} / pixels_per_metre;
            if (field.cell_at(at) != no_cell) {
                const float peak = grid.at(at - density.origin());
                picture.set(x, y, peak > 0 ? level_colours[level_of_service(peak)] : unvisited_colour);
            }
        }
    }
    // On a map so small that walls would hide the streets, the floor's own edge shows them.
    if (pixels_per_metre >= 2) {
        for (const Segment& wall : field.walls()) {
            fill_polygon(picture, {wall.from, wall.to}, wall_colour, {corner, pixels_per_metre});
        }
    }
    draw_key(picture, height, dot);
    return picture;
}

void write_density(std::ostream& out, const PeakDensity& density, DensityFormat format) {
    if (format == DensityFormat::png) {
        write_picture(out, density_picture(density));
    } else {
        write_density_geotiff(out, density);
    }
}

}  // namespace scenario::crowd
