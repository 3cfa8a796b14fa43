#include "formats/town/gis/layer_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "formats/io/text/escape.hpp"

namespace scenario::gis {

LayerWriter::LayerWriter(const std::filesystem::path& path, const Format& format, const Export& map)
    : m_format{format}, m_where{path.string()}, m_memory{format.one_file ? path.filename().string() : "layers"} {
    const auto& [crs, origin] = map.content.georeference;
    if (!crs.empty()) {
        m_origin = origin;
        m_crs = map.crs ? parse_crs(*map.crs) : (format.in_degrees ? degrees_crs() : parse_crs(crs));
        m_projection.emplace(parse_crs(crs), *m_crs, m_where);
    } else if (format.driver == "GPKG") {
        // Without this, GDAL would record an undefined CRS in degrees.
        m_crs = parse_crs(R"(LOCAL_CS["Undefined Cartesian SRS",UNIT["metre",1]])");
    }
}

void LayerWriter::begin(const char* name, OGRwkbGeometryType type) {
    if (!m_dataset || !m_format.one_file) {
        close();
        const std::string path =
            m_format.one_file ? m_memory.path() : fmt::format("{}/{}{}", m_memory.folder(), name, m_format.extension);
        m_dataset.reset(gdal_driver(m_format.driver)
                            .Create(path.c_str(), 0, 0, 0, GDT_Unknown, options(m_format.dataset_options).List()));
        require(m_dataset != nullptr);
        m_in_transaction =
            m_dataset->TestCapability(ODsCTransactions) != 0 && m_dataset->StartTransaction() == OGRERR_NONE;
    }
    m_layer = m_dataset->CreateLayer(name, m_crs ? &*m_crs : nullptr, type, options(m_format.layer_options).List());
    require(m_layer != nullptr);
    m_type = type;
    m_has_fields = false;
}

void LayerWriter::add(const Cells& cells, std::vector<Point> points) {
    if (!std::exchange(m_has_fields, true)) {
        for (const Cell& cell : cells) {
            OGRFieldDefn field{cell.name.c_str(), std::array{OFTInteger, OFTString, OFTReal}.at(cell.value.index())};
            require(m_layer->CreateField(&field) == OGRERR_NONE);
        }
    }
    OGRFeature feature{m_layer->GetLayerDefn()};
    // KML has fields of its own before ours.
    int index = feature.GetFieldCount() - static_cast<int>(cells.size());
    for (const Cell& cell : cells) {
        if (const auto* text = std::get_if<std::string>(&cell.value)) {
            feature.SetField(index, (m_format.driver == "CSV" ? with_formula_guard(*text) : *text).c_str());
        } else if (const auto* real = std::get_if<Real>(&cell.value)) {
            real->value ? feature.SetField(index, *real->value) : feature.SetFieldNull(index);
        } else if (const auto number = std::get<0>(cell.value)) {
            feature.SetField(index, *number);
        }
        ++index;
    }
    feature.SetGeometryDirectly(geometry_of(std::move(points)).release());
    require(m_layer->CreateFeature(&feature) == OGRERR_NONE);
}

std::set<std::string> LayerWriter::finish(Outputs& outputs, const std::filesystem::path& folder, const Json& notes) {
    if (m_format.driver == "GPKG") {
        m_dataset->SetMetadataItem(notes_item, json_text(notes).c_str());
    }
    close();
    const CPLStringList listing{VSIReadDir(m_memory.folder().c_str())};
    std::set<std::string> names{listing.List(), listing.List() + listing.size()};
    for (const std::string& name : names) {
        vsi_l_offset size{};
        const GByte* bytes = VSIGetMemFileBuffer((m_memory.folder() + "/" + name).c_str(), &size, FALSE);
        outputs.open(folder / name, m_format.driver == "GPKG" ? Content::binary : Content::text)
            .write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
    }
    return names;
}

CPLStringList LayerWriter::options(const std::vector<std::string>& words) {
    CPLStringList list;
    for (const auto& word : words) {
        list.AddString(word.c_str());
    }
    return list;
}

void LayerWriter::require(bool succeeded) const {
    if (!succeeded) {
        throw gdal_error(m_where, fmt::format("it cannot be written as {}", m_format.driver));
    }
}

void LayerWriter::close() {
    require(!std::exchange(m_in_transaction, false) || m_dataset->CommitTransaction() == OGRERR_NONE);
    m_dataset.reset();
}

std::unique_ptr<OGRGeometry> LayerWriter::geometry_of(std::vector<Point> points) const {
    if (points.empty()) {
        return nullptr;
    }
    for (Point& point : points) {
        point = point + m_origin;
    }
    if (m_projection) {
        m_projection->apply(points);
    }
    if (m_type == wkbPoint) {
        return std::make_unique<OGRPoint>(points[0].x, points[0].y);
    }
    auto line = m_type == wkbPolygon ? std::make_unique<OGRLinearRing>() : std::make_unique<OGRLineString>();
    for (const Point point : points) {
        line->addPoint(point.x, point.y);
    }
    if (m_type != wkbPolygon) {
        return line;
    }
    auto polygon = std::make_unique<OGRPolygon>();
    line->closeRings();
    polygon->addRing(line.get());
    return polygon;
}

}  // namespace scenario::gis
