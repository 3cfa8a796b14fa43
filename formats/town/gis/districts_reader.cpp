// Reading the districts of a town.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/io/gdal/gdal.hpp"
#include "formats/io/text/encoding.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/town/gis/zone_layer.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

/// 0 for the field that is most likely to name a district. Absent for a measure, such as an area.
std::optional<int> unlikeness_of_name(const ZoneLayer& layer, std::size_t field) {
    constexpr std::array usual{"district ward", "name nimi nom nome nombre naam navn namn 名称 名前"};
    const std::vector<std::string> words = words_of_field(layer.fields[field]);
    for (int i = 0; i < std::ssize(usual); ++i) {
        if (words.size() == 1 && is_among(words.front(), usual.at(i))) {
            return i;
        }
    }
    if (std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, usual.back()); })) {
        return 2;
    }
    if (names_identifier(layer.fields[field])) {
        return 4;
    }
    const bool has_text = std::ranges::any_of(layer.features, [&](const ZoneLayer::Feature& feature) {
        return !feature.values[field].empty() && !parse_number(feature.values[field]);
    });
    return has_text ? std::optional{3} : std::nullopt;
}

std::size_t choose_name_field(const ZoneLayer& layer) {
    for (int unlikeness = 0; unlikeness <= 4; ++unlikeness) {
        std::vector<std::size_t> fields;
        for (std::size_t field = 0; field < layer.fields.size(); ++field) {
            if (unlikeness_of_name(layer, field) == unlikeness) {
                fields.push_back(field);
            }
        }
        if (fields.size() > 1) {
            throw Error{layer.where, "the districts' names could be in any of the fields " + layer.list(fields),
                        "name one with `district-field`"};
        }
        if (!fields.empty()) {
            return fields.front();
        }
    }
    throw Error{layer.where, "no field seems to name the districts", layer.all_fields() + "; see `district-field`"};
}

}  // namespace

void add_districts(const ZoneFile& file, Town& town, Reporter& reporter) {
    const GdalScope scope;
    ZoneLayer layer = read_zone_layer(file, "districts", town);
    if (file.field && !layer.named_field) {
        throw Error{layer.where, "this has no field " + in_quotes(*file.field), layer.all_fields()};
    }
    const std::size_t field = layer.named_field ? *layer.named_field : choose_name_field(layer);
    std::vector<conversion::District> districts;
    for (ZoneLayer::Feature& feature : layer.features) {
        Source name{layer.where.file, feature.values[field]};
        if (feature.zone.outlines.empty() || name.bytes.empty()) {
            throw Error{layer.where,
                        fmt::format("the feature {} {}", feature.name,
                                    name.bytes.empty() ? "has no " + layer.list({field}) : "is a point"),
                        "each district must be a polygon with a name"};
        }
        if (!is_utf8(name.bytes)) {
            name = decoded(name, file.tables->encoding, "name the file's `encoding`, such as CP932");
        }
        districts.push_back({std::string{trim(xml_characters(name.bytes))}, std::move(feature.zone)});
    }
    assign_districts(districts, town);
    const std::size_t found = town.details.districts().size();
    if (found == 0) {
        throw Error{layer.miss};
    }
    const auto outside = [](const auto& places) {
        return std::ranges::count_if(places, [](const auto& place) { return place.district.empty(); });
    };
    reporter.note(layer.where, fmt::format("the map has {}, named by the field {}; {} and {} lie in none",
                                           counted(found, "district"), layer.list({field}),
                                           counted(outside(town.details.buildings), "building"),
                                           counted(outside(town.details.roads), "road")));
}

}  // namespace scenario::gis
