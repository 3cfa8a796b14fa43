#include "tools/quakesim/shaken_map.hpp"

#include "formats/io/text/input.hpp"

namespace scenario::cli {

ShakenMap read_shaken_map(const std::filesystem::path& folder, MapKind preferred) {
    const MapFolder content = read_map_folder(folder, preferred);
    ShakenMap map;
    map.folder = folder;
    map.town = in_file(folder, [&] { return make_town(content); });
    if (map.town.buildings.empty()) {
        throw Error{Location{folder}, "this map has no buildings to shake"};
    }
    const auto* legacy = std::get_if<LegacyMap>(&content.map);
    for (std::size_t i = 0; i < map.town.buildings.size(); ++i) {
        map.labels.push_back(legacy != nullptr ? legacy->buildings[i].position.metres()
                                               : map.town.buildings[i].position);
    }
    return map;
}

}  // namespace scenario::cli
