// node.bin, road.bin and building.bin: runs of little-endian 32-bit integers.

#include <scenario/formats/rescue.hpp>

#include <fmt/core.h>
#include <boost/endian/conversion.hpp>

#include <array>

#include "libscenario/town/map/id_index.hpp"

namespace scenario {
namespace {

using Node = LegacyMap::Node;
using Road = LegacyMap::Road;
using Building = LegacyMap::Building;

constexpr std::size_t traffic_per_edge = 6;

// Each record's layout stands once, for both directions: `file` is a BinReader or a BinWriter.

void transfer(auto& file, auto& node, const Node* /*kind*/) {
    file(node.id, node.position.x, node.position.y);
    file.counted(node.edges);
    file(node.signal);
    file.fixed(node.traffic, node.edges.size() * traffic_per_edge);
}

void transfer(auto& file, auto& road, const Road* /*kind*/) {
    file(road.id, road.head, road.tail, road.length, road.kind, road.cars_to_head, road.cars_to_tail,
         road.humans_to_head, road.humans_to_tail, road.width, road.block, road.repair_cost, road.median_strip,
         road.lanes_to_head, road.lanes_to_tail, road.width_for_walkers);
}

void transfer(auto& file, auto& building, const Building* /*kind*/) {
    file(building.id, building.position, building.floors, building.attributes, building.ignition, building.fieryness,
         building.brokenness);
    file.counted(building.entrances);
    file(building.shape_id, building.ground_area, building.total_area, building.material);
    file.counted(building.outline);
}

// The size that leads a record. A road's leaves itself out, so no reader can step by it.

std::int32_t usual_size(const Node& node) {
    return static_cast<std::int32_t>(24 + 28 * node.edges.size());
}

std::int32_t usual_size(const Road& /*road*/) {
    return 64;
}

std::int32_t usual_size(const Building& building) {
    return static_cast<std::int32_t>(60 + 4 * building.entrances.size() + 8 * building.outline.size());
}

bool has_negative_size(const Node& /*node*/) {
    return false;
}

bool has_negative_size(const Road& road) {
    return road.length < 0 || road.width < 0;
}

bool has_negative_size(const Building& building) {
    return building.ground_area < 0 || building.total_area < 0 || building.floors < 0;
}

/// Its errors name no file; read_bin() adds that.
class BinReader {
public:
    explicit BinReader(std::string_view bytes) : m_bytes{bytes} {}

    void operator()(auto&... fields) { (get(fields), ...); }

    void counted(auto& list) { fixed(list, count(sizeof(list.front()))); }

    void fixed(auto& list, std::size_t size) {
        list.resize(size);
        for (auto& item : list) {
            get(item);
        }
    }

    /// A count of things that take at least `bytes_each`, which the rest of the file must have room for.
    std::size_t count(std::size_t bytes_each) {
        std::int32_t number{};
        get(number);
        if (number < 0 || static_cast<std::size_t>(number) > left() / bytes_each) {
            throw Error{fmt::format("the count at byte {} is {}, but only {} bytes follow", m_at - 4, number, left())};
        }
        return static_cast<std::size_t>(number);
    }

    [[nodiscard]] std::size_t left() const { return m_bytes.size() - m_at; }

private:
    void get(std::int32_t& value) {
        if (left() < 4) {
            throw Error{fmt::format("it ends early, after {} bytes", m_bytes.size())};
        }
        value = boost::endian::load_little_s32(reinterpret_cast<const unsigned char*>(m_bytes.data() + m_at));
        m_at += 4;
    }

    void get(LegacyMap::Position& position) { (*this)(position.x, position.y); }

    void get(Material& material) {
        std::int32_t code{};
        get(code);
        material = Material{code};
    }

    std::string_view m_bytes;
    std::size_t m_at{};
};

class BinWriter {
public:
    explicit BinWriter(std::ostream& out) : m_out{out} {}

    void operator()(const auto&... fields) { (put(fields), ...); }

    void counted(const auto& list) {
        put(static_cast<std::int32_t>(list.size()));
        fixed(list, list.size());
    }

    template <typename Item>
    void fixed(const std::vector<Item>& list, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            put(i < list.size() ? list[i] : Item{});
        }
    }

private:
    void put(std::int32_t value) {
        std::array<unsigned char, 4> bytes{};
        boost::endian::store_little_s32(bytes.data(), value);
        m_out.write(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    void put(LegacyMap::Position position) { (*this)(position.x, position.y); }
    void put(Material material) { put(static_cast<std::int32_t>(material)); }

    std::ostream& m_out;
};

template <typename Record>
std::vector<Record> decode_bin(std::string_view bytes, LegacyMap::Header& header) {
    BinReader file{bytes};
    file(header.zone, header.offset_north, header.offset_east);
    std::vector<Record> records(file.count(usual_size(Record{})));
    for (Record& record : records) {
        std::int32_t size{};
        file(size);
        transfer(file, record, &record);
        if (size != usual_size(record)) {
            record.declared_size = size;
        }
        if (record.id < 0 || has_negative_size(record)) {
            throw Error{fmt::format("the record with ID {} has a negative ID or measure", record.id)};
        }
    }
    if (file.left() > 0) {
        throw Error{fmt::format("{} bytes follow its {} records", file.left(), records.size())};
    }
    if (const auto id = repeated_id(index_ids(records))) {
        throw Error{fmt::format("two records have the ID {}", *id)};
    }
    return records;
}

template <typename Record>
bool decodes_as(std::string_view bytes) {
    try {
        LegacyMap::Header header;
        return !decode_bin<Record>(bytes, header).empty();
    } catch (const Error&) {
        return false;
    }
}

template <typename Record>
std::vector<Record> read_bin(const Source& source, std::string_view kind, LegacyMap::Header& header) {
    try {
        return decode_bin<Record>(source.bytes, header);
    } catch (const Error& error) {
        std::string advice = "it is cut short, damaged or of another format; copy it again from the map's source";
        for (const auto& [other, fits] : {std::pair{"node", &decodes_as<Node>}, std::pair{"road", &decodes_as<Road>},
                                          std::pair{"building", &decodes_as<Building>}}) {
            if (other != kind && fits(source.bytes)) {
                advice = fmt::format("it reads as a {}.bin, so the files may be swapped", other);
            }
        }
        throw Error{Location{source.name},
                    fmt::format("this is not a valid {}.bin: {}", kind, error.diagnostics().front().message), advice};
    }
}

template <typename Record>
void write_bin(std::ostream& out, const LegacyMap::Header& header, const std::vector<Record>& records) {
    BinWriter file{out};
    file(header.zone, header.offset_north, header.offset_east, static_cast<std::int32_t>(records.size()));
    for (const Record& record : records) {
        file(record.declared_size.value_or(usual_size(record)));
        transfer(file, record, &record);
    }
}

}  // namespace

LegacyMap read_legacy_map(const Source& nodes, const Source& roads, const Source& buildings) {
    LegacyMap map;
    map.nodes = read_bin<Node>(nodes, "node", map.node_header);
    map.roads = read_bin<Road>(roads, "road", map.road_header);
    map.buildings = read_bin<Building>(buildings, "building", map.building_header);
    return map;
}

void write_legacy_map(std::ostream& nodes, std::ostream& roads, std::ostream& buildings, const LegacyMap& map) {
    write_bin(nodes, map.node_header, map.nodes);
    write_bin(roads, map.road_header, map.roads);
    write_bin(buildings, map.building_header, map.buildings);
}

}  // namespace scenario
