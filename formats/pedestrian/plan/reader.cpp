#include "formats/pedestrian/plan/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "formats/io/gdal/gdal.hpp"
#include "formats/io/text/archive.hpp"
#include "formats/io/text/json.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/pedestrian/plan/records.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::layout {
namespace {

constexpr double widest_plan_metres = 20'000;

/// In any letter case, and in the plural too. JuPedSim's layers are among the words.
std::optional<Kind> kind_called(std::string_view text) {
    std::string word = lower_case(text);
    word = word.starts_with("jps-") ? word.substr(4) : word;
    auto words = kind_words();
    words.insert(words.end(),
                 {{"walkablearea", Kind::floor}, {"distribution", Kind::distribution}, {"waypoint", Kind::goal}});
    const auto found = std::ranges::find_if(
        words, [&](const auto& known) { return word == known.first || word == known.first + "s"; });
    return found != words.end() ? std::optional{found->second} : std::nullopt;
}

/// By OpenStreetMap's tags, those of Simple Indoor Tagging among them.
std::optional<Kind> kind_tagged(const Attributes& tags) {
    const std::string entrance = tags("entrance");
    const std::string indoor = tags("indoor");
    if (tags("aeroway") == "gate") {
        return Kind::gate;
    }
    if (!entrance.empty() && entrance != "no") {
        return entrance == "exit" || entrance == "emergency" ? Kind::exit : Kind::entrance_and_exit;
    }
    if (indoor == "room") {
        return Kind::room;
    }
    if (indoor == "area" || indoor == "corridor" || indoor == "level" || tags("aeroway") == "terminal" ||
        tags("building") == "terminal") {
        return Kind::floor;
    }
    if (indoor == "wall" || indoor == "column") {
        return indoor == "wall" ? Kind::wall : Kind::obstacle;
    }
    return indoor == "door" || !tags("door").empty() ? std::optional{Kind::door} : std::nullopt;
}

/// GDAL takes its fields only from the features of the right type, and drops other attributes without a word.
void check_feature_types(const Source& source) {
    const auto document = try_parse_json(source.bytes);
    if (!document || !document->contains("features")) {
        return;
    }
    std::size_t count = 0;
    for (const Json& feature : document->at("features")) {
        ++count;
        if (!feature.contains("type") || !(feature.at("type") == Json("Feature"))) {
            throw Error{Location{source.name}, fmt::format("feature {} has a wrong type, or none", count),
                        R"(give each "type": "Feature")"};
        }
    }
}

void each_run_of_points(Feature& feature, const std::function<void(std::span<Point>)>& visit) {
    std::ranges::for_each(feature.lines, visit);
    for (Region::Piece& area : feature.areas) {
        visit(area.outline);
        std::ranges::for_each(area.holes, visit);
    }
}

class PlanReader {
public:
    PlanReader(const Source& source, const ReadOptions& options, Reporter& reporter)
        : m_source{source},
          m_format{format_of(source).value_or(Format::geojson)},
          m_options{options},
          m_reporter{reporter} {
        m_plan.where.file = source.name;
    }

    FloorPlan run() && {
        if (m_format == Format::geojson) {
            check_feature_types(m_source);
        }
        read_records(m_source, m_format, [this](Record record) { take(std::move(record)); });
        for (const auto& [kind, name] : m_options.layers) {
            if (!m_matched.contains(name)) {
                std::vector<std::string> names(m_layers.size());
                std::ranges::transform(m_layers, names.begin(), in_quotes);
                throw Error{m_plan.where,
                            fmt::format("`layer` names {}, but nothing in the plan is called so", in_quotes(name)),
                            names.empty() ? "name a tag, as in floor=building=yes" : "it has " + listed(names, 40)};
            }
        }
        settle_unknown_kinds();
        keep_named_level();
        const auto floor = std::ranges::find_if(m_entries, [](const Entry& e) { return e.feature.kind <= Kind::room; });
        if (floor != m_entries.end()) {
            const std::size_t crs = floor->crs;
            for (const Feature& addition : m_options.additions) {
                m_entries.push_back({addition, crs});
            }
            turn_into_metres(crs);
            for (Entry& entry : m_entries) {
                m_plan.features.push_back(std::move(entry.feature));
            }
        }
        // A fault of the plan as a whole is placed at its start.
        m_plan.where.line = m_format == Format::geojson || m_format == Format::dxf || m_format == Format::wkt ? 1 : 0;
        return std::move(m_plan);
    }

private:
    struct Entry {
        Feature feature;
        std::size_t crs{};  ///< Its place in m_systems.
    };

    [[nodiscard]] std::optional<Kind> kind_of(const Record& record) {
        const std::string stated = record.attributes("kind");
        m_layers.insert({stated, record.layer});
        m_layers.erase("");
        std::optional<Kind> named;
        for (const auto& [kind, name] : m_options.layers) {
            const std::size_t equals = name.find('=');
            const std::string value = record.attributes(lower_case(name.substr(0, equals)));
            if (lower_case(name) == lower_case(record.layer) || lower_case(name) == lower_case(stated) ||
                (equals == std::string::npos ? m_format == Format::osm && !value.empty()
                                             : lower_case(value) == lower_case(name.substr(equals + 1)))) {
                m_matched.insert(name);
                named = named.value_or(kind);
            }
        }
        if (named) {
            return named;
        }
        if (!stated.empty()) {
            return kind_called(stated);
        }
        const auto tagged = kind_tagged(record.attributes);
        const auto found = tagged ? tagged : kind_called(record.layer);
        return found ? found : kind_called(record.attributes("type"));
    }

