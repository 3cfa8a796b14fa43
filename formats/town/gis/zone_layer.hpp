#pragma once

#include <scenario/town/places.hpp>

#include <optional>
#include <string>
#include <vector>

#include "formats/town/gis/crs.hpp"
#include "formats/town/gis/gis.hpp"
#include "libscenario/town/conversion/zones.hpp"

// The part of a GIS file that lies on a map. Callers must hold a GdalScope.

namespace scenario::gis {

/// Takes a file's coordinates to a map's metres. A file with no CRS is in degrees if its numbers suit them,
/// and otherwise shares the map's.
class MapFrame {
public:
    /// `extent` is the file's. Throws Error if the file has a CRS and the map has none.
    MapFrame(const Town& town, std::optional<Crs> crs, const Box& extent, Location where);

    /// A box round the map and its surroundings, in the file's coordinates.
    [[nodiscard]] const Box& surroundings() const { return m_surroundings; }
    [[nodiscard]] Polygon to_map(Polygon points) const;
    /// What to throw if nothing of the file lies on the map.
    [[nodiscard]] Error miss() const;

private:
    Location m_where;
    Box m_extent;
    Box m_map;  ///< In the file's coordinates.
    Box m_surroundings;
    bool m_has_crs{};
    Point m_origin;
    std::optional<Projection> m_projection;
};

/// The features of a vector file that lie on or near a map.
struct ZoneLayer {
    struct Feature {
        std::string name;  ///< For messages.
        conversion::Zone zone;
        std::vector<Point> points;
        std::vector<std::string> values;  ///< For each of `fields`; empty where it has none.
    };

    Location where;
    std::vector<std::string> fields;         ///< Those that hold text or numbers.
    std::optional<std::size_t> named_field;  ///< The one that the user names.
    std::vector<Feature> features;           ///< There is at least one.
    Error miss;                              ///< As MapFrame::miss().

    /// Such as "'a' and 'b'".
    [[nodiscard]] std::string list(const std::vector<std::size_t>& some_fields) const;
    /// Says which fields there are.
    [[nodiscard]] std::string all_fields() const;
};

/// Of several layers it takes the one called `layer`, or the only one with the user's field.
[[nodiscard]] ZoneLayer read_zone_layer(const ZoneFile& file, const std::string& layer, const Town& town);

/// The words of a field's name in lower case, without digits and marks: `TOT_P_2021` gives `tot` and `p`.
[[nodiscard]] std::vector<std::string> words_of_field(const std::string& name);

/// Whether a field's name says that it tells features apart, as `OBJECTID` and `grid_code` do.
[[nodiscard]] bool names_identifier(const std::string& name);

}  // namespace scenario::gis
