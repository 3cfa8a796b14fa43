#include <scenario/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

/// The offending line with a caret under the fault. A long line is cut to the part around it.
std::string caret_lines(const Location& where) {
    constexpr std::size_t margin = 60;
    const std::string_view line = where.excerpt;
    const std::size_t at = std::min(where.column - 1, line.size());
    const std::size_t first = at > margin ? character_start(line, at - margin) : 0;
    const std::string before = printable(line.substr(first, at - first));
    const std::string rest = printable(line.substr(at, character_start(line, at + margin) - at));
    const auto width = std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
    const std::size_t length = std::clamp<std::size_t>(where.length, 1, margin);
    return fmt::format("\n{:5} | {}{}\n      | {}^{}", where.line, before, rest, std::string(width, ' '),
                       std::string(length - 1, '~'));
}

std::string join_lines(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const auto& diagnostic : diagnostics) {
        text += (text.empty() ? "" : "\n") + to_string(diagnostic);
    }
    return text;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
    constexpr std::array severities{"note", "warning", "error"};
    const Location& where = diagnostic.where;
    std::string text = where.file;
    if (where.line > 0) {
        text += fmt::format("{}{}", text.empty() ? "line " : ":", where.line);
        text += where.column > 0 ? fmt::format(":{}", where.column) : "";
    }
    text += fmt::format("{}{}: {}", text.empty() ? "" : ": ",
                        severities.at(static_cast<std::size_t>(diagnostic.severity)), diagnostic.message);
    if (where.column > 0 && !where.excerpt.empty()) {
        text += caret_lines(where);
    }
    return diagnostic.advice.empty() ? text : text + "\nnote: " + diagnostic.advice;
}

Error::Error(std::string message, std::string advice) : Error{Location{}, std::move(message), std::move(advice)} {}

Error::Error(const Location& where, std::string message, std::string advice)
    : Error{std::vector<Diagnostic>{{Severity::error, where, std::move(message), std::move(advice)}}} {}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error{join_lines(diagnostics)}, m_diagnostics{std::move(diagnostics)} {}

void Reporter::warn(const Location& where, std::string message, std::string advice) {
    report({Severity::warning, where, std::move(message), std::move(advice)});
}

void Reporter::note(const Location& where, std::string message) {
    report({Severity::note, where, std::move(message), {}});
}

}  // namespace scenario
