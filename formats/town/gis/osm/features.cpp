// From the objects of a file to points, lines and areas.

#include <scenario/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <tuple>

#include "formats/town/gis/osm/objects.hpp"

namespace scenario::gis::osm {
namespace {

/// Sorts by ID, and keeps of each the copy that `rank` puts first.
template <typename Item, typename Rank>
void keep_one_copy(std::vector<Item>& items, const Rank& rank) {
    const auto before = [&](const Item& a, const Item& b) { return a.id != b.id ? a.id < b.id : rank(a) > rank(b); };
    if (!std::is_sorted(items.begin(), items.end(), before)) {
        std::stable_sort(items.begin(), items.end(), before);
    }
    items.erase(std::ranges::unique(items, {}, &Item::id).begin(), items.end());
}

template <typename Item>
const Item* find_by_id(const std::vector<Item>& items, std::int64_t id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

class Assembler {
public:
    explicit Assembler(const Objects& objects) : m_objects{objects} {}

    void add_point(const Object& object, Feature& feature) const {
        if (const Node* node = placed(object.id)) {
            feature.points.push_back(node->degrees());
        }
    }

    void add_way(const Object& way, Feature& feature) const {
        bool continues = false;
        for (const std::int64_t id : way.parts) {
            const Node* node = placed(id);
            if (node != nullptr) {
                Line& line = continues ? feature.lines.back() : feature.lines.emplace_back();
                line.points.push_back(node->degrees());
                line.nodes.push_back(id == node->position_id() ? 0 : id);
            }
            continues = node != nullptr;
            feature.is_clipped = feature.is_clipped || node == nullptr;
        }
        std::erase_if(feature.lines, [](const Line& line) { return line.points.size() < 2; });
        if (!way.parts.empty() && joint(way.parts.front()) == joint(way.parts.back())) {
            if (Polygon ring = ring_of(way.parts, feature); !ring.empty()) {
                feature.areas.push_back({std::move(ring)});
            }
        }
    }

    void add_multipolygon(const Object& relation, Feature& feature) const {
        if (const auto type = relation.tags["type"]; !type.empty() && type != "multipolygon" && type != "building") {
            return;
        }
        std::vector<Polygon> outer = rings_of(relation.parts, feature);
        std::vector<Polygon> inner = rings_of(relation.inner_ways, feature);
        // Roles may be missing. With no inner way, a ring within a larger one is its hole.
        std::ranges::stable_sort(outer, {}, [](const Polygon& ring) { return -std::abs(signed_area(ring)); });
        const bool may_lack_roles = relation.inner_ways.empty() && outer.size() <= 100;
        for (Polygon& ring : outer) {
            if (!may_lack_roles || !add_hole(feature.areas, ring)) {
                feature.areas.push_back({std::move(ring)});
            }
        }
        for (const Polygon& ring : inner) {
            add_hole(feature.areas, ring);
        }
    }

private:
    [[nodiscard]] const Node* placed(std::int64_t id) const {
        const Node* node = find_by_id(m_objects.nodes, id);
        return node != nullptr && node->lat != Node::nowhere ? node : nullptr;
    }

    /// Equal for two nodes at which ways can be joined.
    [[nodiscard]] std::int64_t joint(std::int64_t id) const {
        const Node* node = placed(id);
        return node != nullptr ? node->position_id() : id;
    }

    /// Empty if fewer than three corners are known.
    Polygon ring_of(const std::vector<std::int64_t>& ids, Feature& feature) const {
        Polygon ring;
        for (const std::int64_t id : ids) {
            if (const Node* node = placed(id)) {
                ring.push_back(node->degrees());
            } else {
                feature.is_clipped = true;
            }
        }
        if (!ring.empty() && ring.front() != ring.back()) {
            ring.push_back(ring.front());
        }
        return ring.size() > 3 ? ring : Polygon{};
    }

    /// Joins ways end to end. A chain that does not close is left out.
    std::vector<Polygon> rings_of(std::vector<std::int64_t> ids, Feature& feature) const {
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        std::multimap<std::int64_t, const Object*> by_end;
        for (const std::int64_t id : ids) {
            const Object* way = find_by_id(m_objects.ways, id);
            if (way == nullptr || way->is_deleted || way->parts.size() < 2) {
                feature.is_clipped = true;
            } else {
                by_end.emplace(joint(way->parts.front()), way);
                by_end.emplace(joint(way->parts.back()), way);
            }
        }
        std::vector<Polygon> rings;
        while (!by_end.empty()) {
            const std::int64_t start = by_end.begin()->first;
            std::vector<std::int64_t> chain;
            bool is_closed = false;
            for (auto next = by_end.begin(); next != by_end.end() && !is_closed;) {
                const auto [from, way] = *next;
                by_end.erase(next);
                const auto added = chain.insert(chain.end(), way->parts.begin(), way->parts.end());
                if (joint(*added) != from) {
                    std::reverse(added, chain.end());
                }
                const std::int64_t to = joint(chain.back());
                by_end.erase(std::find_if(by_end.lower_bound(to), by_end.end(),
                                          [way = way](const auto& end) { return end.second == way; }));
                is_closed = to == start;
                next = by_end.find(to);
            }
            chain.erase(std::ranges::unique(chain).begin(), chain.end());
            if (Polygon ring = is_closed ? ring_of(chain, feature) : Polygon{}; !ring.empty()) {
                rings.push_back(std::move(ring));
            }
        }
        return rings;
    }

    /// Adds the ring to the last of the areas that holds it, which is the smallest.
    static bool add_hole(std::vector<Area>& areas, const Polygon& ring) {
        for (auto area = areas.rbegin(); area != areas.rend(); ++area) {
            // A hole may touch the outline at one corner.
            const auto holds = [&](std::size_t corner) { return contains(area->outline, ring[corner]) ? 1 : 0; };
            if (holds(0) + holds(ring.size() / 3) + holds(2 * ring.size() / 3) >= 2) {
                area->holes.push_back(ring);
                return true;
            }
        }
        return false;
    }

    const Objects& m_objects;
};

}  // namespace

void Tags::add(std::string_view key, std::string_view value) {
    for (const std::string_view text : {key, value}) {
        m_packed.append(text.substr(0, text.find('\0'))).push_back('\0');
    }
}

std::string_view Tags::operator[](std::string_view key) const {
    const auto folded = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    for (std::size_t at = 0; at < m_packed.size();) {
        const std::string_view own{&m_packed[at]};
        const std::string_view value{&m_packed[at + own.size() + 1]};
        if (std::ranges::equal(own, key, {}, folded, folded)) {
            return value;
        }
        at += own.size() + value.size() + 2;
    }
    return {};
}

Node node_at(std::int64_t id, double lon, double lat) {
    if (!(std::abs(lon) <= 180 && std::abs(lat) <= 90)) {
        throw Error{fmt::format("node {} has longitude {} and latitude {}, which are not degrees", id, lon, lat)};
    }
    return {id, static_cast<std::int32_t>(std::lround(lon * Node::units_per_degree)),
            static_cast<std::int32_t>(std::lround(lat * Node::units_per_degree))};
}

void Object::add_member_way(std::int64_t way, std::string_view role) {
    if (role == "inner") {
        inner_ways.push_back(way);
    } else if (role.empty() || role == "outer" || role == "outline") {
        parts.push_back(way);
    }
}

void Objects::add(Kind kind, Object object) {
    if (!object.tags.empty() && !filter.wants(object.tags)) {
        object.tags = {};
    }
    if (kind == Kind::way) {
        ways.push_back(std::move(object));
    } else if (!object.tags.empty() || object.is_deleted) {
        (kind == Kind::node ? tagged_nodes : relations).push_back(std::move(object));
    } else if (kind == Kind::relation) {
        relations.push_back({object.id, object.version});  // It may replace an older version.
    }
}

std::optional<Encoding> encoding_of(std::string_view head) {
    head = head.substr(0, 4096);
    const auto has = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
    if (head.starts_with('\0') && head.find("OSMHeader") < 16) {
        return Encoding::pbf;
    }
    if (head.starts_with("\xFF\xE0\x04o5")) {
        return Encoding::o5m;
    }
    static const std::regex opl{R"(^[nwr]-?\d{1,19} (v\d{1,10} )?(d[VD] |c\d|t\d{4}-|T))"};
    static const std::regex debug{R"(^(\x1B\[1m)?(header\n|node -?\d{1,19} (visible|deleted)))"};
    for (const auto& [form, encoding] : {std::pair{&opl, Encoding::opl}, {&debug, Encoding::debug}}) {
        if (std::regex_search(std::string{head.substr(0, 64)}, *form)) {
            return encoding;
        }
    }
    head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), head.size()));
    if (head.starts_with('<') && std::ranges::any_of(std::string_view{" \t\r\n>/C"},
                                                     [&](char next) { return has(std::string{"<osm"} + next); })) {
        return Encoding::xml;
    }
    const bool is_overpass = head.starts_with('{') && has("\"elements\"") && !has("\"features\"");
    return is_overpass ? std::optional{Encoding::json} : std::nullopt;
}