    void take(Record record) {
        const Attributes& attributes = record.attributes;
        Entry entry{std::move(record.feature), crs_index(record.crs)};
        Feature& feature = entry.feature;
        const auto kind = kind_of(record);
        const bool ref_first = attributes("aeroway") == "gate";
        for (const char* key : {ref_first ? "ref" : "name", ref_first ? "name" : "ref", "text"}) {
            feature.name = feature.name.empty() ? printable(attributes(key)) : feature.name;
        }
        feature.label = feature.name.empty() ? feature.label : in_quotes(feature.name);
        each_run_of_points(feature, [&](std::span<Point> points) {
            if (std::ranges::any_of(points, [](Point point) { return !(norm(point) < 1e12); })) {
                throw Error{m_plan.where, feature.label + " has a coordinate that is too large, or is not a number"};
            }
        });
        const std::string level = attributes("level");
        for (const std::string_view each : level.empty() ? std::vector<std::string_view>{} : split(level, ";")) {
            feature.levels.emplace_back(each);
        }
        const bool is_lettering =
            !attributes("entityhandle").empty() && !attributes("text").empty() && feature.areas.empty();
        if (feature.areas.empty() && feature.lines.empty()) {
            m_plan.omissions["with no geometry"].push_back(feature.label);
        } else if (!kind) {
            const std::string stated = attributes("kind");
            m_unknown[!stated.empty()           ? "of the unknown kind " + in_quotes(stated)
                      : m_format == Format::osm ? "with no tag of a floor plan"
                                                : "of no known kind, in the layer " + in_quotes(record.layer)]
                .push_back(std::move(entry));
            m_states_kinds = m_states_kinds || !stated.empty();
        } else if (is_lettering && kind != Kind::gate && kind != Kind::goal) {
            m_plan.omissions["with only text"].push_back(feature.label);
        } else {
            feature.kind = *kind;
            read_measures(feature, attributes);
            // OpenStreetMap gives a door that serves several gates all their names.
            const std::string names = feature.name;
            for (const std::string_view name : split(names, ref_first ? ";" : "")) {
                feature.name = name;
                m_entries.push_back(entry);
            }
        }
    }

    void read_measures(Feature& feature, const Attributes& attributes) const {
        const auto metres = [&](const std::string& key) {
            const std::string text = attributes(key);
            const auto value = parse_number(text.ends_with('m') ? text.substr(0, text.size() - 1) : text);
            if (!text.empty() && !(value && *value > 0 && *value <= widest_plan_metres)) {
                m_reporter.warn(m_plan.where,
                                fmt::format("ignored the {} {} of {}", key, in_quotes(text), feature.label),
                                "give it in metres, such as 1.2");
                return std::optional<double>{};
            }
            return value;
        };
        if (is_link(feature.kind) || feature.kind == Kind::exit || feature.kind == Kind::entrance_and_exit) {
            feature.width = metres("width");
        }
        if (is_link(feature.kind)) {
            feature.rise = metres("rise");
            feature.length = metres("length");
            const std::string direction = lower_case(attributes("direction"));
            feature.direction = direction == "up"     ? Direction::up
                                : direction == "down" ? Direction::down
                                                      : Direction::both;
        }
    }

    std::size_t crs_index(const gis::Crs* crs) {
        if (crs != nullptr && !(m_systems.back() && m_systems.back()->IsSame(crs) != 0)) {
            m_systems.emplace_back(*crs);
        }
        return crs != nullptr ? m_systems.size() - 1 : 0;
    }

    /// A file of one layer that says nothing of kinds is all floor.
    void settle_unknown_kinds() {
        if (m_entries.empty() && m_unknown.size() == 1 && !m_states_kinds && m_format != Format::osm) {
            m_reporter.note(m_plan.where, "no feature has a kind, so all are taken as floor");
            m_entries = std::move(m_unknown.begin()->second);
            return;
        }
        for (const auto& [reason, entries] : m_unknown) {
            for (const Entry& entry : entries) {
                m_plan.omissions[reason].push_back(entry.feature.label);
            }
        }
    }

    void keep_named_level() {
        if (!m_options.level) {
            return;
        }
        const std::string& kept = *m_options.level;
        std::set<std::string> levels;
        for (const Entry& entry : m_entries) {
            std::ranges::transform(entry.feature.levels, std::inserter(levels, levels.end()), in_quotes);
        }
        if (!levels.contains(in_quotes(kept))) {
            throw Error{m_plan.where, "nothing is on the level " + in_quotes(kept),
                        levels.empty() ? "the plan has no levels"
                                       : "its levels are " + listed(std::vector(levels.begin(), levels.end()))};
        }
        const std::string reason = fmt::format("on other levels than {} (see `level`)", in_quotes(kept));
        std::erase_if(m_entries, [&](const Entry& entry) {
            const auto& own = entry.feature.levels;
            const bool elsewhere = !own.empty() && std::ranges::count(own, kept) == 0;
            if (elsewhere) {
                m_plan.omissions[reason].push_back(entry.feature.label);
            }
            return elsewhere;
        });
        for (Entry& entry : m_entries) {
            entry.feature.levels = {kept};
        }
    }

