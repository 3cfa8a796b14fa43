#include "formats/pedestrian/plan/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/pedestrian/plan/door_symbols.hpp"
#include "formats/pedestrian/plan/layer_names.hpp"
#include "formats/pedestrian/plan/lettering.hpp"
#include "formats/pedestrian/plan/tags.hpp"
#include "formats/pedestrian/plan/ways.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/enclosure.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::layout {
namespace {

/// Floors that are less far apart, such as a stage and its hall, are one level.
constexpr double lowest_storey = 2.2;

std::string layer_list(const std::set<std::string>& layers) {
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), in_quotes);
    return listed(names, 40);
}

bool is_shape(const Entry& entry) {
    const auto& lines = entry.feature.lines;
    return !entry.drawn.is_text && (lines.empty() || lines.front().size() > 1);
}

/// Whether the shapes are one layer of outlines, none of them within the largest.
bool are_plain_outlines(const std::vector<Entry*>& shapes) {
    const auto extent = [](const Entry* entry) { return extent_of(entry->feature); };
    const Entry* largest = std::ranges::max(shapes, {}, [&](const Entry* entry) { return longer_side(extent(entry)); });
    const Box outer = extent(largest);
    return std::ranges::all_of(shapes, [&](const Entry* entry) {
        const Box box = extent(entry);
        const bool is_within =
            box.min.x > outer.min.x && box.min.y > outer.min.y && box.max.x < outer.max.x && box.max.y < outer.max.y;
        return entry->layer == largest->layer && !is_within && std::ranges::all_of(entry->feature.lines, is_closed);
    });
}

void guess_structure(std::vector<Entry>& entries, bool may_guess_walls, const Location& where, Reporter& reporter) {
    std::map<std::string, Subject> subjects;
    const auto subject_called = [&](const std::string& name) {
        return subjects.contains(name) ? subjects[name] : subjects[name] = subject_of(name);
    };
    std::map<Kind, std::set<std::string>> layers;
    const auto guess = [&](Entry& entry, Kind kind) {
        entry.feature.kind = kind;
        entry.has_kind = entry.is_guessed = true;
        layers[kind].insert(entry.layer);
    };
    bool has_building = std::ranges::any_of(
        entries, [](const Entry& entry) { return is_of_kind(entry, Kind::wall) || is_floor(entry); });
    std::vector<Entry*> unknown;
    for (Entry& entry : entries) {
        if (entry.has_kind || !is_shape(entry) || entry.drawn.is_faint) {
            continue;
        }
        const Subject of_layer = subject_called(entry.layer);
        const Subject of_block = subject_called(entry.drawn.block);
        const bool is_door_block = of_layer == Subject::window && of_block == Subject::door;
        const Subject subject = of_layer == Subject::unknown || is_door_block ? of_block : of_layer;
        if (subject == Subject::unknown) {
            unknown.push_back(&entry);
        } else if (subject == Subject::door || subject == Subject::column) {
            guess(entry, subject == Subject::door ? Kind::door : Kind::obstacle);
        } else if (subject == Subject::window || (subject == Subject::wall && may_guess_walls)) {
            guess(entry, Kind::wall);
            has_building = has_building || subject == Subject::wall;
        }
    }
    const bool takes_all = !has_building && !unknown.empty();
    const Kind rest = takes_all && layers.empty() && are_plain_outlines(unknown) ? Kind::floor : Kind::wall;
    if (takes_all) {
        std::ranges::for_each(unknown, [&](Entry* entry) { guess(*entry, rest); });
    }
    for (const auto& [kind, names] : layers) {
        const char* word = kind == Kind::floor  ? "floor"
                           : kind == Kind::wall ? "walls"
                           : kind == Kind::door ? "doors"
                                                : "columns";
        if (takes_all && kind == Kind::wall) {
            reporter.warn(where, "no layer is called floor or wall, so these are taken as walls: " + layer_list(names),
                          "check the result with `overlay`, and name the right ones, as in `layer` wall=NAME");
        } else {
            reporter.note(where, fmt::format("taken as {}: {}", word, layer_list(names)));
        }
    }
}

