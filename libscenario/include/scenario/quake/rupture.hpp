#pragma once

#include <scenario/geometry.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

// Shaking from a magnitude, by the equation of Boore, Stewart, Seyhan and Atkinson (2014) for shallow earthquakes in
// the crust, without its basin term. Places are longitude and latitude, in degrees.

namespace scenario::quake {

enum class Mechanism : std::uint8_t { strike_slip, reverse, normal, unknown };
inline constexpr std::array<std::string_view, 4> mechanism_names{"strike-slip", "reverse", "normal", "unknown"};

// The equation holds within these.
inline constexpr double least_magnitude = 3;
[[nodiscard]] constexpr double most_magnitude(Mechanism mechanism) {
    return mechanism == Mechanism::normal ? 7 : 8.5;
}
inline constexpr double most_kilometres = 400;
inline constexpr double least_vs30 = 150;
inline constexpr double most_vs30 = 1500;

/// Rock, in m/s. The equation is written for it, and softer ground mostly shakes harder.
inline constexpr double reference_vs30 = 760;

struct Rupture {
    double magnitude{};
    Mechanism mechanism{Mechanism::unknown};
    /// Each part of the fault, seen from above. If there are none, the usual fault is taken to lie round the epicentre.
    std::vector<Polygon> outlines;
    Point epicentre;
};

/// The size of a fault as seen from above, in km.
struct FaultSize {
    double length{};
    double width{};
};

/// It has the area that Wells and Coppersmith (1994) give for this magnitude and mechanism.
[[nodiscard]] FaultSize usual_fault(double magnitude, Mechanism mechanism);

/// The Joyner-Boore distance of each site in km, which is 0 above the fault. The usual fault may point in any
/// direction, so the distance from that is the mean over all of them.
[[nodiscard]] std::vector<double> distances_from(const Rupture& rupture, const std::vector<Point>& sites);

/// The median peak ground acceleration in g, on ground with this Vs30 in m/s.
[[nodiscard]] double median_acceleration(double magnitude, Mechanism mechanism, double kilometres, double vs30);

/// The standard deviation of the logarithm of the acceleration, from one earthquake of this magnitude to another.
[[nodiscard]] double scatter_between_earthquakes(double magnitude);

}  // namespace scenario::quake
