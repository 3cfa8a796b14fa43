#include <scenario/quake/rupture.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace scenario::quake {
namespace {

constexpr double earth_radius_km = 6371;
constexpr double radians_per_degree = std::numbers::pi / 180;

/// A unit vector from the centre of the earth.
using Direction = std::array<double, 3>;

double along(const Direction& one, const Direction& other) {
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

/// The plane that touches the earth at a site.
class Horizon {
public:
    explicit Horizon(Point degrees) {
        const Point radians = degrees * radians_per_degree;
        const Point lon{std::cos(radians.x), std::sin(radians.x)};
        const Point lat{std::cos(radians.y), std::sin(radians.y)};
        m_up = {lat.x * lon.x, lat.x * lon.y, lat.y};
        m_east = {-lon.y, lon.x, 0};
        m_north = {-lat.y * lon.x, -lat.y * lon.y, lat.x};
    }

    [[nodiscard]] const Direction& up() const { return m_up; }

    [[nodiscard]] double kilometres_to(const Direction& place) const {
        return earth_radius_km * std::atan2(norm(aside(place)), along(place, m_up));
    }

    /// Seen from the earth's centre, the sides of an outline are straight lines on the plane. `flat` is for storage.
    [[nodiscard]] double kilometres_to(const std::vector<Direction>& outline, Polygon& flat) const {
        constexpr double least_height = 0.1;
        flat.clear();
        for (const Direction& corner : outline) {
            if (along(corner, m_up) < least_height) {
                return kilometres_to(std::ranges::max(outline, {}, [&](const auto& to) { return along(to, m_up); }));
            }
            flat.push_back(aside(corner) / along(corner, m_up));
        }
        return contains(flat, {}) ? 0 : earth_radius_km * std::atan(norm(nearest_point(flat, {})));
    }

private:
    [[nodiscard]] Point aside(const Direction& place) const { return {along(place, m_east), along(place, m_north)}; }

    Direction m_up{};
    Direction m_east{};
    Direction m_north{};
};

std::vector<double> distances_from_usual_fault(const Rupture& rupture, const std::vector<Point>& sites) {
    // A rectangle looks the same from each quarter of the compass.
    std::array<Point, 45> bearings;
    for (std::size_t i = 0; i < bearings.size(); ++i) {
        const double angle = (static_cast<double>(i) + 0.5) / bearings.size() * std::numbers::pi / 2;
        bearings.at(i) = {std::cos(angle), std::sin(angle)};
    }
    const FaultSize fault = usual_fault(rupture.magnitude, rupture.mechanism);
    const Horizon epicentre{rupture.epicentre};
    std::vector<double> distances(sites.size());
    std::ranges::transform(sites, distances.begin(), [&](Point site) {
        const double from_epicentre = epicentre.kilometres_to(Horizon{site}.up());
        double sum = 0;
        for (const Point bearing : bearings) {
            const Point at = bearing * from_epicentre;
            sum += norm({std::max(0.0, at.x - fault.length / 2), std::max(0.0, at.y - fault.width / 2)});
        }
        return sum / bearings.size();
    });
    return distances;
}

}  // namespace

FaultSize usual_fault(double magnitude, Mechanism mechanism) {
    struct Kind {
        double intercept;
        double slope;
        double dip_degrees;
    };
    // By Mechanism. The dips and the greatest width are assumed.
    constexpr std::array<Kind, 4> kinds{{{-3.42, 0.90, 90}, {-3.99, 0.98, 45}, {-2.87, 0.82, 50}, {-3.49, 0.91, 65}}};
    constexpr double widest_km = 20;
    const Kind& kind = kinds.at(static_cast<std::size_t>(mechanism));
    const double area = std::pow(10.0, kind.intercept + kind.slope * magnitude);
    const double down_dip = std::min(std::sqrt(area), widest_km);
    return {area / down_dip, down_dip * std::sin((90 - kind.dip_degrees) * radians_per_degree)};
}

std::vector<double> distances_from(const Rupture& rupture, const std::vector<Point>& sites) {
    if (rupture.outlines.empty()) {
        return distances_from_usual_fault(rupture, sites);
    }
    std::vector<std::vector<Direction>> outlines;
    for (const Polygon& outline : rupture.outlines) {
        std::ranges::transform(outline, std::back_inserter(outlines.emplace_back()),
                               [](Point corner) { return Horizon{corner}.up(); });
    }
    Polygon flat;
    std::vector<double> distances(sites.size());
    std::ranges::transform(sites, distances.begin(), [&](Point site) {
        const Horizon horizon{site};
        double least = std::numeric_limits<double>::infinity();
        for (const auto& outline : outlines) {
            least = std::min(least, horizon.kilometres_to(outline, flat));
        }
        return least;
    });
    return distances;
}

double median_acceleration(double magnitude, Mechanism mechanism, double kilometres, double vs30) {
    constexpr std::array by_mechanism{0.4856, 0.4539, 0.2459, 0.4473};
    const double above_hinge = magnitude - 5.5;
    const double source = by_mechanism.at(static_cast<std::size_t>(mechanism)) +
                          above_hinge * (above_hinge <= 0 ? 1.431 + 0.05053 * above_hinge : -0.1662);
    const double radius = std::hypot(kilometres, 4.5);
    const double path = (-1.134 + 0.1917 * (magnitude - 4.5)) * std::log(radius) - 0.008088 * (radius - 1);
    const double on_rock = std::exp(source + path);
    const double linear_site = -0.6 * std::log(std::min(vs30, most_vs30) / reference_vs30);
    const auto softness = [](double speed) { return std::exp(-0.00701 * (std::min(speed, reference_vs30) - 360)); };
    const double nonlinear_site = -0.15 * (softness(vs30) - softness(reference_vs30)) * std::log((on_rock + 0.1) / 0.1);
    return on_rock * std::exp(linear_site + nonlinear_site);
}

double scatter_between_earthquakes(double magnitude) {
    return std::lerp(0.398, 0.348, std::clamp(magnitude - 4.5, 0.0, 1.0));
}

}  // namespace scenario::quake
