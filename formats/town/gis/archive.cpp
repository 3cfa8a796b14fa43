#include "formats/town/gis/archive.hpp"

#include <scenario/diagnostic.hpp>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <memory>
#include <string>

#include "libscenario/base/core/words.hpp"

namespace scenario::gis {

bool is_packed(std::string_view head) {
    return head.starts_with("PK\3\4") || head.starts_with("\x1F\x8B") || head.starts_with("BZh") ||
           head.starts_with(
               "\xFD"
               "7zXZ");
}

std::vector<Source> unpack(const Source& source) {
    constexpr std::size_t limit = std::size_t{1} << 30U;
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader{archive_read_new(), archive_read_free};
    const auto checked = [&](auto status) {
        if (status < 0 && status != ARCHIVE_WARN) {
            const char* reason = archive_error_string(reader.get());
            throw Error{Location{source.name},
                        fmt::format("this file cannot be unpacked: {}", printable(reason != nullptr ? reason : "")),
                        "download it again, or unpack it yourself"};
        }
        return status;
    };
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_raw}) {
        checked(support(reader.get()));
    }
    checked(archive_read_open_memory(reader.get(), source.bytes.data(), source.bytes.size()));
    std::vector<Source> files;
    std::string buffer(std::size_t{1} << 16U, '\0');
    std::size_t total = 0;
    for (archive_entry* entry{}; checked(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
        const char* name = archive_entry_pathname(entry);
        Source file{name != nullptr ? name : "data"};
        while (const auto size = archive_read_data(reader.get(), buffer.data(), buffer.size())) {
            checked(size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
            total += static_cast<std::size_t>(size);
            if (total > limit || archive_entry_size(entry) > static_cast<la_int64_t>(limit)) {
                throw Error{Location{source.name}, "unpacked, this is larger than the limit of 1024 MiB",
                            "take a smaller area, or use .osm.pbf or GeoPackage"};
            }
            file.bytes.append(buffer.data(), static_cast<std::size_t>(size));
        }
        // macOS adds a hidden file of attributes for each real one.
        if (!file.bytes.empty() && file.name.substr(file.name.rfind('/') + 1).find('.') != 0) {
            files.push_back(std::move(file));
        }
    }
    return files;
}

}  // namespace scenario::gis
