#pragma once

#include <scenario/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Sets of pixels as runs along rows, so that work grows with the length of a drawing's edges and not with its area.

namespace scenario::recognition {

/// A colour's place in the Palette.
using Label = std::uint16_t;

/// The columns [begin, end) of one row.
struct Run {
    int y{};
    int begin{};
    int end{};
    Label label{};
};

/// Runs that do not overlap, in reading order.
class Runs {
public:
    Runs() = default;
    /// The runs may come in any order. Those of one label may overlap, and are joined where they do or touch.
    explicit Runs(std::vector<Run> runs);

    [[nodiscard]] const std::vector<Run>& all() const { return m_runs; }
    /// Those that reach into the columns [begin, end) of a row.
    [[nodiscard]] std::span<const Run> crossing(int y, int begin, int end) const;
    [[nodiscard]] bool has(int x, int y) const { return !crossing(y, x, x + 1).empty(); }

private:
    std::vector<Run> m_runs;
    std::vector<std::uint32_t> m_row_starts;
};

/// Connected pixels of one label.
struct PixelRegion {
    Label label{};
    Runs runs;
    Box box;  ///< Of the pixels' coordinates.
    double area{};
    double perimeter{};

    /// The width of a strip, or half the side of a square.
    [[nodiscard]] double thickness() const { return 2 * area / perimeter; }
};

enum class Touch { sides, corners };

/// In the order of their first pixels.
[[nodiscard]] std::vector<PixelRegion> regions_of(const Runs& runs, Touch touch = Touch::corners);

/// Adds `run` to runs in reading order, as part of the last if it continues that.
void append(std::vector<Run>& runs, Run run);

/// With every pixel within `reach` along both axes. The runs must all have one label.
[[nodiscard]] Runs dilated(const Runs& runs, int reach);

/// The parts of `runs` that lie within `mask`, with their own labels.
[[nodiscard]] std::vector<Run> within(const Runs& runs, const Runs& mask);

/// Adds the parts of `run` that lie outside `mask`.
void append_outside(std::vector<Run>& runs, Run run, const Runs& mask);

/// The pixels of `box`, its edges included, that are not among `runs`.
[[nodiscard]] Runs complement(const Runs& runs, const Box& box);

/// The outermost pixels of the piece that holds the first run, in order, without those that lie along a straight line.
[[nodiscard]] Polygon outline_of(const Runs& runs);

struct Pixel {
    int x{};
    int y{};
};

/// Up to `most` of a region's pixels, spread over it.
[[nodiscard]] std::vector<Pixel> sample_of(const PixelRegion& region, int most);

}  // namespace scenario::recognition
