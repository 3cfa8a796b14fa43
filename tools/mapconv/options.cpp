#include "tools/mapconv/options.hpp"

#include <fmt/core.h>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::mapconv {
namespace {

Box parse_bbox(std::string_view text) {
    std::vector<double> numbers;
    const auto words = split(text, ",");
    for (const std::string_view word : words) {
        if (const auto number = parse_number(word)) {
            numbers.push_back(*number);
        }
    }
    if (words.size() != 4 || numbers.size() != 4 || numbers[0] >= numbers[2] || numbers[1] >= numbers[3]) {
        throw Error{fmt::format("{} is not a box", in_quotes(text)),
                    "write WEST,SOUTH,EAST,NORTH, as in 24.93,60.16,24.96,60.18"};
    }
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

cli::Parser<Material> material() {
    return cli::one_of<Material>(
        {{"WOOD", Material::wood}, {"STEEL", Material::steel}, {"RC", Material::reinforced_concrete}});
}

}  // namespace

cli::Parser<Target> target() {
    cli::Choices<Target> choices{{"legacy", MapKind::legacy}, {"rcr-gml", MapKind::modern}};
    for (const gis::Format& format : gis::formats()) {
        choices.emplace_back(format.driver, &format);
    }
    return [parse = cli::one_of(choices)](std::string_view typed) {
        const std::string word = lower_case(typed);
        return parse(word == "geopackage" ? "GPKG" : (word == "shapefile" || word == "shp" ? "ESRI Shapefile" : typed));
    };
}

SourceOptions::SourceOptions(cli::Tool& tool)
    : m_tool{tool},
      m_bbox{tool.optional<Box>({"bbox", "W,S,E,N", "take only this part, in the source's coordinates"}, parse_bbox)},
      m_roads_file{tool.optional({"roads", "FILE", "take the roads from this file"}, cli::text())},
      m_buildings_layer{tool.optional({"buildings-layer", "NAME", "the layer of building polygons"}, cli::text())},
      m_roads_layer{tool.optional({"roads-layer", "NAME", "the layer of road lines"}, cli::text())},
      m_floors_field{tool.optional({"floors-field", "NAME", "the field with a building's floors"}, cli::text())},
      m_material_field{tool.optional({"material-field", "NAME", "the field with a building's material"}, cli::text())},
      m_width_field{tool.optional({"width-field", "NAME", "the field with a road's width in metres"}, cli::text())},
      m_use_field{
          tool.optional({"use-field", "NAME", "the field with a building's use, such as home or school"}, cli::text())},
      m_default_floors{tool.optional({"default-floors", "N", "the floors where none are given (default by neighbours)"},
                                     cli::integer(1, 200))},
      m_default_material{tool.optional(
          {"default-material", "WOOD|STEEL|RC", "the material where none is given (default by type and size)"},
          material())},
      m_default_width{tool.optional({"default-width", "M", "the width where none is given (default by class)"},
                                    cli::number(1, 100))},
      m_skipped_classes{tool.optional(
          {"skip-roads", "CLASSES", "leave out roads of these classes, such as footway,steps"}, cli::text())} {}

gis::ReadOptions SourceOptions::values(const std::optional<std::string>& crs) const {
    gis::TagRules rules{m_floors_field,   m_material_field,   m_width_field,  m_use_field,
                        m_default_floors, m_default_material, m_default_width};
    const std::string classes = lower_case(m_skipped_classes.value_or(""));
    for (const std::string_view name : split(classes, ",")) {
        if (!name.empty()) {
            rules.skipped_classes.emplace_back(name);
        }
    }
    return {crs, m_bbox, m_roads_file, m_buildings_layer, m_roads_layer, rules, !m_tool.given("population")};
}

void SourceOptions::refuse_for_map() const {
    m_tool.refuse({"bbox", "roads", "buildings-layer", "roads-layer", "floors-field", "material-field", "width-field",
                   "use-field", "default-floors", "default-material", "default-width", "skip-roads"},
                  "is for a GIS file, and INPUT is a map");
}

CensusOptions::CensusOptions(cli::Tool& tool)
    : m_tool{tool},
      m_population{tool.optional({"population", "FILE", "residents, as polygons, points or a raster"}, cli::text())},
      m_population_field{
          tool.optional({"population-field", "NAME", "the field or band with the number of people"}, cli::text())},
      m_districts{tool.optional({"districts", "FILE", "districts, as polygons"}, cli::text())},
      m_district_field{tool.optional({"district-field", "NAME", "the field with a district's name"}, cli::text())} {}

void CensusOptions::check() const {
    if (!m_population) {
        m_tool.refuse({"population-field"}, "needs --population");
    }
    if (!m_districts) {
        m_tool.refuse({"district-field"}, "needs --districts");
    }
}

void CensusOptions::add_to(Town& town, const std::shared_ptr<TableSettings>& tables) const {
    if (m_population) {
        gis::add_residents({*m_population, m_population_field, tables}, town, m_tool.terminal());
    }
    if (m_districts) {
        gis::add_districts({*m_districts, m_district_field, tables}, town, m_tool.terminal());
    }
}

}  // namespace scenario::mapconv