    Box floor_extent(std::size_t crs) {
        Box box;
        for (Entry& entry : m_entries) {
            if (entry.feature.kind <= Kind::room && entry.crs == crs) {
                each_run_of_points(entry.feature, [&](std::span<Point> points) {
                    std::ranges::for_each(points, [&](Point point) { box.include(point); });
                });
            }
        }
        return box;
    }

    void turn_into_metres(std::size_t floor_crs) {
        const Box extent = floor_extent(floor_crs);
        std::optional<gis::Crs> crs = m_options.crs ? gis::parse_crs(*m_options.crs) : m_systems[floor_crs];
        // GeoJSON counts as degrees unless it says otherwise, but no building is a whole degree wide.
        const bool too_wide = crs && crs->IsGeographic() != 0 && std::max(extent.width(), extent.height()) > 1;
        if (m_options.metres_per_unit || (too_wide && !m_options.crs && m_format == Format::geojson)) {
            crs.reset();
        }
        if (crs) {
            const gis::Crs grid = gis::local_grid(*crs, extent, m_plan.where);
            m_plan.crs = gis::crs_text(grid);
            std::vector<gis::Projection> projections;
            projections.reserve(m_systems.size());
            for (const auto& system : m_systems) {
                projections.emplace_back(system && !m_options.crs ? *system : *crs, grid, m_plan.where);
            }
            for (Entry& entry : m_entries) {
                each_run_of_points(entry.feature, [&](std::span<Point> run) { projections[entry.crs].apply(run); });
            }
        } else {
            const double unit = metres_per_unit();
            for (Entry& entry : m_entries) {
                each_run_of_points(entry.feature, [&](std::span<Point> points) {
                    std::ranges::for_each(points, [&](Point& point) { point = point * unit; });
                });
            }
        }
        const Box metres = floor_extent(floor_crs);
        if (std::max(metres.width(), metres.height()) > widest_plan_metres) {
            throw Error{m_plan.where,
                        fmt::format("the floor is {:.0f} by {:.0f} m, and the limit is {:.0f} m a side", metres.width(),
                                    metres.height(), widest_plan_metres),
                        "give the metres in one unit of the plan with `scale`, such as 0.001 for millimetres"};
        }
    }

    [[nodiscard]] double metres_per_unit() const {
        if (m_options.metres_per_unit) {
            return *m_options.metres_per_unit;
        }
        const auto stated = m_format == Format::dxf ? dxf_metres_per_unit(m_source) : std::nullopt;
        if (stated != 1) {
            m_reporter.note(m_plan.where,
                            stated ? fmt::format("by its header, one unit is {:g} m; `scale` changes that", *stated)
                                   : "its coordinates are assumed to be metres; `scale` or `crs` changes that");
        }
        return stated.value_or(1);
    }

    GdalScope m_scope;
    const Source& m_source;
    Format m_format;
    const ReadOptions& m_options;
    Reporter& m_reporter;
    FloorPlan m_plan;
    std::vector<Entry> m_entries;
    std::map<std::string, std::vector<Entry>> m_unknown;  ///< By what to say of them.
    std::set<std::string> m_layers;                       ///< With the words for kinds.
    std::set<std::string> m_matched;                      ///< Those of the options that something has.
    bool m_states_kinds{};
    std::vector<std::optional<gis::Crs>> m_systems{std::nullopt};
};

}  // namespace

const std::vector<std::pair<std::string, Kind>>& kind_words() {
    static const std::vector<std::pair<std::string, Kind>> words{
        {"floor", Kind::floor},    {"obstacle", Kind::obstacle}, {"seating", Kind::seating},
        {"gate", Kind::gate},      {"entrance", Kind::entrance}, {"exit", Kind::exit},
        {"goal", Kind::goal},      {"wall", Kind::wall},         {"door", Kind::door},
        {"room", Kind::room},      {"stairs", Kind::stairs},     {"escalator", Kind::escalator},
        {"walkway", Kind::walkway}};
    return words;
}

Source unpacked(Source source) {
    std::vector<Source> files =
        is_packed(source.bytes) ? unpack(source, "keep only the plan in it") : std::vector<Source>{};
    std::erase_if(files, [](const Source& file) { return is_hidden(file.name); });
    if (files.size() == 1 && !files.front().bytes.empty()) {
        source.bytes = std::move(files.front().bytes);
    }
    return source;
}

bool is_plan(const Source& source) {
    return format_of(source).has_value();
}

FloorPlan read_plan(const Source& source, const ReadOptions& options, Reporter& reporter) {
    return PlanReader{source, options, reporter}.run();
}

}  // namespace scenario::layout
