// The XML of the API, of editors and of Overpass, and Overpass's JSON.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "formats/io/text/json.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/io/xml/xml.hpp"
#include "formats/town/gis/osm/objects.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis::osm {
namespace {

std::optional<Kind> kind_named(std::string_view name) {
    if (name == "node" || name == "way" || name == "relation") {
        return name == "node" ? Kind::node : (name == "way" ? Kind::way : Kind::relation);
    }
    return std::nullopt;
}

/// Overpass ends a download early with a remark, and with no other sign.
void check_remark(std::string_view remark, const Location& where) {
    if (remark.find("error") != std::string_view::npos) {
        throw Error{where, "this download is incomplete: " + printable(trim(remark).substr(0, 200)),
                    "run the query again, for a smaller area or with a longer timeout"};
    }
}

/// The ID by which a way refers to a node that it may describe itself, as with Overpass's `out geom`.
std::int64_t add_listed_node(Objects& objects, std::optional<std::int64_t> id, std::optional<Point> degrees) {
    if (!degrees) {
        return id.value_or(std::numeric_limits<std::int64_t>::max());
    }
    Node node = node_at(id.value_or(0), degrees->x, degrees->y);
    node.id = id.value_or(node.position_id());
    objects.nodes.push_back(node);
    return node.id;
}

class XmlReader {
public:
    explicit XmlReader(Objects& objects) : m_objects{objects} {}

    void open(const XmlTag& tag) {
        const std::string_view name = tag.name.local;
        m_depth = tag.depth + 1;
        if (tag.depth == 0 && name != "osm") {
            throw Error{tag.where, fmt::format("the root is {}, not 'osm'", in_quotes(name)),
                        "apply a file of changes to an extract first, with osmium apply-changes"};
        }
        if (tag.depth == 1 && name == "action") {
            throw Error{tag.where, "this file lists changes, and is no extract", "run the query without diff or adiff"};
        }
        if (tag.depth == 1) {
            open_object(tag);
        } else if (name == "tag") {
            m_object.tags.add(tag.require({{}, "k"}), tag.require({{}, "v"}));
        } else if (name == "nd") {
            const auto id = number(tag, "ref", parse_integer);
            const auto position = degrees(tag);
            (tag.depth == 2 ? m_object : m_member).parts.push_back(add_listed_node(m_objects, id, position));
        } else if (name == "member" && tag.find({{}, "type"}) == "way") {
            m_member = {required_id(tag, "ref")};
            m_object.add_member_way(m_member.id, tag.find({{}, "role"}).value_or(""));
        }
    }

    void close(std::string_view name, std::string_view text, const std::string& file) {
        if (--m_depth == 1 && m_kind) {
            m_objects.add(*m_kind, std::exchange(m_object, {}));
        } else if (name == "member" && !m_member.parts.empty()) {
            m_objects.add(Kind::way, std::exchange(m_member, {}));
        } else if (name == "remark") {
            check_remark(text, Location{file});
        }
    }

private:
    template <typename Number>
    static std::optional<Number> number(const XmlTag& tag, std::string_view name,
                                        std::optional<Number> (*parse)(std::string_view)) {
        const auto text = tag.find({{}, name});
        const auto value = text ? parse(*text) : std::nullopt;
        if (text && !value) {
            throw Error{tag.where, fmt::format("{} is {}, but must be a number", name, in_quotes(*text))};
        }
        return value;
    }

    static std::int64_t required_id(const XmlTag& tag, std::string_view name) {
        static_cast<void>(tag.require({{}, name}));
        return number(tag, name, parse_integer).value_or(0);
    }

    static std::optional<Point> degrees(const XmlTag& tag) {
        const auto lon = number(tag, "lon", parse_number);
        const auto lat = number(tag, "lat", parse_number);
        if (lon && lat && (std::abs(*lon) > 180 || std::abs(*lat) > 90)) {
            throw Error{tag.where, fmt::format("lon is {} and lat is {}, but they must be degrees", *lon, *lat)};
        }
        return lon && lat ? std::optional{Point{*lon, *lat}} : std::nullopt;
    }

