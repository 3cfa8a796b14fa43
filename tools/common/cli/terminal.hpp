#pragma once

#include <scenario/diagnostic.hpp>

#include <chrono>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace scenario::cli {

/// Shows diagnostics and a progress bar on standard error.
class Terminal : public Reporter {
public:
    explicit Terminal(std::string tool);

    /// Hides all but errors.
    void set_quiet() { m_quiet = true; }
    /// Unless this is called, the bar shows when standard error is a terminal.
    void show_progress(bool shown) { m_progress = shown; }

    /// Sends diagnostics and progress there, and prints nothing. Null ends that.
    void forward_to(Reporter* host) { m_host = host; }

    /// The library writes an option's name between backticks. Messages show those added here as flags.
    void add_option(std::string name) { m_options.push_back(std::move(name)); }
    [[nodiscard]] std::string with_flags(std::string text) const;

    void report(const Diagnostic& diagnostic) override;
    void progress(std::string_view task, double done) override;

    /// A line of a tool's summary for the user, unless quiet.
    void say(std::string_view line);
    void clear_progress();

private:
    void print(std::string_view line);

    std::string m_tool;
    std::vector<std::string> m_options;
    Reporter* m_host{};
    bool m_quiet{};
    bool m_progress;
    std::mutex m_mutex;
    bool m_bar_drawn{};
    std::chrono::steady_clock::time_point m_next_draw;
};

}  // namespace scenario::cli
