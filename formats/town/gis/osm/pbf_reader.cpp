// .osm.pbf: blocks of Protocol Buffers. The numbers of the fields are those of fileformat.proto and osmformat.proto.

#include <scenario/diagnostic.hpp>

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/io/text/input.hpp"
#include "formats/town/gis/osm/objects.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis::osm {
namespace {

void require_sound(bool holds, std::string_view fault) {
    if (!holds) {
        throw Error{fmt::format("this file is damaged: {}", fault), "download or export it again"};
    }
}

std::string_view take_bytes(std::string_view& rest, std::uint64_t size) {
    require_sound(size <= rest.size(), "it ends early");
    return std::exchange(rest, rest.substr(size)).substr(0, size);
}

std::uint64_t take_varint(std::string_view& rest) {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        require_sound(shift < 64, "a number is too long");
        const auto byte = static_cast<std::uint8_t>(take_bytes(rest, 1)[0]);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
}

/// Signed numbers are in zigzag form. A sum wraps, so that no file can overflow it.
std::int64_t add_signed(std::int64_t sum, std::uint64_t zigzag) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(sum) + ((zigzag >> 1U) ^ (0 - (zigzag & 1U))));
}

/// A packed list of differences.
std::vector<std::int64_t> running_sums(std::string_view packed) {
    std::vector<std::int64_t> sums;
    while (!packed.empty()) {
        sums.push_back(add_signed(sums.empty() ? 0 : sums.back(), take_varint(packed)));
    }
    return sums;
}

/// A file without versions may give -1.
std::int64_t version_of(std::uint64_t number) {
    return std::max(static_cast<std::int32_t>(number), 0);
}

struct Field {
    std::uint64_t number{};
    std::string_view bytes;
};

template <typename Visit>
void each_field(std::string_view message, const Visit& visit) {
    while (!message.empty()) {
        const std::uint64_t key = take_varint(message);
        const std::uint64_t type = key & 7U;
        require_sound(type <= 2 || type == 5, "a field has an unknown type");
        Field field;
        if (type == 0) {
            field.number = take_varint(message);
        } else {
            field.bytes = take_bytes(message, type == 2 ? take_varint(message) : (type == 1 ? 8 : 4));
        }
        visit(key >> 3U, field);
    }
}

/// The last field of each number.
std::array<Field, 21> fields_of(std::string_view message) {
    std::array<Field, 21> fields{};
    each_field(message, [&](std::uint64_t number, const Field& field) {
        if (number < fields.size()) {
            fields.at(number) = field;
        }
    });
    return fields;
}

class PbfReader {
public:
    explicit PbfReader(Objects& objects) : m_objects{objects} {}

    void read(std::string_view rest) {
        while (!rest.empty()) {
            std::uint64_t header_size = 0;
            for (const char byte : take_bytes(rest, 4)) {
                header_size = header_size << 8U | static_cast<std::uint8_t>(byte);
            }
            const auto header = fields_of(take_bytes(rest, header_size));
            const std::string_view blob = take_bytes(rest, header[3].number);
            if (header[1].bytes == "OSMHeader") {
                read_header(unpacked(blob));
            } else {
                require_sound(header[1].bytes == "OSMData", "a block has an unknown type");
                read_block(unpacked(blob));
            }
        }
    }

private:
    std::string_view unpacked(std::string_view blob) {
        const auto fields = fields_of(blob);
        if (!fields[6].bytes.empty() || !fields[7].bytes.empty()) {
            throw Error{"its blocks are compressed with LZ4 or Zstandard, and only zlib can be read",
                        "write it again with osmium cat"};
        }
        const std::string_view packed = fields[3].bytes;
        if (packed.empty()) {
            return fields[1].bytes;
        }
        uLongf size = fields[2].number;
        require_sound(size <= 32U << 20U, "a block is larger than the format's 32 MiB");
        m_buffer.resize(size);
        require_sound(uncompress(reinterpret_cast<Bytef*>(m_buffer.data()), &size,
                                 reinterpret_cast<const Bytef*>(packed.data()), packed.size()) == Z_OK,
                      "a block cannot be unpacked");
        return {m_buffer.data(), size};
    }

    void read_header(std::string_view header) {
        each_field(header, [&](std::uint64_t number, const Field& field) {
            if (number == 4 && field.bytes != "OsmSchema-V0.6" && field.bytes != "DenseNodes") {
                throw Error{fmt::format("it needs the feature {}, which cannot be read", in_quotes(field.bytes)),
                            "make a plain extract of a history file with osmium time-filter"};
            }
            m_is_sorted = m_is_sorted || (number == 5 && field.bytes == "Sort.Type_then_ID");
        });
    }

    void read_block(std::string_view block) {
        m_block = fields_of(block);
        m_strings.clear();
        each_field(m_block[1].bytes, [&](std::uint64_t, const Field& field) { m_strings.push_back(field.bytes); });
        each_field(block, [&](std::uint64_t number, const Field& group) {
            each_field(number == 2 ? group.bytes : "", [&](std::uint64_t kind, const Field& item) {
                if (kind == 2) {
                    read_dense_nodes(item.bytes);
                } else if (kind == 1 || kind == 3 || kind == 4) {
                    read_object(kind == 1 ? Kind::node : (kind == 3 ? Kind::way : Kind::relation), item.bytes);
                }
            });
        });
    }