    void open_object(const XmlTag& tag) {
        m_kind = kind_named(tag.name.local);
        if (!m_kind) {
            return;
        }
        m_object = {required_id(tag, "id"), number(tag, "version", parse_integer).value_or(0),
                    tag.find({{}, "action"}) == "delete" || tag.find({{}, "visible"}) == "false"};
        const auto position = degrees(tag);
        if (m_kind == Kind::node && (position || m_object.is_deleted)) {
            Node node = m_object.is_deleted ? Node{m_object.id} : node_at(m_object.id, position->x, position->y);
            node.version = m_object.version;
            m_objects.nodes.push_back(node);
        }
    }

    Objects& m_objects;
    std::size_t m_depth{};
    std::optional<Kind> m_kind;
    Object m_object;
    Object m_member;  ///< A way that a relation describes itself.
};

std::optional<Point> json_degrees(const Json& place) {
    if (!place.contains("lon")) {
        return std::nullopt;
    }
    return Point{place.at("lon").get<double>(), place.at("lat").get<double>()};
}

std::vector<std::int64_t> json_way_nodes(const Json& way, Objects& objects) {
    const Json& ids = member(way, "nodes");
    const Json& places = member(way, "geometry");
    std::vector<std::int64_t> nodes(std::max(ids.size(), places.size()));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        nodes[i] = add_listed_node(objects, ids.empty() ? std::nullopt : std::optional{whole_number(ids.at(i))},
                                   places.empty() ? std::nullopt : json_degrees(places.at(i)));
    }
    return nodes;
}

void read_json_element(const Json& element, Objects& objects) {
    const auto type = element.at("type").get<std::string>();
    const auto kind = kind_named(type);
    if (!kind && (element.contains("nodes") || element.contains("members") || element.contains("lon"))) {
        throw Error{fmt::format("its type is {}, not node, way or relation", in_quotes(type))};
    }
    if (!kind) {
        return;
    }
    Object object{whole_number(element.at("id")), whole_number(member(element, "version", 0)),
                  member(element, "visible", true) == Json(false)};
    for (const auto& [key, value] : member(element, "tags").items()) {
        object.tags.add(key, value.is_string() ? value.get<std::string>() : json_text(value));
    }
    if (const auto degrees = kind == Kind::node ? json_degrees(element) : std::nullopt) {
        add_listed_node(objects, object.id, degrees);
        objects.nodes.back().version = object.version;
    }
    object.parts = json_way_nodes(element, objects);
    for (const Json& part : member(element, "members")) {
        if (part.at("type") == Json("way")) {
            Object way{whole_number(part.at("ref"))};
            object.add_member_way(way.id, member(part, "role", "").get<std::string>());
            way.parts = json_way_nodes(part, objects);
            objects.add(Kind::way, std::move(way));
        }
    }
    objects.add(*kind, std::move(object));
}

}  // namespace

void read_xml_objects(const Source& source, Objects& objects) {
    XmlReader reader{objects};
    read_xml(source, {},
             {[&](const XmlTag& tag) { reader.open(tag); },
              [&](const XmlName& name, std::string_view text) { reader.close(name.local, text, source.name); }});
}

void read_json_objects(const Source& source, Objects& objects) {
    const Json document = parse_json(source);
    std::size_t count = 0;
    check_remark(json_text(member(document, "remark", "")), Location{source.name});
    const auto damaged = [&](std::string_view cause) {
        return Error{Location{source.name}, fmt::format("element {} is damaged: {}", count, cause),
                     "download the file again"};
    };
    try {
        for (const Json& element : document.at("elements")) {
            ++count;
            read_json_element(element, objects);
        }
    } catch (const Error& error) {
        throw damaged(error.diagnostics().front().message);
    } catch (const Json::exception& error) {
        throw damaged(mismatch_text(error));
    }
}

}  // namespace scenario::gis::osm
