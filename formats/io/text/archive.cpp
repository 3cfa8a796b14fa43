#include "formats/io/text/archive.hpp"

#include <scenario/diagnostic.hpp>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <memory>
#include <string>

#include "formats/io/text/encoding.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

/// libarchive gives names in the encoding of the thread's locale, and gives none that it cannot convert.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { uselocale(m_before); }

private:
    static locale_t utf8() {
        static const auto locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t m_before{uselocale(utf8())};
};

std::string name_of(archive_entry* entry) {
    const char* stored = archive_entry_pathname(entry);
    std::string name = stored != nullptr ? stored : "data";
    if (is_utf8(name)) {
        std::ranges::replace(name, '\\', '/');
        return name;
    }
    // In Shift JIS and Big5, the byte of a backslash may be the second half of a character.
    std::string spelt;
    for (const unsigned char byte : name) {
        spelt += byte < 0x80 && byte != '\\' ? std::string{static_cast<char>(byte)} : fmt::format("%{:02X}", byte);
    }
    return spelt;
}

}  // namespace

bool is_zip(std::string_view head) {
    return head.starts_with("PK\3\4");
}

bool is_packed(std::string_view head) {
    return is_zip(head) || head.starts_with("\x1F\x8B") || head.starts_with("BZh") || head.starts_with("\3757zXZ");
}

bool is_hidden(std::string_view path) {
    return path.substr(path.rfind('/') + 1).starts_with('.');
}

std::vector<Source> unpack(const Source& source, std::string_view advice) {
    const Utf8Locale locale;
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader{archive_read_new(), archive_read_free};
    const auto checked = [&](auto status) {
        if (status < 0 && status != ARCHIVE_WARN) {
            const char* reason = archive_error_string(reader.get());
            throw Error{
                Location{source.name},
                fmt::format("this file cannot be unpacked: {}", printable(trim(reason != nullptr ? reason : ""))),
                "download or save it again, with no password"};
        }
        return status;
    };
    // A zip file lists its contents at its end, so reading by that list shows one that was cut short.
    checked(archive_read_support_format_zip_seekable(reader.get()));
    if (!is_zip(source.bytes)) {
        for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_format_zip_streamable,
                                   archive_read_support_format_tar, archive_read_support_format_raw}) {
            checked(support(reader.get()));
        }
    }
    if (archive_read_open_memory(reader.get(), source.bytes.data(), source.bytes.size()) == ARCHIVE_FATAL) {
        throw Error{Location{source.name}, "this file cannot be unpacked: it is cut short or damaged",
                    "download or save it again"};
    }
    std::vector<Source> files;
    std::string buffer(std::size_t{1} << 16U, '\0');
    std::size_t room = most_unpacked_bytes;
    const auto require_room = [&](la_int64_t size) {
        if (size > static_cast<la_int64_t>(room)) {
            throw Error{Location{source.name}, "unpacked, this is larger than the limit of 1 GiB", std::string{advice}};
        }
        return static_cast<std::size_t>(std::max<la_int64_t>(size, 0));
    };
    for (archive_entry* entry{}; checked(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
        Source file{name_of(entry)};
        file.bytes.reserve(std::min(require_room(archive_entry_size(entry)), 100 * source.bytes.size()));
        while (const auto size = archive_read_data(reader.get(), buffer.data(), buffer.size())) {
            checked(size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
            room -= require_room(size);
            file.bytes.append(buffer.data(), static_cast<std::size_t>(size));
        }
        if (!file.bytes.empty()) {
            file.bytes.shrink_to_fit();
            files.push_back(std::move(file));
        }
    }
    return files;
}

}  // namespace scenario
