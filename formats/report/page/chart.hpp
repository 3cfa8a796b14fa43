#pragma once

#include <scenario/geometry.hpp>

#include <functional>
#include <string>
#include <vector>

// Charts for report pages. They stretch to the width of a phone or of paper, while their lettering keeps its size.
// Each comes with its key. All strings are plain text, and colours are as CSS writes them.

namespace scenario::page {

struct Axis {
    std::string label;
    /// Where these are equal, the axis runs from 0, or from the lowest value if that is less, to the highest.
    double min{};
    double max{};
    /// If this is set, values are minutes, ticks fall on round times, and this names them. A line end in a name starts
    /// a second line, such as the day.
    std::function<std::string(double minutes)> time_name;
    bool whole{};  ///< Ticks fall on whole numbers.
};

struct Series {
    enum class Form {
        line,
        steps,   ///< Each value holds until the next point. The last point ends the last step.
        bars,    ///< Steps, filled down to zero.
        points,  ///< Dots.
        area,    ///< A polygon, such as the band of an interval or of a level of service.
    };
    std::string label;  ///< Left out of the key if it is empty.
    std::string colour;
    Form form{};
    std::vector<Point> points;
};

struct Chart {
    std::string description;  ///< For screen readers.
    Axis x;
    Axis y;
    std::vector<Series> series;  ///< Later ones are drawn over earlier ones.
    int height{200};             ///< In pixels.
};

[[nodiscard]] std::string chart(const Chart& content);

/// A row of a Gantt chart.
struct Lane {
    struct Bar {
        enum class Form { main, under, whole };  ///< `under` is a thin strip below the others; `whole` fills the row.
        double start{};
        double end{};
        std::string colour;
        std::string label;    ///< Shown in the bar where it fits.
        std::string details;  ///< Shown when the bar is pointed at or tapped.
        Form form{};
    };
    std::string name;
    std::vector<Bar> bars;
};

/// `time` needs all but its label. Names and times stay in view while it scrolls, and times repeat on each printed
/// page.
[[nodiscard]] std::string gantt(const Axis& time, const std::vector<Lane>& lanes);

}  // namespace scenario::page
