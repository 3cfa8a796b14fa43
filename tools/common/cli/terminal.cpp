#include "tools/common/cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace scenario::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{200};
constexpr std::string_view erase_line = "\r\033[K";

/// A failure to write to standard error has nowhere to be reported.
void write_stderr(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

Terminal::Terminal(std::string tool)
    : m_tool{std::move(tool)},
      m_progress{isatty(STDERR_FILENO) != 0},
      m_next_draw{std::chrono::steady_clock::now() + redraw_interval} {}

std::string Terminal::with_flags(std::string text) const {
    for (const std::string& name : m_options) {
        const std::string quoted = "`" + name + "`";
        for (std::size_t at = 0; (at = text.find(quoted, at)) != std::string::npos;) {
            text.replace(at, quoted.size(), "--" + name);
        }
    }
    return text;
}

void Terminal::report(const Diagnostic& diagnostic) {
    if (m_host != nullptr && !m_quiet) {
        m_host->report(diagnostic);
    } else if (!m_quiet || diagnostic.severity == Severity::error) {
        Diagnostic shown = diagnostic;
        shown.message = with_flags(shown.message);
        shown.advice = with_flags(shown.advice);
        print((shown.where.file.empty() ? m_tool + ": " : "") + to_string(shown));
    }
}

void Terminal::say(std::string_view line) {
    if (!m_quiet && m_host == nullptr) {
        print(with_flags(std::string{line}));
    }
}

void Terminal::print(std::string_view line) {
    const std::scoped_lock lock{m_mutex};
    write_stderr(fmt::format("{}{}\n", std::exchange(m_bar_drawn, false) ? erase_line : "", line));
}

void Terminal::progress(std::string_view task, double done) {
    if (m_host != nullptr) {
        m_host->progress(task, done);
        return;
    }
    if (!m_progress || m_quiet) {
        return;
    }
    if (done >= 1) {
        clear_progress();
        return;
    }
    const std::scoped_lock lock{m_mutex};
    if (const auto now = std::chrono::steady_clock::now(); now >= m_next_draw) {
        constexpr int width = 30;
        done = std::max(0.0, done);
        write_stderr(fmt::format("{}{}: {} [{:<{}}] {:3.0f}%", erase_line, m_tool, task,
                                 std::string(static_cast<std::size_t>(done * width), '#'), width, done * 100));
        m_bar_drawn = true;
        m_next_draw = now + redraw_interval;
    }
}

void Terminal::clear_progress() {
    const std::scoped_lock lock{m_mutex};
    if (std::exchange(m_bar_drawn, false)) {
        write_stderr(erase_line);
    }
}

}  // namespace scenario::cli
