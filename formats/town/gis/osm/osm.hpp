#pragma once

#include <scenario/formats/source.hpp>
#include <scenario/geometry.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// OpenStreetMap data as XML, PBF or Overpass's JSON. GDAL's driver is not used, since it hides deleted objects, missing
// nodes and broken relations. libosmium is not in conda-forge.

namespace scenario::gis::osm {

class Tags {
public:
    void add(std::string_view key, std::string_view value);
    /// Where both have a key, the value that was here first counts.
    void append(const Tags& other) { m_packed += other.m_packed; }
    /// Empty if there is no such key, in any letter case.
    [[nodiscard]] std::string_view operator[](std::string_view key) const;
    [[nodiscard]] bool empty() const { return m_packed.empty(); }

private:
    std::string m_packed;  ///< Keys and values in turn, each ended by a zero byte.
};

struct Line {
    std::vector<Point> points;
    std::vector<std::int64_t> nodes;  ///< The ID of each point, or 0 where it is unknown. It may be empty.
};

/// Each ring ends with its first point again.
struct Area {
    Polygon outline;
    std::vector<Polygon> holes;
};

/// A node, a way or a relation, in longitude and latitude. Only a multipolygon relation has a shape.
/// A closed way has both a line and an area, and its tags
/// tell which is meant.
struct Feature {
    std::string name;  ///< Such as `way/123`.
    Tags tags;
    std::vector<Point> points;
    std::vector<Line> lines;  ///< A way is cut where the file lacks its nodes.
    std::vector<Area> areas;  ///< A ring is closed straight across such nodes.
    bool is_clipped{};        ///< The file lacks some of its nodes or members.
    bool is_deleted{};
};

struct Filter {
    std::function<bool(const Tags&)> wants;  ///< Other objects serve only as parts.
    /// Lets the reader of a large file skip what lies far from here. Features outside may still be visited.
    std::optional<Box> near;
};

/// The last three are known only so that they can be refused by name.
enum class Encoding { xml, pbf, json, o5m, opl, debug };

/// Judges by the first few kilobytes of a file. Absent if it is not OpenStreetMap data.
[[nodiscard]] std::optional<Encoding> encoding_of(std::string_view head);

/// Visits nodes, ways and then relations, each once and in the order of IDs, whatever the order of the file.
/// Throws Error if the file is damaged or incomplete.
void read_features(const Source& source, const Filter& filter, const std::function<void(Feature)>& visit);

}  // namespace scenario::gis::osm
