#include "formats/town/evacuation/shelters_table.hpp"

#include <fmt/core.h>
#include <proj.h>

#include <cmath>
#include <map>
#include <memory>
#include <tuple>

#include "formats/io/table/table.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::evacuation {
namespace {

constexpr int most_places = 1'000'000'000;
/// An `id` beside coordinates names a building only if that lies within so many metres. Else it is a label.
constexpr double same_place = 25;

/// From WGS 84 to map metres. It calls PROJ itself, because loading GDAL takes longer than evacuating a district.
class FromDegrees {
public:
    FromDegrees(const Georeference& georeference, const Location& where) : m_origin{georeference.origin} {
        if (georeference.crs.empty()) {
            throw Error{where, "the shelters have longitudes and latitudes, but the map has no crs.json",
                        "give id, or x and y in map metres, or put a crs.json beside the map"};
        }
        proj_log_level(m_context.get(), PJ_LOG_NONE);
        proj_context_set_enable_network(m_context.get(), 0);
        const Handle found{proj_create_crs_to_crs(m_context.get(), "EPSG:4326", georeference.crs.c_str(), nullptr),
                           proj_destroy};
        m_transformation.reset(found ? proj_normalize_for_visualization(m_context.get(), found.get()) : nullptr);
        if (!m_transformation) {
            throw Error{where, "PROJ does not know the CRS in the map's crs.json", "give it there as EPSG:CODE or WKT"};
        }
    }

    [[nodiscard]] Point operator()(double lon, double lat) const {
        const PJ_XY point = proj_trans(m_transformation.get(), PJ_FWD, proj_coord(lon, lat, 0, 0)).xy;
        return Point{point.x, point.y} - m_origin;
    }

private:
    using Handle = std::unique_ptr<PJ, decltype(&proj_destroy)>;

    Point m_origin;
    std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> m_context{proj_context_create(), proj_context_destroy};
    Handle m_transformation{nullptr, proj_destroy};
};

class SheltersReader {
public:
    SheltersReader(const Source& source, const Town& town)
        : m_table{source, all_headings({m_ids, m_xs, m_ys, m_lons, m_lats, m_names, m_capacities})},
          m_town{town},
          m_index{town} {
        if (!m_id && !(m_x && m_y) && !(m_lon && m_lat)) {
            throw Error{m_table.header_location(), "the table does not say where the shelters are",
                        "give it a column id, or x and y, or lon and lat"};
        }
        if (m_table.rows() == 0) {
            throw Error{m_table.header_location(), "the table has no shelters", "add a row for each"};
        }
    }

    std::vector<Shelter> read(const PlaceDetails& details, Reporter& reporter) {
        std::vector<std::optional<Point>> points;
        std::vector<Point> given;
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (const auto& point = points.emplace_back(point_of(row))) {
                given.push_back(*point);
            }
        }
        const auto located = shelters_at(given, m_town, details);
        auto next = located.begin();
        std::vector<Shelter> shelters;
        std::map<std::tuple<Shelter::Kind, std::uint32_t, double, double>, std::size_t> lines;
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            Shelter shelter = points[row] ? by_point(row, *points[row], *next++) : by_id(row);
            if (const auto name = m_table.text(row, m_name); !name.empty()) {
                shelter.name = name;
            }
            shelter.capacity = m_table.whole_number(row, m_capacity, 0, most_places);
            const auto [first, is_new] = lines.try_emplace(
                {shelter.kind, shelter.place, shelter.position.x, shelter.position.y}, m_table.location(row).line);
            if (!is_new) {
                throw Error{m_table.location(row), fmt::format("this is the same place as line {}", first->second),
                            "list it once, with its whole capacity"};
            }
            shelters.push_back(std::move(shelter));
        }
        m_table.report(reporter);
        for (const std::size_t column : m_table.unread_columns()) {
            if (!m_capacity && heading_key(m_table.heading(column)).find("capaci") != std::string::npos) {
                reporter.warn(
                    m_table.header_location(),
                    fmt::format("{} is not read, so each shelter holds any number", in_quotes(m_table.heading(column))),
                    "name the column capacity");
            }
        }
        return shelters;
    }