/// The heights of the storeys, lowest first.
std::vector<double> storey_heights(const std::vector<Entry>& entries) {
    std::vector<double> floors;
    std::vector<double> flat_walls;
    std::vector<double> upright_walls;
    for (const Entry& entry : entries) {
        const bool is_flat = entry.drawn.top - entry.drawn.bottom < lowest_storey;
        if (is_floor(entry)) {
            floors.push_back(entry.drawn.bottom);
        } else if (is_of_kind(entry, Kind::wall)) {
            (is_flat ? flat_walls : upright_walls).push_back(entry.drawn.bottom);
        }
    }
    // In a model with upright walls, the flat lines are also their tops.
    std::vector<double>& heights = !floors.empty() ? floors : !upright_walls.empty() ? upright_walls : flat_walls;
    std::ranges::sort(heights);
    std::vector<double> storeys;
    for (const double height : heights) {
        if (storeys.empty() || height - storeys.back() >= lowest_storey) {
            storeys.push_back(height);
        }
    }
    return storeys;
}

/// Level 0 is the storey that is nearest to the height 0.
void stack_by_height(std::vector<Entry>& entries, const std::vector<double>& storeys, FloorPlan& plan) {
    constexpr double slack = 0.5;
    const auto ground = std::ranges::min_element(storeys, {}, [](double height) { return std::abs(height); });
    const auto level_at = [&](double height) {
        const auto above = std::ranges::upper_bound(storeys, height + slack);
        return std::max(above - 1 - storeys.begin(), std::ptrdiff_t{0}) - (ground - storeys.begin());
    };
    for (const double height : storeys) {
        plan.elevations[std::to_string(level_at(height))] = height;
    }
    for (Entry& entry : entries) {
        // A link is on each level that it reaches, and anything else on each that it stands through.
        const auto lowest = level_at(entry.drawn.bottom);
        const auto highest = level_at(entry.drawn.top - (is_link(entry.feature.kind) ? 0 : lowest_storey));
        for (auto level = lowest; level <= std::max(lowest, highest); ++level) {
            entry.feature.levels.push_back(std::to_string(level));
        }
    }
}

void stack_by_layer(std::vector<Entry>& entries) {
    std::map<std::string, std::optional<std::string>> of_layer;
    std::set<std::string> levels;
    for (const Entry& entry : entries) {
        if (!of_layer.contains(entry.layer)) {
            of_layer[entry.layer] = level_in_layer(entry.layer);
        }
        if (const auto& level = of_layer[entry.layer]; level && (is_floor(entry) || is_of_kind(entry, Kind::wall))) {
            levels.insert(*level);
        }
    }
    for (Entry& entry : entries) {
        if (const auto& level = of_layer[entry.layer]; level && levels.size() > 1) {
            entry.feature.levels = {*level};
        }
    }
}

/// A link is a line that rises, a stairwell's outline or a moving walkway. Other lines are its treads and arrows.
bool settle_link(Entry& entry) {
    constexpr double smallest_stairwell = 2;
    Feature& link = entry.feature;
    const bool is_line = link.areas.empty() && link.lines.front().size() > 1 && !is_closed(link.lines.front());
    if (!is_line) {
        const Polygon& outline = link.areas.empty() ? link.lines.front() : link.areas.front().outline;
        return !link.levels.empty() && std::abs(signed_area(outline)) >= smallest_stairwell;
    }
    if (entry.drawn.descends) {
        turn_round(link);
    }
    if (link.levels.size() > 1) {
        link.rise = entry.drawn.top - entry.drawn.bottom;
    }
    return link.levels.size() > 1 || link.kind == Kind::walkway;
}

void apply_width(Entry& entry) {
    Feature& feature = entry.feature;
    if (is_link(feature.kind)) {
        feature.width = entry.drawn.width;
    } else if (feature.kind >= Kind::obstacle && feature.kind <= Kind::door) {
        for (const auto& line : feature.lines) {
            std::ranges::move(Region::path(line).widened(entry.drawn.width).pieces(),
                              std::back_inserter(feature.areas));
        }
        // The inside of a closed obstacle is solid too.
        std::erase_if(feature.lines, [&](const auto& line) { return feature.kind == Kind::wall || !is_closed(line); });
    }
}

/// A hatch that is over a metre thick shows a floor's covering, not a wall.
bool is_too_thick(const Region::Piece& area) {
    return Region::of(area).buffered(-0.5).area() > 2;
}

}  // namespace

