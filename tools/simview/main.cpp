#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "libscenario/base/core/words.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/simview/page.hpp"
#include "tools/simview/playback/viewer.hpp"
#include "tools/simview/server.hpp"

namespace {

using namespace scenario;

std::string parse_address(std::string_view typed) {
    std::string address = lower_case(typed) == "localhost" ? "127.0.0.1" : lower_case(typed);
    if (!view::is_ip_address(address)) {
        throw Error{in_quotes(typed) + " is not an IP address", "0.0.0.0 stands for every address of this machine"};
    }
    return address;
}

std::string parse_host(std::string_view typed) {
    if (auto host = view::is_ip_address(std::string{typed}) ? lower_case(typed) : view::host_of(typed)) {
        return *host;
    }
    throw Error{in_quotes(typed) + " is not a host name such as lab.example.org"};
}

std::string parse_origin(std::string_view typed) {
    if (auto origin = view::origin_of(typed)) {
        return *origin;
    }
    throw Error{in_quotes(typed) + " is not an origin such as https://lab.example.org", "leave out any path"};
}

/// An option's value, or else that of the variable that the original's server reads.
template <typename Value>
std::optional<Value> or_variable(const std::optional<Value>& typed, const char* name, const cli::Parser<Value>& parse) {
    const char* text = std::getenv(name);
    if (typed || text == nullptr || *text == '\0') {
        return typed;
    }
    try {
        return parse(text);
    } catch (const Error& error) {
        throw cli::UsageError{fmt::format("the variable {}: {}", name, error.diagnostics().front().message)};
    }
}

class Options {
public:
    explicit Options(cli::Tool& tool)
        : address{tool.option<std::string>({"host", "ADDRESS", "where to listen"}, "127.0.0.1", parse_address)},
          m_port{tool.optional({"port", "N", "0 is any free one (default $WS_PORT, or 8081)"}, port_parser())},
          m_fps{tool.optional({"fps", "N", "the most frames to send in a second (default $FPS, or 30)"}, fps_parser())},
          m_speed{tool.optional({"speed", "X", "simulated seconds in a real one (default $FRAMESKIP times --fps)"},
                                speed_parser())},
          m_loop{tool.flag("loop", "start again after the last frame")},
          m_hosts{tool.repeated<std::string>({"allow-host", "NAME", "answer to this host name too"}, parse_host)},
          m_origins{tool.repeated<std::string>({"allow-origin", "URL", "let pages from this origin connect too"},
                                               parse_origin)} {}

    [[nodiscard]] std::uint16_t port() const {
        return static_cast<std::uint16_t>(or_variable(m_port, "WS_PORT", port_parser()).value_or(8081));
    }

    [[nodiscard]] view::Pace pace() const {
        view::Pace pace{or_variable(m_fps, "FPS", fps_parser()).value_or(view::Pace{}.fps), m_speed, m_loop};
        if (const auto skip = or_variable(m_speed, "FRAMESKIP", speed_parser()); skip && !m_speed) {
            pace.speed = *skip * pace.fps;
        }
        return pace;
    }

    [[nodiscard]] view::Guard guard() const {
        view::Guard guard{m_hosts, m_origins};
        if (!listens_everywhere()) {
            guard.hosts.push_back(address);
        }
        return guard;
    }

    [[nodiscard]] bool listens_everywhere() const { return address == "0.0.0.0" || address == "::"; }

    const std::string& address;

private:
    static cli::Parser<int> port_parser() { return cli::integer(0, 65'535); }
    static cli::Parser<double> fps_parser() { return cli::number(0.01, 10'000); }
    static cli::Parser<double> speed_parser() { return cli::number(0.001, 1e7); }

    const std::optional<int>& m_port;
    const std::optional<double>& m_fps;
    const std::optional<double>& m_speed;
    const bool& m_loop;
    const std::vector<std::string>& m_hosts;
    const std::vector<std::string>& m_origins;
};

void save_page(Outputs& outputs, const std::filesystem::path& folder) {
    outputs.create_folder(folder);
    for (const auto& file : view::page_files()) {
        outputs.open(folder / file.path.substr(1)) << file.bytes;
    }
}

void announce(cli::Terminal& terminal, const Options& options, std::uint16_t port) {
    const std::string host = options.listens_everywhere() ? "localhost" : options.address;
    const bool is_ipv6 = host.find(':') != std::string::npos;
    terminal.say(
        fmt::format("simview: watch at http://{}:{}/ (Ctrl-C stops it)", is_ipv6 ? "[" + host + "]" : host, port));
    if (options.listens_everywhere() && options.guard().hosts.empty()) {
        terminal.note({}, "other machines are refused until --allow-host gives the name that they know this one by");
    }
}

/// These two give the number of lines that were left out.
std::size_t serve(cli::Terminal& terminal, const std::string& path, const Options& options) {
    const view::Pace pace = options.pace();
    const std::uint16_t port = options.port();
    view::Timeline timeline;
    const view::Feed feed{path, timeline, terminal};
    view::Viewer viewer{view::page_files(), timeline, feed, pace, options.guard()};
    view::Server server{options.address, port};
    announce(terminal, options, server.port());
    server.run(viewer);
    return timeline.status().faults;
}

std::size_t check(cli::Terminal& terminal, const std::string& path) {
    view::Timeline timeline;
    view::Feed{path, timeline, terminal}.finish();
    const auto status = timeline.status();
    terminal.say(fmt::format("simview: {} over {:g} simulated seconds", counted(status.frames, "frame"),
                             timeline.seconds(status.frames - 1) - timeline.seconds(0)));
    return status.faults;
}

}  // namespace

int main(int argc, char* argv[]) {
    cli::Tool tool{{.name = "simview",
                    .summary = "watch the airport or the town in a browser",
                    .usage = "[FRAMES] [OPTION...]",
                    .example = "layoutgen --generate pier | pathfield | gatesim --format frames | simview"}};
    const auto& path = tool.operand("FRAMES");
    const Options options{tool};
    const auto& only_check = tool.flag("check", "only read the frames, and report any bad lines");
    const auto& folder =
        tool.optional({"save-page", "DIR", "only write the page's files, for a static host"}, cli::text());
    tool.describe_output("FILE", "not used: simview writes no data");

    return tool.run(argc, argv, [&] {
        tool.refuse({"output"}, "has no use, since simview writes no data; to keep the frames, pipe them through tee");
        if (folder) {
            tool.refuse({"check"}, "cannot be combined with --save-page");
            if (path) {
                throw cli::UsageError{"--save-page takes no frames", "drop a recording on the saved page to play it"};
            }
            save_page(tool.outputs(), *folder);
            return;
        }
        const std::string input = path.value_or("-");
        if ((only_check ? check(tool.terminal(), input) : serve(tool.terminal(), input, options)) > 0) {
            tool.set_failed();
        }
    });
}
