#include "formats/pedestrian/plan/tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/io/text/numbers.hpp"
#include "formats/pedestrian/plan/reader.hpp"
#include "formats/pedestrian/plan/ways.hpp"
#include "formats/town/gis/tags.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::layout {
namespace {

constexpr double footway_width = 2;
constexpr double riser = 0.17;

bool has_tag(const Attributes& tags, const std::string& key) {
    const std::string value = tags(key);
    return !value.empty() && value != "no";
}

bool is_footway(const Attributes& tags) {
    return gis::is_among(tags("highway"), "corridor footway path pedestrian");
}

bool is_platform(const Attributes& tags) {
    return tags("railway") == "platform" || (tags("public_transport") == "platform" && !tags("level").empty());
}

std::optional<Meaning> meaning_of_way(const Attributes& tags, const Feature& shape) {
    const bool is_point = shape.areas.empty() && shape.lines.size() == 1 && shape.lines.front().size() == 1;
    const bool is_inside = has_tag(tags, "indoor") || !tags("level").empty() || tags("highway") == "corridor";
    if (is_point) {
        return std::nullopt;
    }
    if (tags("highway") == "steps") {
        return Meaning{{has_tag(tags, "conveying") ? Kind::escalator : Kind::stairs}};
    }
    if (is_footway(tags) && has_tag(tags, "conveying")) {
        return Meaning{{Kind::walkway}};
    }
    if (is_platform(tags)) {
        const bool is_named = !tags("name").empty() || !tags("ref").empty();
        return is_named ? Meaning{{Kind::room, Kind::goal}} : Meaning{{Kind::floor}};
    }
    return is_footway(tags) && is_inside ? std::optional{Meaning{{Kind::floor}}} : std::nullopt;
}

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

std::optional<Meaning> meaning_of_word(std::string_view text) {
    static const auto words = [] {
        auto all = kind_words();
        all.insert(all.end(), {{"walkablearea", Kind::floor},
                               {"distribution", Kind::distribution},
                               {"waypoint", Kind::goal},
                               {"stair", Kind::stairs}});
        return all;
    }();
    std::string word = lower_case(text);
    word = word.starts_with("jps-") ? word.substr(4) : word;
    if (gis::is_among(word, "lift lifts elevator elevators")) {
        return Meaning{{}, std::string{lift_omission}};
    }
    const auto found = std::ranges::find_if(
        words, [&](const auto& known) { return word == known.first || word == known.first + "s"; });
    return found != words.end() ? std::optional{Meaning{{found->second}}} : std::nullopt;
}

std::optional<Meaning> meaning_of_tags(const Attributes& tags, const Feature& shape) {
    const std::string entrance = tags("entrance");
    const std::string indoor = tags("indoor");
    if (tags("aeroway") == "gate") {
        return Meaning{{Kind::gate}};
    }
    if (has_tag(tags, "entrance")) {
        return Meaning{{entrance == "exit" || entrance == "emergency" ? Kind::exit : Kind::entrance_and_exit}};
    }
    for (const char* key : {"highway", "room", "building:part", "indoor"}) {
        if (tags(key) == "elevator") {
            return Meaning{{}, std::string{lift_omission}};
        }
    }
    const bool is_open = indoor == "area" || indoor == "corridor" || indoor == "level";
    if (is_open || indoor == "room") {
        Meaning meaning{{is_open ? Kind::floor : Kind::room}};
        if (has_tag(tags, "stairs") || tags("room") == "stairs" || tags("highway") == "steps") {
            meaning.kinds.push_back(has_tag(tags, "conveying") ? Kind::escalator : Kind::stairs);
        }
        return meaning;
    }
    if (tags("aeroway") == "terminal" || tags("building") == "terminal") {
        return Meaning{{Kind::floor}};
    }
    if (indoor == "wall" || indoor == "column") {
        return Meaning{{indoor == "wall" ? Kind::wall : Kind::obstacle}};
    }
    if (indoor == "door" || !tags("door").empty()) {
        return Meaning{{Kind::door}};
    }
    return meaning_of_way(tags, shape);
}

std::string level_name(double number) {
    // Adding zero turns -0 into 0.
    return fmt::format("{:.12g}", number + 0.0);
}

std::vector<std::string> levels_in(std::string_view text, const Location& where) {
    std::vector<std::string> levels;
    const auto add = [&](const std::string& level) {
        if (!level.empty() && std::ranges::count(levels, level) == 0) {
            levels.push_back(level);
        }
    };
    const auto check_count = [&](double count) {
        if (count > most_levels) {
            throw Error{where, fmt::format("the level {} stands for more than {} levels, which is the limit",
                                           in_quotes(text), most_levels)};
        }
    };
    // A comma parts a list, except in a half level such as 1,5.
    std::string list{text};
    const bool is_half = std::ranges::count(list, ',') == 1 && list.ends_with(",5");
    std::ranges::replace(list, ',', is_half ? '.' : ';');
    for (const std::string_view item : split(list, ";")) {
        const std::size_t dash = std::min(item.find('-', 1), item.size());
        const auto first = parse_number(item.substr(0, dash));
        const auto last = dash == item.size() ? first : parse_number(item.substr(dash + 1));
        if (first && last) {
            const double lowest = std::min(*first, *last);
            const double highest = std::max(*first, *last);
            check_count(highest - lowest + 1);
            add(level_name(*first));
            for (int step = 1; step < highest - lowest + 1; ++step) {
                add(level_name(std::min(std::floor(lowest) + step, highest)));
            }
            add(level_name(*last));
        } else {
            add(printable(item));
        }
        check_count(levels.size());
    }
    return levels;
}

double height_rank(const std::string& level) {
    return parse_number(level).value_or(0);
}

void AttributeReader::add(Entry entry, const Attributes& attributes, std::vector<Entry>& entries) {
    Feature& feature = entry.feature;
    const Kind kind = feature.kind;
    const std::string level = attributes("level");
    const std::string repeats = attributes("repeat_on");
    feature.levels = levels_in(level, m_where);
    for (const std::string& repeat : levels_in(is_link(kind) ? "" : repeats, m_where)) {
        if (std::ranges::count(feature.levels, repeat) == 0) {
            feature.levels.push_back(repeat);
        }
    }
    entry.is_indoors = is_floor(kind) && gis::is_among(attributes("indoor"), "area corridor room");
    entry.is_entrance = has_tag(attributes, "entrance") && feature.lines.size() == 1;
    if (is_link(kind) || kind == Kind::exit || kind == Kind::entrance_and_exit || kind == Kind::door ||
        kind == Kind::wall) {
        feature.width = metres(feature, attributes, {"width", "door:width", "est_width"});
    }
    const bool is_line = feature.areas.empty() && !feature.lines.empty() && feature.lines.front().size() > 1;
    const bool is_open_line = is_line && !is_closed(feature.lines.front());
    if (is_link(kind)) {
        feature.rise = metres(feature, attributes, {"rise"});
        feature.length = metres(feature, attributes, {"length"});
        if (is_open_line && !attributes("highway").empty()) {
            read_steps(entry, attributes);
        } else {
            read_direction(feature, attributes);
        }
    } else if (kind <= Kind::room && is_line) {
        const bool is_outline = gis::is_among(attributes("indoor"), "area corridor level room") ||
                                attributes("area") == "yes" || !is_footway(attributes);
        if (!is_outline || (is_open_line && is_platform(attributes))) {
            read_footway(entry, attributes);
        }
    }
    if (feature.levels.empty() && is_platform(attributes) && attributes("indoor").empty()) {
        feature.levels = {"0"};
        entry.is_guessed = true;
    }
    entries.push_back(entry);
    if (is_link(kind) && !feature.levels.empty()) {
        // Each level of `repeat_on` is where another such link starts.
        const double lowest = height_rank(std::ranges::min(feature.levels, {}, height_rank));
        for (const std::string& start : levels_in(repeats, m_where)) {
            if (const double shift = height_rank(start) - lowest; shift != 0) {
                for (std::string& own : entries.emplace_back(entry).feature.levels) {
                    own = level_name(height_rank(own) + shift);
                }
            }
        }
    }
}

void AttributeReader::report_assumptions() const {
    if (m_without_width > 0) {
        m_reporter.note(m_where, fmt::format("assumed a width of {:g} m for {} with no tag 'width'", footway_width,
                                             counted(m_without_width, "footway")));
    }
    if (m_without_riser > 0) {
        m_reporter.note(m_where, fmt::format("assumed steps {:g} m high for {} with no tag 'step:height'", riser,
                                             counted(m_without_riser, "flight")));
    }
}

std::optional<double> AttributeReader::metres(const Feature& feature, const Attributes& attributes,
                                              std::initializer_list<const char*> keys) const {
    constexpr double longest = 1000;
    for (const char* key : keys) {
        const std::string text = attributes(key);
        const auto value = gis::parse_metres(lower_case(text));
        if (value && *value > 0 && *value <= longest) {
            return value;
        }
        if (!text.empty()) {
            m_reporter.warn(m_where, fmt::format("ignored the {} {} of {}", key, in_quotes(text), feature.label),
                            "give it in metres, such as 1.2");
        }
    }
    return std::nullopt;
}

void AttributeReader::read_footway(Entry& entry, const Attributes& tags) {
    Feature& feature = entry.feature;
    const auto width = metres(feature, tags, {"width", "est_width"});
    feature.width = width.value_or(footway_width);
    m_without_width += static_cast<std::size_t>(!width);
    if (feature.levels.empty() && !is_platform(tags)) {
        feature.levels = {"0"};
    }
    if (is_closed(feature.lines.front())) {
        // In two halves, a loop is not taken for an outline.
        std::vector<Point> loop = std::move(feature.lines.front());
        const auto middle = loop.begin() + std::ssize(loop) / 2;
        feature.lines.front().assign(loop.begin(), middle + 1);
        feature.lines.emplace_back(middle, loop.end());
    } else if (tags("repeat_on").empty() && (has_tag(tags, "incline") || feature.levels.size() == 2)) {
        read_steps(entry, tags);
    }
}

void AttributeReader::read_steps(Entry& entry, const Attributes& tags) {
    Feature& feature = entry.feature;
    entry.is_way = true;
    const std::string conveying = tags("conveying");
    const std::string oneway = has_tag(tags, "conveying") ? tags("oneway") : tags("oneway:foot");
    feature.direction = conveying == "forward" || oneway == "yes"   ? Direction::up
                        : conveying == "backward" || oneway == "-1" ? Direction::down
                                                                    : Direction::both;
    const std::string incline = tags("incline");
    const double slope = parse_number(incline.substr(0, incline.find_first_not_of("+-.0123456789"))).value_or(0);
    entry.is_oriented = incline == "up" || incline == "down" || slope != 0;
    const bool is_listed_downwards =
        feature.levels.size() > 1 && height_rank(feature.levels.front()) > height_rank(feature.levels.back());
    if (entry.is_oriented ? incline == "down" || slope < 0 : is_listed_downwards) {
        turn_round(feature);
    }
    const auto steps = parse_integer(tags("step_count")).value_or(0);
    if (!feature.rise && steps > 0 && steps < 1000) {
        const auto height = metres(feature, tags, {"step:height"});
        feature.rise = steps * height.value_or(riser);
        m_without_riser += static_cast<std::size_t>(!height);
    }
}

void AttributeReader::read_direction(Feature& feature, const Attributes& attributes) const {
    const std::string direction = lower_case(attributes("direction"));
    if (direction == "up" || direction == "down") {
        feature.direction = direction == "up" ? Direction::up : Direction::down;
    } else if (!direction.empty() && direction != "both") {
        m_reporter.warn(m_where, fmt::format("ignored the direction {} of {}", in_quotes(direction), feature.label),
                        "give up or down");
    }
}

}  // namespace scenario::layout
