#include "formats/io/text/paths.hpp"

#include <scenario/diagnostic.hpp>

namespace scenario {
namespace {

std::filesystem::file_status status_of(const std::filesystem::path& path) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (!status_known(status)) {
        throw Error{Location{path.string()}, "cannot open it: " + error.message()};
    }
    return status;
}

}  // namespace

bool is_present(const std::filesystem::path& path) {
    return exists(status_of(path));
}

bool is_file(const std::filesystem::path& path) {
    return is_regular_file(status_of(path));
}

bool is_folder(const std::filesystem::path& path) {
    return is_directory(status_of(path));
}

std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder, Subfolders subfolders) {
    try {
        if (subfolders == Subfolders::enter) {
            return {std::filesystem::recursive_directory_iterator{folder}, {}};
        }
        return {std::filesystem::directory_iterator{folder}, {}};
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error{Location{folder.string()}, "cannot list this folder: " + error.code().message()};
    }
}

}  // namespace scenario
