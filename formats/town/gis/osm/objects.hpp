#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "formats/town/gis/osm/osm.hpp"

// What a file lists, before any reference is followed.

namespace scenario::gis::osm {

struct Node {
    static constexpr double units_per_degree = 1e7;
    static constexpr std::int32_t nowhere = std::numeric_limits<std::int32_t>::max();

    std::int64_t id{};
    std::int32_t lon{nowhere};
    std::int32_t lat{nowhere};
    std::int64_t version{};

    [[nodiscard]] Point degrees() const { return {lon / units_per_degree, lat / units_per_degree}; }
    /// An ID that only this position has, below any real one. Overpass may list positions without IDs.
    [[nodiscard]] std::int64_t position_id() const {
        return std::numeric_limits<std::int64_t>::min() + (lat + 900'000'000LL) * 3'600'000'001 + lon + 1'800'000'000;
    }
};

/// Throws Error, with no location, for a place that is not on the earth.
[[nodiscard]] Node node_at(std::int64_t id, double lon, double lat);

/// A tagged node, a way or a relation.
struct Object {
    std::int64_t id{};
    std::int64_t version{};
    bool is_deleted{};
    Tags tags;
    std::vector<std::int64_t> parts;  ///< A way's nodes, or a relation's outer ways.
    std::vector<std::int64_t> inner_ways;

    void add_member_way(std::int64_t way, std::string_view role);
};

enum class Kind { node, way, relation };

struct Objects {
    /// Leaves out what the filter does not want, but for ways, which a relation may need.
    void add(Kind kind, Object object);

    const Filter& filter;
    std::vector<Node> nodes;
    std::vector<Object> tagged_nodes;
    std::vector<Object> ways;
    std::vector<Object> relations;
};

void read_xml_objects(const Source& source, Objects& objects);
void read_json_objects(const Source& source, Objects& objects);
void read_pbf_objects(const Source& source, Objects& objects);

}  // namespace scenario::gis::osm
