#pragma once

#include <scenario/diagnostic.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <ostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace scenario {

/// Whoever read our output has stopped reading.
class ClosedPipe : public Error {
public:
    ClosedPipe() : Error{"the pipe is closed"} {}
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

    /// Names an input of the run, `-` for standard input. An output that would replace or delete it, under any name,
    /// is refused as soon as both are known.
    void protect(const std::string& input);

    /// Lets an output replace this input, because it is a newer file of the same kind. Call it before that is opened.
    void allow_replacing(const std::string& input);

    void commit();

private:
    class File;
    using FileId = std::pair<std::uint64_t, std::uint64_t>;  ///< Device and inode.
    using NamedFiles = std::map<FileId, std::string>;

    void add_checked(NamedFiles& files, const std::string& path);

    std::mutex m_mutex;
    NamedFiles m_inputs;
    NamedFiles m_replaced;
    std::set<FileId> m_replaceable;
    std::vector<std::unique_ptr<File>> m_files;
    std::vector<std::filesystem::path> m_folders;
    std::vector<std::filesystem::path> m_outdated;
};

/// Deletes the temporary files of every open output. It is safe in a signal handler.
void discard_temporary_files();

}  // namespace scenario