private:
    [[nodiscard]] std::optional<Point> pair_of(std::size_t row, TableColumn across, TableColumn up, Point most) const {
        const auto x = m_table.number(row, across, -most.x, most.x);
        const auto y = m_table.number(row, up, -most.y, most.y);
        if (x.has_value() != y.has_value()) {
            throw m_table.error(row, x ? *across : *up, "has no second coordinate", "give both, or neither");
        }
        return x ? std::optional{Point{*x, *y}} : std::nullopt;
    }

    [[nodiscard]] std::optional<Point> point_of(std::size_t row) {
        // A table with both often has x and y in a national grid, so degrees come first where the map allows them.
        const auto metres = pair_of(row, m_x, m_y, {1e9, 1e9});
        const auto degrees = pair_of(row, m_lon, m_lat, {180, 90});
        if (!degrees || (m_town.georeference.crs.empty() && (metres || named_place(row)))) {
            if (metres && (is_on_map_as_degrees(row, *metres) || is_on_map_as_degrees(row, {metres->y, metres->x}))) {
                throw Error{m_table.location(row),
                            "x and y are map metres, but these are the degrees of a place on the map",
                            "name the columns lon and lat"};
            }
            return metres;
        }
        return from_degrees(row, *degrees);
    }

    [[nodiscard]] Point from_degrees(std::size_t row, Point degrees) {
        if (!m_from_degrees) {
            m_from_degrees.emplace(m_town.georeference, m_table.location(row));
        }
        const Point point = (*m_from_degrees)(degrees.x, degrees.y);
        return std::isfinite(point.x + point.y) ? point : Point{1e9, 1e9};
    }

    /// A GIS calls longitude and latitude X and Y. Taken as metres, they would all lie in the map's corner.
    [[nodiscard]] bool is_on_map_as_degrees(std::size_t row, Point given) {
        if (m_town.georeference.crs.empty() || std::abs(given.x) > 180 || std::abs(given.y) > 90) {
            return false;
        }
        const Point point = from_degrees(row, given);
        const Box box = bounding_box(m_town);
        return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y;
    }

    [[nodiscard]] std::optional<Shelter> place(std::int64_t id) const {
        if (!std::in_range<PlaceId>(id)) {
            return std::nullopt;
        }
        if (const auto building = m_index.building(static_cast<PlaceId>(id))) {
            return building_shelter(m_town, *building);
        }
        const auto road = m_index.road(static_cast<PlaceId>(id));
        return road ? std::optional{road_shelter(m_town, *road)} : std::nullopt;
    }

    [[nodiscard]] std::optional<Shelter> named_place(std::size_t row) const {
        const auto id = parse_integer(m_table.value(row, m_id));
        return id ? place(*id) : std::nullopt;
    }

    [[nodiscard]] Shelter by_id(std::size_t row) const {
        const auto id =
            m_table.whole_number(row, m_id, std::numeric_limits<PlaceId>::min(), std::numeric_limits<PlaceId>::max());
        if (!id) {
            throw Error{m_table.location(row), "this shelter has no place", "give its id, or x and y, or lon and lat"};
        }
        if (const auto shelter = place(*id)) {
            return *shelter;
        }
        throw m_table.error(row, *m_id, fmt::format("is {}", m_index.describe(*id)),
                            "give the ID of a building or a road of this map");
    }

    [[nodiscard]] Shelter by_point(std::size_t row, Point point, const std::optional<Shelter>& located) const {
        const auto named = named_place(row);
        if (named && distance(named->position, point) <= (named->kind == Shelter::Kind::road ? 0.1 : same_place)) {
            return *named;
        }
        if (!located) {
            const Box box = bounding_box(m_town);
            throw Error{m_table.location(row),
                        fmt::format("this shelter is off the map, over {} m from any road", farthest_from_road),
                        fmt::format("the map has x from {:.0f} to {:.0f} and y from {:.0f} to {:.0f}, in metres; for "
                                    "degrees use the columns lon and lat",
                                    box.min.x, box.max.x, box.min.y, box.max.y)};
        }
        Shelter shelter = *located;
        shelter.name = named && named->id == shelter.id ? "" : m_table.value(row, m_id);
        return shelter;
    }

    const Headings m_ids{"id", "place_id", "building", "refuge"};
    const Headings m_xs{"x"};
    const Headings m_ys{"y"};
    const Headings m_lons{"lon", "longitude", "lng", "long"};
    const Headings m_lats{"lat", "latitude"};
    const Headings m_names{"name", "shelter"};
    const Headings m_capacities{"capacity", "places"};
    const Table m_table;
    const TableColumn m_id{m_table.find(m_ids)};
    const TableColumn m_x{m_table.find(m_xs)};
    const TableColumn m_y{m_table.find(m_ys)};
    const TableColumn m_lon{m_table.find(m_lons)};
    const TableColumn m_lat{m_table.find(m_lats)};
    const TableColumn m_name{m_table.find(m_names)};
    const TableColumn m_capacity{m_table.find(m_capacities)};
    const Town& m_town;
    TownIndex m_index;
    std::optional<FromDegrees> m_from_degrees;
};

}  // namespace

std::vector<Shelter> read_shelters(const Source& source, const Town& town, const PlaceDetails& details,
                                   Reporter& reporter) {
    std::vector<Shelter> shelters = SheltersReader{source, town}.read(details, reporter);
    name_shelters(shelters, details);
    return shelters;
}

void name_shelters(std::vector<Shelter>& shelters, const PlaceDetails& details) {
    for (Shelter& shelter : shelters) {
        if (shelter.name.empty() && shelter.kind == Shelter::Kind::building && !details.buildings.empty()) {
            shelter.name = details.buildings[shelter.place].name;
        } else if (shelter.name.empty() && shelter.kind == Shelter::Kind::road && !details.roads.empty()) {
            shelter.name = details.roads[shelter.place].name;
        }
    }
}

}  // namespace scenario::evacuation
