#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace scenario {

/// Has `observer` told of each file that is opened to be read, `-` for standard input. It may throw to refuse one.
/// This is for the program that owns the process, and an empty function ends it.
void observe_inputs(std::function<void(const std::string& path)> observer);

/// InputFile calls this. So must any code that has another library open a file.
void note_input(const std::string& path);

/// A file, or standard input for `-`, to be read piece by piece. A terminal is refused.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    ~InputFile();
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] int descriptor() const { return m_descriptor; }
    /// Absent for a pipe.
    [[nodiscard]] std::optional<std::size_t> size() const { return m_size; }

    /// Waits for at least one byte, and gives the number read: 0 at the end.
    std::size_t read_some(std::span<char> buffer);
    /// Reads less than the whole buffer only at the end.
    std::size_t read(std::span<char> buffer);

    /// What to throw when there was nothing to read.
    [[nodiscard]] Error empty_error() const;

private:
    std::string m_name;
    int m_descriptor{};
    std::optional<std::size_t> m_size;
};

/// The source without a UTF-8 byte-order mark. Throws Error for UTF-16 or binary data.
[[nodiscard]] std::string_view text_of(const Source& source);

/// Throws Error at the first byte that is not UTF-8.
void require_utf8(const Source& source);

/// Where `part`, a view into the source, stands. It counts lines from the start, so keep it for faults.
[[nodiscard]] Location locate(const Source& source, std::string_view part);

/// Runs a step of the library, whose faults do not know the file that they are in, and names it in them.
template <typename Step>
auto in_file(const std::string& name, const Step& step) {
    try {
        return step();
    } catch (const Error& error) {
        auto faults = error.diagnostics();
        for (Diagnostic& fault : faults) {
            fault.where.file = name;
        }
        throw Error{std::move(faults)};
    }
}

/// Walks through a text line by line. A line ends with LF, CRLF or CR.
class Lines {
public:
    explicit Lines(const Source& source) : m_name{source.name}, m_rest{text_of(source)} {}

    /// Moves on to the next line. False at the end.
    bool next();
    [[nodiscard]] std::string_view text() const { return m_line; }
    [[nodiscard]] std::size_t number() const { return m_number; }
    /// Where `part`, a view into this line, stands.
    [[nodiscard]] Location at(std::string_view part) const;

private:
    std::string m_name;
    std::string_view m_rest;
    std::string_view m_line;
    std::size_t m_number{};
};

}  // namespace scenario
