#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/town/gis/osm/osm.hpp"
#include "formats/town/gis/source.hpp"

// Finding the buildings and the roads among the layers of a GIS file.

namespace scenario::gis {

enum class Theme { buildings, roads };

/// Such as "'a' and 'b'", for a message.
[[nodiscard]] std::string layer_names(const std::vector<OGRLayer*>& layers);

/// The layer of that name, or else the one that fits by its geometry and its name. Null if none does.
[[nodiscard]] OGRLayer* find_layer(const VectorSource& source, Theme theme, const std::optional<std::string>& name);

[[nodiscard]] bool has_field(OGRLayer& layer, const char* name);

/// Throws Error if the user names a field that the layer lacks.
void require_field(const VectorSource& source, OGRLayer* layer, const std::optional<std::string>& name);

/// In the form that OpenStreetMap's features have, with its fields as tags, and in the layer's own coordinates.
/// A solid becomes its footprint.
[[nodiscard]] osm::Feature feature_of(OGRLayer& layer, const OGRFeature& feature);

/// Visits the features of a layer in that form, with Overture's fields turned into OpenStreetMap's tags.
void read_features(const VectorSource& source, OGRLayer& layer, const std::function<void(osm::Feature)>& visit);

}  // namespace scenario::gis
