#include "formats/town/gis/neighbours.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/town/gis/tags.hpp"
#include "libscenario/town/conversion/box_index.hpp"

namespace scenario::gis {
namespace {

/// Types of building whose heights go together. One of an unknown type may be a house or a block.
enum class Build { unknown, house, block, hall, shed };

Build build_of(const std::string& type) {
    if (is_among(type, "house houses detached semidetached_house terrace bungalow cabin farm static_caravan")) {
        return Build::house;
    }
    if (is_among(type,
                 "industrial warehouse factory manufacture hangar supermarket church chapel cathedral mosque temple "
                 "synagogue shrine sports_hall stadium train_station transportation")) {
        return Build::hall;
    }
    const auto use = parse_use(type);
    if (use == BuildingUse::none || type == "kiosk") {
        return Build::shed;
    }
    return use && type != "residential" ? Build::block : Build::unknown;
}

struct Neighbour {
    Build build{};
    double ground{};
    Point middle;

    [[nodiscard]] bool is_like(const Neighbour& other) const {
        constexpr double furthest = 300;
        const bool is_same = build == other.build && build != Build::unknown;
        const bool may_be_same =
            std::min(build, other.build) == Build::unknown && std::max(build, other.build) <= Build::block;
        const double ratio = is_same ? 10 : 3;
        return (is_same || may_be_same) && ground <= ratio * other.ground && other.ground <= ratio * ground &&
               distance(middle, other.middle) <= furthest;
    }
};

}  // namespace

std::vector<int> floors_of_neighbours(const std::vector<conversion::Survey::Outline>& outlines,
                                      const std::vector<std::string>& types) {
    constexpr std::size_t searched = 24;
    constexpr std::size_t counted_neighbours = 5;
    std::vector<int> result(outlines.size());
    const auto unknown = std::ranges::count(outlines, 0, &conversion::Survey::Outline::floors);
    if (unknown == 0 || unknown == std::ssize(outlines)) {
        return result;
    }
    std::vector<Neighbour> all(outlines.size());
    std::vector<Box> known(outlines.size());
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        all[i] = {build_of(types[i]), std::abs(signed_area(outlines[i].ring)), centroid(outlines[i].ring)};
        if (outlines[i].floors > 0 && all[i].build != Build::shed) {
            known[i].include(all[i].middle);
        }
    }
    const conversion::BoxIndex index{known};
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        if (outlines[i].floors > 0) {
            continue;
        }
        std::vector<std::size_t> like = index.nearest({all[i].middle, all[i].middle}, searched);
        std::erase_if(like, [&](std::size_t other) {
            // A building of unknown type is no house if it is tall.
            const bool is_block = all[other].build == Build::unknown && outlines[other].floors > 3;
            return !all[i].is_like(all[other]) || (is_block && all[i].build == Build::house);
        });
        like.resize(std::min(like.size(), counted_neighbours));
        std::ranges::sort(like, {}, [&](std::size_t other) { return outlines[other].floors; });
        // Size alone is weak evidence, so it takes three such neighbours.
        const bool is_enough = like.size() >= 3 || std::ranges::any_of(like, [&](std::size_t other) {
                                   return all[i].build != Build::unknown || all[other].build != Build::unknown;
                               });
        result[i] = !is_enough ? 0 : outlines[like[(like.size() - 1) / 2]].floors;
    }
    return result;
}

std::vector<bool> dwarfed_by_neighbours(const std::vector<conversion::Survey::Outline>& outlines) {
    constexpr double largest_kiosk = 50;
    constexpr std::size_t searched = 12;
    const auto ground = [&](std::size_t i) { return std::abs(signed_area(outlines[i].ring)); };
    std::vector<Box> boxes(outlines.size());
    std::ranges::transform(outlines, boxes.begin(), [](const auto& outline) { return bounding_box(outline.ring); });
    std::optional<conversion::BoxIndex> index;
    std::vector<bool> is_dwarfed(outlines.size());
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        if (ground(i) < largest_kiosk && !boxes[i].empty()) {
            const auto around = (index ? *index : index.emplace(boxes)).nearest(boxes[i], searched);
            const auto larger =
                std::ranges::count_if(around, [&](std::size_t other) { return ground(other) >= 5 * ground(i); });
            is_dwarfed[i] = 2 * larger > std::ssize(around);
        }
    }
    return is_dwarfed;
}

}  // namespace scenario::gis
