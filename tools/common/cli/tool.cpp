#include "tools/common/cli/tool.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <new>
#include <utility>

#include "formats/io/text/input.hpp"

namespace scenario::cli {
namespace {

void end_by_signal(int signal) {
    discard_temporary_files();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void set_signal_handlers() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // One that the caller ignores, as nohup does, stays ignored.
        if (std::signal(signal, end_by_signal) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    // These two then come back as failed writes.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

/// A file that the run opens would take the number of a closed standard stream, and then receive its messages.
/// Each stand-in is opened the wrong way round, so that using it still fails.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

}  // namespace

std::string_view version() {
    return SCENARIO_VERSION;
}

Tool::Tool(About about) : m_about{std::move(about)}, m_terminal{m_about.name} {}

const std::optional<std::string>& Tool::operand(const std::string& name) {
    auto& value = keep(std::optional<std::string>{});
    m_operands.push_back({name, &value});
    return value;
}

const std::vector<std::string>& Tool::further_operands() {
    m_further_operands = &keep(std::vector<std::string>{});
    return *m_further_operands;
}

const bool& Tool::flag(const std::string& name, const std::string& help) {
    auto& value = keep(false);
    declare({name, "", help}, Use::flag, [&value](std::string_view) { value = true; });
    return value;
}

void Tool::bind(Label label, double& setting, double min, double max) {
    label.help += fmt::format(" (default {})", setting);
    declare(std::move(label), Use::once, [=, &setting](std::string_view typed) { setting = number(min, max)(typed); });
}

const std::uint64_t& Tool::seed() {
    return option({"seed", "N", "seed for all random choices"}, "1", unsigned_integer());
}

void Tool::progress() {
    declare({"progress", "", "show progress even when standard error is no terminal"}, Use::flag,
            [this](std::string_view) { m_terminal.show_progress(true); });
    declare({"no-progress", "", "never show progress"}, Use::flag,
            [this](std::string_view) { m_terminal.show_progress(false); });
}

std::string Tool::alternatives(const std::vector<std::string>& words) {
    return fmt::format("{}", fmt::join(words, "|"));
}

void Tool::declare(Label label, Use use, Store store) {
    m_terminal.add_option(label.name);
    m_options.push_back({std::move(label), use, std::move(store)});
}

void Tool::hide(const std::vector<std::string>& names) {
    for (Option& option : m_options) {
        option.hidden = option.hidden || std::ranges::find(names, option.label.name) != names.end();
    }
}

void Tool::declare_common_options() {
    m_output_path = &optional(m_output_label, text());
    declare({"quiet", "", "show errors only"}, Use::flag, [this](std::string_view) { m_terminal.set_quiet(); });
    flag("help", "show this help");
    flag("version", "show the version");
}

bool Tool::given(std::string_view name) const {
    return std::ranges::any_of(m_options,
                               [&](const Option& option) { return option.given && option.label.name == name; });
}

std::vector<GivenOption> Tool::given_options() const {
    std::vector<GivenOption> options;
    for (const Option& option : m_options) {
        if (option.given) {
            options.push_back({option.label, option.values});
        }
    }
    return options;
}

void Tool::refuse(const std::vector<std::string>& names, std::string_view reason) const {
    for (const auto& name : names) {
        if (given(name)) {
            throw UsageError{fmt::format("--{} {}", name, reason)};
        }
    }
}

std::ostream& Tool::output(Content content) {
    if (m_output == nullptr) {
        m_output = &m_outputs->open(output_path().value_or("-"), content);
    }
    return *m_output;
}

void Tool::allow_update(const std::string& input) {
    std::error_code absent;
    if (output_path() && std::filesystem::equivalent(*output_path(), input == "-" ? "/dev/stdin" : input, absent)) {
        m_outputs->allow_replacing(input);
    }
}

void Tool::run_body(const std::vector<std::string>& arguments, const std::function<void()>& body) {
    parse(arguments);
    if (given("help")) {
        m_outputs->open("-") << help();
    } else if (given("version")) {
        m_outputs->open("-") << m_about.name << " (scenario-tools) " << version() << '\n';
    } else {
        body();
        for (const auto& check : m_last_checks) {
            check();
        }
    }
    m_terminal.clear_progress();
    m_outputs->commit();
}

void Tool::run_embedded(const std::vector<std::string>& arguments, Reporter& host, const std::function<void()>& body) {
    declare_common_options();
    m_outputs.emplace();
    m_terminal.forward_to(&host);
    parse(arguments);
    refuse({"help", "version", "output"}, "is only for the command line");
    body();
    m_terminal.forward_to(nullptr);
}

int Tool::run(int argc, const char* const* argv, const std::function<void()>& body) {
    const auto fail = [&](const Error& error, int status) {
        for (const auto& diagnostic : error.diagnostics()) {
            m_terminal.report(diagnostic);
        }
        m_status = status;
    };
    occupy_closed_streams();
    set_signal_handlers();
    declare_common_options();
    m_outputs.emplace();
    std::mutex inputs_mutex;
    observe_inputs([&](const std::string& path) {
        m_outputs->protect(path);
        const std::scoped_lock lock{inputs_mutex};
        if (const std::string name = path == "-" ? "<stdin>" : path; std::ranges::count(m_inputs, name) == 0) {
            m_inputs.push_back(name);
        }
    });
    try {
        run_body({argv + 1, argv + argc}, body);
    } catch (const UsageError& error) {
        fail(error, 2);
        m_terminal.say(fmt::format("Try '{} --help'.", m_about.name));
    } catch (const ClosedPipe&) {
        m_terminal.clear_progress();
        m_outputs.reset();
        end_by_signal(SIGPIPE);
    } catch (const Error& error) {
        fail(error, 1);
    } catch (const std::bad_alloc&) {
        fail(Error{"there is not enough memory for this job", "the manual page says how much it needs"}, 1);
    } catch (const std::exception& error) {
        fail(Error{error.what()}, 1);
    }
    observe_inputs({});
    m_outputs.reset();
    return m_status;
}

}  // namespace scenario::cli