void guess_kinds(std::vector<Entry>& entries, bool may_guess_walls, const Location& where, Reporter& reporter) {
    if (std::ranges::none_of(entries, [](const Entry& entry) { return is_of_kind(entry, Kind::floor); })) {
        guess_structure(entries, may_guess_walls, where, reporter);
    }
    std::set<std::string> layers;
    const std::size_t count = std::erase_if(entries, [&](const Entry& entry) {
        const bool is_unknown = !entry.has_kind && !entry.drawn.is_text;
        if (is_unknown) {
            layers.insert(entry.layer);
        }
        return is_unknown;
    });
    if (count > 0) {
        reporter.warn(where,
                      fmt::format("left out {} of no known kind, in the {} {}", counted(count, "feature"),
                                  layers.size() == 1 ? "layer" : "layers", layer_list(layers)),
                      "give a layer its kind, as in `layer` obstacle=NAME");
    }
}

double drawing_unit(const std::vector<Entry>& entries, std::optional<double> stated, double size, const Location& where,
                    Reporter& reporter) {
    constexpr double smallest_building = 2;
    constexpr double largest_building = 1500;
    constexpr double usual_leaf = 0.85;
    constexpr auto units = std::to_array<std::pair<double, const char*>>(
        {{0.001, "millimetres"}, {0.01, "centimetres"}, {0.0254, "inches"}, {0.3048, "feet"}, {1, "metres"}});
    const double unit = stated.value_or(1);
    const auto instead = [&](const auto& other, const std::string& fault) {
        reporter.warn(where,
                      fmt::format("with {:g} m to a unit{}, {}, so the units are assumed to be {}", unit,
                                  stated ? ", as its header says" : "", fault, other.second),
                      "give the metres in one unit with `scale`");
        return other.first;
    };
    const bool is_too_small = size * unit < smallest_building;
    const bool has_floor = std::ranges::any_of(entries, [](const Entry& entry) { return is_floor(entry); });
    const std::vector<double> leaves = door_leaves(entries);
    bool is_confirmed = has_floor;
    if (leaves.size() > (is_too_small ? 0 : 1) && (is_too_small || !has_floor)) {
        const double leaf = leaves[leaves.size() / 2];
        const auto misfit = [&](double metres) { return std::abs(std::log(leaf * metres / usual_leaf)); };
        const auto best = std::ranges::min(units, {}, [&](const auto& known) { return misfit(known.first); });
        is_confirmed = misfit(unit) <= std::log(2);
        if (!is_confirmed && misfit(best.first) < std::log(1.5)) {
            return instead(best, fmt::format("its doors would be {:.3g} m wide", leaf * unit));
        }
    }
    const std::string length = fmt::format("the building would be {:.5g} m long", size * unit);
    if (is_too_small && size >= smallest_building && size <= 300) {
        return instead(units.back(), length);
    }
    if (!is_confirmed && size > 3000 && size * unit > largest_building) {
        return instead(units.front(), length);
    }
    if (is_too_small && !has_floor) {
        throw Error{where, fmt::format("with {:g} m to a unit, {}", unit, length),
                    "give the metres in one unit with `scale`, such as 0.01 for centimetres or 0.0254 for inches"};
    }
    if (stated != 1) {
        reporter.note(where, stated ? fmt::format("by its header, one unit is {:g} m; `scale` changes that", unit)
                                    : std::string{metres_assumed});
    }
    return unit;
}

void interpret_drawing(std::vector<Entry>& entries, double unit, FloorPlan& plan) {
    for (Entry& entry : entries) {
        entry.drawn.bottom *= unit;
        entry.drawn.top *= unit;
        entry.drawn.width *= unit;
    }
    const auto storeys = storey_heights(entries);
    if (storeys.size() > most_levels) {
        throw Error{plan.where,
                    fmt::format("the drawing has {} levels, and the limit is {}", storeys.size(), most_levels)};
    }
    if (storeys.size() > 1) {
        stack_by_height(entries, storeys, plan);
    } else {
        stack_by_layer(entries);
    }
    std::vector<Entry> kept;
    for (Entry& entry : entries) {
        if (entry.has_kind && is_link(entry.feature.kind) && !entry.drawn.is_text && !settle_link(entry)) {
            plan.omissions["of stairs that are drawn flat"].push_back(entry.feature.label);
        } else {
            kept.push_back(std::move(entry));
        }
    }
    entries = std::move(kept);
    name_by_lettering(entries, plan.omissions);
    open_door_symbols(entries);
    for (Entry& entry : entries) {
        if (entry.is_guessed && entry.feature.kind == Kind::wall) {
            std::erase_if(entry.feature.areas, is_too_thick);
        }
        if (entry.drawn.width >= thinnest_wall) {
            apply_width(entry);
        }
    }
    std::erase_if(entries,
                  [](const Entry& entry) { return entry.feature.areas.empty() && entry.feature.lines.empty(); });
}

}  // namespace scenario::layout
