#include "formats/town/gis/overture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "formats/io/text/json.hpp"
#include "formats/town/gis/layers.hpp"
#include "formats/town/gis/tags.hpp"

namespace scenario::gis {
namespace {

/// A Shapefile keeps only ten letters of a field's name.
std::string_view field(const osm::Tags& tags, std::string_view name) {
    return tags[name].empty() ? tags[name.substr(0, 10)] : tags[name];
}

/// A field that holds JSON. A rule that cannot be read might have said "bridge" or "no walkers", so it is an error.
Json nested(const osm::Feature& feature, std::string_view name) {
    const std::string_view text = field(feature.tags, name);
    auto value = text.empty() ? std::optional{Json{}} : try_parse_json(text);
    if (!value) {
        throw Error{fmt::format("its field '{}' is not JSON", name)};
    }
    return std::move(*value);
}

bool lists(const Json& words, const char* word) {
    return std::ranges::count(words, Json(word)) > 0;
}

/// With the name and the other tags that `feature` has.
osm::Tags completed(osm::Tags tags, const osm::Feature& feature) {
    const auto names = try_parse_json(feature.tags["names"]).value_or(Json{});
    const Json& primary = member(names, "primary");
    for (const std::string& name :
         {std::string{feature.tags["name"]}, std::string{field(feature.tags, "names.primary")},
          std::string{field(feature.tags, "names_primary")}, primary.is_string() ? primary.get<std::string>() : ""}) {
        if (!name.empty()) {
            tags.add("name", name);
        }
    }
    tags.append(feature.tags);
    return tags;
}

osm::Tags building_tags(const osm::Feature& feature) {
    static const std::map<std::string, std::string> of_subtype{{"agricultural", "barn"},    {"education", "school"},
                                                               {"entertainment", "public"}, {"medical", "clinic"},
                                                               {"military", "government"},  {"outbuilding", "shed"}};
    const std::string kind = first_value(feature.tags, {"class"});
    const std::string subtype = first_value(feature.tags, {"subtype"});
    const auto word = of_subtype.find(subtype);
    osm::Tags tags;
    if (!kind.empty() || !subtype.empty()) {
        tags.add("building",
                 parse_use(kind) || subtype.empty() ? kind : (word != of_subtype.end() ? word->second : subtype));
    }
    // Overture's `level` only says what lies over what.
    for (const auto& [ours, theirs] : {std::pair{"underground", "is_underground"},
                                       {"building:levels", "num_floors"},
                                       {"building:material", "facade_material"},
                                       {"layer", "level"}}) {
        if (const std::string_view value = field(feature.tags, theirs); !value.empty()) {
            tags.add(ours, value);
        }
    }
    tags.add("level", "");
    return completed(std::move(tags), feature);
}

/// The rules of a segment. Each applies `between` two shares of its length, or else to all of it.
class SegmentRules {
public:
    explicit SegmentRules(const osm::Feature& feature) : m_feature{feature} {}

    /// The shares at which a rule begins or ends, with 0 and 1.
    [[nodiscard]] std::vector<double> cuts() const {
        std::set<double> shares{0, 1};
        for (const Json* rules : {&m_flags, &m_levels, &m_widths, &m_access}) {
            for (const Json& rule : *rules) {
                for (const Json& share : member(rule, "between")) {
                    shares.insert(std::clamp(share.get<double>(), 0.0, 1.0));
                }
            }
        }
        return {shares.begin(), shares.end()};
    }

    [[nodiscard]] osm::Tags tags_at(double share) const {
        const auto has_flag = [&](const char* flag) {
            return std::ranges::any_of(
                m_flags, [&](const Json& rule) { return applies(rule, share) && lists(member(rule, "values"), flag); });
        };
        const std::string subtype = first_value(m_feature.tags, {"subtype"});
        const std::string kind = first_value(m_feature.tags, {"class"});
        osm::Tags tags;
        tags.add("highway", subtype == "rail"                   ? "rail"
                            : subtype == "water"                ? "ferry"
                            : has_flag("is_under_construction") ? "construction"
                            : has_flag("is_abandoned")          ? "abandoned"
                                                                : (kind.empty() ? "road" : kind));
        for (const auto& [key, flag] : {std::pair{"bridge", "is_bridge"},
                                        {"tunnel", "is_tunnel"},
                                        {"covered", "is_covered"},
                                        {"indoor", "is_indoor"}}) {
            if (has_flag(flag)) {
                tags.add(key, "yes");
            }
        }
        for (const auto& [key, rules] : {std::pair{"layer", &m_levels}, {"width", &m_widths}}) {
            for (const Json& rule : *rules) {
                if (applies(rule, share)) {
                    tags.add(key, json_text(rule.at("value")));
                }
            }
        }
        add_access(tags, share);
        return completed(std::move(tags), m_feature);
    }

private:
    static bool applies(const Json& rule, double share) {
        const Json& range = member(rule, "between");
        return range.empty() || (range.at(0).get<double>() <= share && share <= range.at(1).get<double>());
    }

