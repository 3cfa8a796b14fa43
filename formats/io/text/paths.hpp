#pragma once

#include <filesystem>
#include <vector>

// Questions about paths that throw our Error, with the path, where std::filesystem would throw its own.

namespace scenario {

[[nodiscard]] bool is_present(const std::filesystem::path& path);
[[nodiscard]] bool is_file(const std::filesystem::path& path);
[[nodiscard]] bool is_folder(const std::filesystem::path& path);

enum class Subfolders { skip, enter };
[[nodiscard]] std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder,
                                                                Subfolders subfolders);

}  // namespace scenario
