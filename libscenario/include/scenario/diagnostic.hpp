#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

/// A place in a user's file. Lines and columns count from 1, and 0 means unknown.
struct Location {
    std::string file;
    std::size_t line{};
    std::size_t column{};  ///< In bytes.
    std::size_t length{};  ///< How many bytes to underline.
    std::string excerpt;   ///< The whole line, to show above the caret.
};

enum class Severity { note, warning, error };

struct Diagnostic {
    Severity severity{Severity::error};
    Location where;
    std::string message;  ///< What is wrong, with the value found.
    std::string advice;   ///< What would be right.
};

/// Renders `file:line:column: error: message`, then any excerpt and advice, with no final line end.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// Bad input or failed I/O. It holds one diagnostic or more.
class Error : public std::runtime_error {
public:
    explicit Error(std::string message, std::string advice = {});
    Error(const Location& where, std::string message, std::string advice = {});
    explicit Error(std::vector<Diagnostic> diagnostics);

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }

private:
    std::vector<Diagnostic> m_diagnostics;
};

/// Where the library sends warnings, notes and progress. This base class drops them.
class Reporter {
public:
    virtual ~Reporter() = default;

    virtual void report(const Diagnostic& /*diagnostic*/) {}
    /// `done` runs from 0 to 1. It may be called often, and from any thread.
    virtual void progress(std::string_view /*task*/, double /*done*/) {}

    void warn(const Location& where, std::string message, std::string advice = {});
    void note(const Location& where, std::string message);
};

}  // namespace scenario