void read_features(const Source& source, const Filter& filter, const std::function<void(Feature)>& visit) {
    Objects objects{filter};
    const Encoding encoding = encoding_of(source.bytes).value_or(Encoding::xml);
    if (encoding >= Encoding::o5m) {
        const char* name = encoding == Encoding::o5m ? "o5m" : (encoding == Encoding::opl ? "OPL" : "debug");
        throw Error{Location{source.name},
                    fmt::format("this is OpenStreetMap in the {} format, which is not read", name),
                    encoding == Encoding::debug ? "give the file that osmium made it from"
                                                : "convert it with: osmium cat FILE -o town.osm.pbf"};
    }
    (encoding == Encoding::pbf    ? read_pbf_objects
     : encoding == Encoding::json ? read_json_objects
                                  : read_xml_objects)(source, objects);
    // Overpass lists an object again without its tags, and merged extracts may hold two versions of it.
    keep_one_copy(objects.nodes, [](const Node& node) { return node.version; });
    std::erase_if(objects.tagged_nodes, [&](const Object& tagged) {
        const Node* newest = find_by_id(objects.nodes, tagged.id);
        return newest != nullptr && newest->version > tagged.version;
    });
    const Assembler assembler{objects};
    for (const auto& [kind, list, add_shape] :
         {std::tuple{"node", &objects.tagged_nodes, &Assembler::add_point},
          std::tuple{"way", &objects.ways, &Assembler::add_way},
          std::tuple{"relation", &objects.relations, &Assembler::add_multipolygon}}) {
        keep_one_copy(*list, [](const Object& object) {
            return std::tuple{object.version, object.is_deleted, !object.tags.empty(), !object.parts.empty()};
        });
        for (Object& object : *list) {
            if (!object.tags.empty()) {
                Feature feature{.name = fmt::format("{}/{}", kind, object.id), .is_deleted = object.is_deleted};
                (assembler.*add_shape)(object, feature);
                feature.tags = std::move(object.tags);
                visit(std::move(feature));
            }
        }
    }
}

}  // namespace scenario::gis::osm
