#pragma once

#include <filesystem>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace scenario {

/// Whoever read our output has stopped reading.
class ClosedPipe : public std::runtime_error {
public:
    ClosedPipe() : std::runtime_error{"the pipe is closed"} {}
};

enum class Content { text, binary };

/// The files that one run writes. Each goes to a temporary file beside its destination, and commit() renames them
/// once all are complete, so a run that fails leaves everything as it was. The streams throw Error when a write fails.
class Outputs {
public:
    Outputs();
    ~Outputs();
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// `-` is standard output. It, a pipe and a device are written directly. Binary data is not sent to a terminal.
    std::ostream& open(const std::filesystem::path& path, Content content = Content::text);

    /// Makes a folder and its missing parents, which go again unless the run commits.
    void create_folder(const std::filesystem::path& path);

    /// Deletes a file that the new ones outdate, when the run commits.
    void remove(const std::filesystem::path& path);

    void commit();

private:
    class File;
    std::vector<std::unique_ptr<File>> m_files;
    std::vector<std::filesystem::path> m_folders;
    std::vector<std::filesystem::path> m_outdated;
};

/// Deletes the temporary files of every open output. It is safe in a signal handler.
void discard_temporary_files();

}  // namespace scenario
