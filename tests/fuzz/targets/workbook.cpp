#include <cstdint>
#include <string>

#include "tests/fuzz/targets/readers.hpp"

namespace scenario::fuzz {
namespace {

std::string little_endian(std::uint64_t value, int bytes) {
    std::string text;
    for (; bytes > 0; --bytes, value >>= 8U) {
        text += static_cast<char>(value & 0xFFU);
    }
    return text;
}

std::uint32_t checksum(const std::string& bytes) {
    std::uint32_t sum = ~0U;
    for (const unsigned char byte : bytes) {
        sum ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xEDB88320U : 0);
        }
    }
    return ~sum;
}

}  // namespace

/// Each part starts with a line that names it. They are zipped here, since a fuzzer cannot keep checksums right.
void workbook(const Source& input) {
    const auto parts = parts_of(input, 1);
    std::string zip;
    std::string directory;
    for (const Source& part : parts) {
        const std::string name = part.bytes.substr(0, part.bytes.find('\n'));
        const std::string xml = part.bytes.substr(part.bytes.find('\n') + 1);
        const std::string entry = little_endian(10, 10) + little_endian(checksum(xml), 4) +
                                  little_endian(xml.size(), 4) + little_endian(xml.size(), 4) +
                                  little_endian(name.size(), 4);
        directory.append("PK\1\2" + little_endian(10, 2)).append(entry + little_endian(0, 10));
        directory.append(little_endian(zip.size(), 4) + name);
        zip.append("PK\3\4" + entry).append(name + xml);
    }
    const std::string count = little_endian(parts.size(), 2);
    table({input.name, zip + directory + "PK\5\6" + little_endian(0, 4) + count + count +
                           little_endian(directory.size(), 4) + little_endian(zip.size(), 6)});
}

}  // namespace scenario::fuzz
