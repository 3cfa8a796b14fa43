#include "formats/io/text/checksums.hpp"

#include <boost/crc.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <set>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

using Crc64 = boost::crc_optimal<64, 0x42F0E1EBA9EA3693U, UINT64_MAX, UINT64_MAX, true, true>;

std::atomic<bool> keeps_streams;
std::mutex streams_mutex;
std::map<std::string, Crc64> stream_checksums;

/// The files that are read when `path` is named.
std::set<std::filesystem::path> files_behind(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    constexpr std::array<std::string_view, 3> with_parts{".shp", ".mif", ".tab"};
    constexpr std::array<std::string_view, 6> parts{".dbf", ".prj", ".cpg", ".mid", ".dat", ".map"};
    const auto is_any_of = [](const fs::path& file, const auto& extensions) {
        return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
    };
    if (fs::is_directory(path)) {
        return {fs::directory_iterator{path}, fs::directory_iterator{}};
    }
    std::set<fs::path> files{fs::absolute(path)};
    if (is_any_of(path, with_parts)) {
        for (const auto& entry : fs::directory_iterator{fs::absolute(path).parent_path()}) {
            if (entry.path().stem() == path.stem() && is_any_of(entry.path(), parts)) {
                files.insert(entry.path());
            }
        }
    }
    return files;
}

}  // namespace

void keep_stream_checksums() {
    keeps_streams = true;
}

void note_streamed(const std::string& name, std::string_view bytes) {
    if (keeps_streams) {
        const std::scoped_lock lock{streams_mutex};
        stream_checksums[name].process_bytes(bytes.data(), bytes.size());
    }
}

std::uint64_t input_checksum(const std::string& name) {
    if (const std::scoped_lock lock{streams_mutex}; stream_checksums.contains(name)) {
        return stream_checksums.at(name).checksum();
    }
    Crc64 crc;
    std::string block(std::size_t{1} << 16U, '\0');
    for (const std::filesystem::path& path : files_behind(name)) {
        if (!std::filesystem::is_regular_file(path)) {
            continue;
        }
        std::ifstream file{path, std::ios::binary};
        while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
            crc.process_bytes(block.data(), static_cast<std::size_t>(file.gcount()));
        }
    }
    return crc.checksum();
}

}  // namespace scenario