    std::string_view take_string(std::string_view& indices) const {
        const std::uint64_t index = take_varint(indices);
        require_sound(index < m_strings.size(), "a string is missing");
        return m_strings[index];
    }

    /// False for a node far from the filter's box.
    bool add_node(const Object& node, std::int64_t lon, std::int64_t lat) {
        constexpr double margin = 0.1;  // Degrees: further than the next node of any street.
        const auto degrees = [&](std::int64_t value, const Field& offset) {
            const double step = m_block[17].number != 0 ? static_cast<double>(m_block[17].number) : 100;
            return 1e-9 *
                   (static_cast<double>(static_cast<std::int64_t>(offset.number)) + step * static_cast<double>(value));
        };
        const Point at{degrees(lon, m_block[20]), degrees(lat, m_block[19])};
        const auto& box = m_objects.filter.near;
        if ((lon == Node::nowhere && !node.is_deleted) ||
            (box && std::max({box->min.x - at.x, box->min.y - at.y, at.x - box->max.x, at.y - box->max.y}) > margin)) {
            return false;
        }
        m_objects.nodes.push_back(node.is_deleted ? Node{node.id} : node_at(node.id, at.x, at.y));
        m_objects.nodes.back().version = node.version;
        return true;
    }

    void read_dense_nodes(std::string_view message) {
        const auto fields = fields_of(message);
        const auto ids = running_sums(fields[1].bytes);
        const auto lats = running_sums(fields[8].bytes);
        const auto lons = running_sums(fields[9].bytes);
        require_sound(lats.size() == ids.size() && lons.size() == ids.size(), "a node has no position");
        std::string_view tags = fields[10].bytes;
        const auto info = fields_of(fields[5].bytes);
        std::string_view versions = info[1].bytes;
        std::string_view visible = info[6].bytes;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            Object node{ids[i], versions.empty() ? 0 : version_of(take_varint(versions)),
                        !visible.empty() && take_varint(visible) == 0};
            while (!tags.empty() && tags.front() != 0) {
                const std::string_view key = take_string(tags);
                node.tags.add(key, take_string(tags));
            }
            tags.remove_prefix(tags.empty() ? 0 : 1);
            if (add_node(node, lons[i], lats[i])) {
                m_objects.add(Kind::node, std::move(node));
            }
        }
    }

    void read_object(Kind kind, std::string_view message) {
        auto fields = fields_of(message);
        Object object{kind == Kind::node ? add_signed(0, fields[1].number)
                                         : static_cast<std::int64_t>(fields[1].number)};
        each_field(fields[4].bytes, [&](std::uint64_t number, const Field& info) {
            object.version = number == 1 ? version_of(info.number) : object.version;
            object.is_deleted = object.is_deleted || (number == 6 && info.number == 0);
        });
        while (!fields[2].bytes.empty()) {
            const std::string_view key = take_string(fields[2].bytes);
            object.tags.add(key, take_string(fields[3].bytes));
        }
        bool is_near = true;
        if (kind == Kind::node) {
            is_near = add_node(object, add_signed(0, fields[9].number), add_signed(0, fields[8].number));
        } else if (kind == Kind::way) {
            object.parts = running_sums(fields[8].bytes);
            is_near = place_way(object.parts, running_sums(fields[10].bytes), running_sums(fields[9].bytes));
        } else {
            for (const std::int64_t member : running_sums(fields[9].bytes)) {
                const std::string_view role = take_string(fields[8].bytes);
                if (take_varint(fields[10].bytes) == 1) {
                    object.add_member_way(member, role);
                }
            }
        }
        if (is_near) {
            m_objects.add(kind, std::move(object));
        }
    }

    /// Adds the positions that a way may carry. False if it is known to be far from the filter's box.
    bool place_way(const std::vector<std::int64_t>& ids, const std::vector<std::int64_t>& lons,
                   const std::vector<std::int64_t>& lats) {
        for (std::size_t i = 0; i < std::min({ids.size(), lons.size(), lats.size()}); ++i) {
            add_node({ids[i]}, lons[i], lats[i]);
        }
        // Editors' negative IDs are sorted in another way.
        const auto& nodes = m_objects.nodes;
        m_is_sorted = m_is_sorted && lons.empty() && (nodes.empty() || nodes.front().id >= 0);
        return !m_objects.filter.near || !m_is_sorted || std::ranges::any_of(ids, [&](std::int64_t id) {
            return std::ranges::binary_search(nodes, id, {}, &Node::id);
        });
    }

    Objects& m_objects;
    std::string m_buffer;
    std::array<Field, 21> m_block;
    std::vector<std::string_view> m_strings;
    bool m_is_sorted{};
};

}  // namespace

void read_pbf_objects(const Source& source, Objects& objects) {
    in_file(source.name, [&] { PbfReader{objects}.read(source.bytes); });
}

}  // namespace scenario::gis::osm
