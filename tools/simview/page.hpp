#pragma once

#include <span>
#include <string_view>

namespace scenario::view {

struct PageFile {
    std::string_view path;  ///< With its leading slash.
    std::string_view content_type;
    std::string_view bytes;
};

/// The built web app. web/build.js writes the definition.
[[nodiscard]] std::span<const PageFile> page_files();

}  // namespace scenario::view