    /// The last rule that concerns walkers decides. One for a direction, some hours or some vehicles closes nothing,
    /// and a road that is open to its residents or customers is open to those who flee.
    void add_access(osm::Tags& tags, double share) const {
        std::optional<bool> open_to_walkers;
        std::optional<bool> open_to_all;
        for (const Json& rule : m_access) {
            const Json& when = member(rule, "when");
            const auto has = [&](const char* condition) { return !member(when, condition).empty(); };
            const bool allows = member(rule, "access_type") != Json("denied");
            if (!applies(rule, share) || has("heading") || has("during") || has("vehicle") ||
                (!allows && (has("using") || has("recognized")))) {
                continue;
            }
            if (!has("mode")) {
                open_to_all = allows;
            } else if (lists(member(when, "mode"), "foot")) {
                open_to_walkers = allows;
            }
        }
        if (open_to_walkers) {
            tags.add("foot", *open_to_walkers ? "yes" : "no");
        }
        if (open_to_all == false) {
            tags.add("access", "no");
        }
    }

    const osm::Feature& m_feature;
    Json m_flags = nested(m_feature, "road_flags");
    Json m_levels = nested(m_feature, "level_rules");
    Json m_widths = nested(m_feature, "width_rules");
    Json m_access = nested(m_feature, "access_restrictions");
};

/// A line that is measured by shares of its length on the ground.
class MeasuredLine {
public:
    MeasuredLine(const std::vector<Point>& points, bool in_degrees) : m_points{points} {
        const double narrowing = in_degrees ? std::cos(points.front().y * std::numbers::pi / 180) : 1;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Point step = points[i] - points[i - 1];
            m_along.push_back(m_along.back() + std::hypot(step.x * narrowing, step.y));
        }
    }

    [[nodiscard]] osm::Line between(double from, double to) const {
        const auto [start, first] = place_at(from);
        const auto [end, last] = place_at(to);
        osm::Line line{{start}};
        line.points.insert(line.points.end(), m_points.begin() + first + 1, m_points.begin() + last + 1);
        if (line.points.back() != end) {
            line.points.push_back(end);
        }
        return line;
    }

private:
    /// With the last corner that is not beyond it. Rules change at corners, but Overture measures on the ellipsoid, so
    /// a place very near to a corner is that corner.
    [[nodiscard]] std::pair<Point, std::ptrdiff_t> place_at(double share) const {
        const double along = share * m_along.back();
        const double tolerance = 0.003 * std::min(share, 1 - share) * m_along.back();
        const auto after = std::ranges::upper_bound(m_along, along) - m_along.begin();
        const auto before = after - 1;
        if (after == std::ssize(m_along) || along - m_along[before] <= std::min(tolerance, m_along[after] - along)) {
            return {m_points[before], before};
        }
        if (m_along[after] - along <= tolerance) {
            return {m_points[after], after};
        }
        const double step = (along - m_along[before]) / (m_along[after] - m_along[before]);
        return {m_points[before] + (m_points[after] - m_points[before]) * step, before};
    }

    const std::vector<Point>& m_points;
    std::vector<double> m_along{0};
};

}  // namespace

bool is_overture(OGRLayer& layer) {
    const auto has = [&](const char* name) { return has_field(layer, name); };
    constexpr std::array own_fields{"names",      "names.primary",   "has_parts",  "is_underground", "is_undergr",
                                    "road_flags", "facade_material", "connectors", "level_rules",    "width_rules"};
    return !has("building") && !has("highway") &&
           ((has("subtype") && has("class")) || std::ranges::any_of(own_fields, has));
}

std::vector<osm::Feature> from_overture(osm::Feature feature, bool in_degrees) {
    if (!feature.areas.empty()) {
        feature.tags = building_tags(feature);
    }
    if (!feature.areas.empty() || feature.lines.empty()) {
        return {std::move(feature)};
    }
    const SegmentRules rules{feature};
    const std::vector<double> cuts = rules.cuts();
    if (cuts.size() == 2 || feature.lines.size() > 1) {
        return {{.name = feature.name, .tags = rules.tags_at(0.5), .lines = feature.lines}};
    }
    const MeasuredLine whole{feature.lines.front().points, in_degrees};
    std::vector<osm::Feature> pieces;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (osm::Line line = whole.between(cuts[i - 1], cuts[i]); line.points.size() > 1) {
            pieces.push_back(
                {.name = feature.name, .tags = rules.tags_at((cuts[i - 1] + cuts[i]) / 2), .lines = {std::move(line)}});
        }
    }
    return pieces;
}

}  // namespace scenario::gis
