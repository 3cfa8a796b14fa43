#include "libscenario/airport/checkpoints/service.hpp"

#include <scenario/checkpoints.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "libscenario/airport/day/concourse.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return plain;
}

/// Of the layout's rooms that have this name.
std::optional<double> room_area(const Layout& layout, std::string_view name) {
    double area = 0;
    for (const Layout& level : levels_of(layout)) {
        const double scale = level.metres_per_pixel.value_or(1);
        for (const Goal& room : level.rooms) {
            for (const Polygon& outline : room.areas) {
                area += lower_case(room.name) == lower_case(name) ? std::abs(signed_area(outline)) * scale * scale : 0;
            }
        }
    }
    return area > 0 ? std::optional{area} : std::nullopt;
}

/// By gate: the floor on which its passengers may wait, and the seats that are nearer to it than to any other.
std::vector<double> waiting_areas(const Concourse& concourse, std::size_t gates) {
    std::vector<double> areas(gates);
    std::map<std::uint32_t, std::pair<double, GateIndex>> nearest;
    for (GateIndex gate = 0; gate < gates; ++gate) {
        for (const Seat& seat : concourse.waiting_area(gate).seats) {
            if (seat.number == Seat::on_floor) {
                areas[gate] += seat.metres > 0 ? Seat::pitch * Seat::pitch : 0;
            } else {
                auto& owner = nearest.try_emplace(seat.number, seat.metres, gate).first->second;
                owner = std::min(owner, std::pair{seat.metres, gate});
            }
        }
    }
    for (const auto& [number, owner] : nearest) {
        areas[owner.second] += Seat::width * Seat::depth;
    }
    return areas;
}

/// A gate that is hemmed in by others shares their floor, so each takes the mean of those around it.
std::vector<double> shared_areas(const Concourse& concourse, const std::vector<double>& own) {
    constexpr double sharing_metres = 50;
    std::vector<double> areas;
    for (GateIndex gate = 0; gate < own.size(); ++gate) {
        double sum = 0;
        double count = 0;
        for (GateIndex other = 0; other < own.size(); ++other) {
            if (concourse.level(other) == concourse.level(gate) &&
                distance(concourse.door(other), concourse.door(gate)) < sharing_metres) {
                sum += own[other];
                ++count;
            }
        }
        areas.push_back(sum / count);
    }
    return areas;
}

const Standard& standard_of_stage(std::string_view stage, const std::vector<Standard>& standards) {
    const auto named = std::ranges::find_if(standards, [&](const Standard& standard) {
        return standard.kind != Standard::for_gates && is_of_kind(stage, standard.kind);
    });
    return named != standards.end() ? *named
                                    : *std::ranges::find(standards, Standard::for_other_stages, &Standard::kind);
}

}  // namespace

std::string_view to_string(ServiceLevel level) {
    constexpr std::array<std::string_view, 3> names{"over-design", "optimum", "sub-optimum"};
    return names.at(static_cast<std::size_t>(level));
}

std::vector<Standard> usual_standards() {
    return {{"check-in", 1.3, 1.8, 10, 20},
            {std::string{Standard::for_gates}, 1.5, 1.7, 5, 15},
            {std::string{Standard::for_other_stages}, 1.0, 1.2, 5, 10}};
}

bool is_of_kind(std::string_view stage, std::string_view kind) {
    return plain_name(stage).find(plain_name(kind)) != std::string::npos;
}

std::optional<double> RatedPlace::space(const Occupancy& occupancy) const {
    return area && occupancy.people > 0 ? std::optional{*area / occupancy.people} : std::nullopt;
}

double RatedPlace::strain(const Occupancy& occupancy) const {
    return std::max(area ? standard.min_space * occupancy.people / *area : 0,
                    is_gate && area ? 0 : occupancy.wait / standard.max_wait);
}

ServiceLevel RatedPlace::level(const Occupancy& occupancy) const {
    if (strain(occupancy) > 1) {
        return ServiceLevel::sub_optimum;
    }
    const bool is_roomy = !area || standard.max_space * occupancy.people < *area;
    const bool is_quick = (is_gate && area) || occupancy.wait < standard.min_wait;
    return is_roomy && is_quick ? ServiceLevel::over_design : ServiceLevel::optimum;
}

std::vector<RatedPlace> rated_places(const Schedule& schedule, const Conditions& conditions,
                                     const std::vector<Standard>& standards) {
    const auto room = [&](std::string_view name) {
        return conditions.concourse ? room_area(conditions.concourse->field().layout(), name) : std::nullopt;
    };
    std::vector<RatedPlace> places;
    for (const Checkpoint& checkpoint : checkpoints_of(conditions)) {
        places.push_back({checkpoint.name, checkpoint.stage, false,
                          checkpoint.area ? checkpoint.area : room(checkpoint.name),
                          standard_of_stage(checkpoint.stage, standards)});
    }
    const std::size_t gates = schedule.gates.size();
    const std::vector<double> around =
        conditions.concourse ? shared_areas(*conditions.concourse, waiting_areas(*conditions.concourse, gates))
                             : std::vector<double>(gates);
    const Standard& standard = *std::ranges::find(standards, Standard::for_gates, &Standard::kind);
    for (std::size_t gate = 0; gate < gates; ++gate) {
        const std::string& name = schedule.gates[gate].name;
        const double area = room(name).value_or(std::round(around[gate]));
        places.push_back({name, standard.kind, true, area > 0 ? std::optional{area} : std::nullopt, standard});
    }
    return places;
}

}  // namespace scenario::airport
