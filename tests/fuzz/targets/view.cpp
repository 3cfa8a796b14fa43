#include <algorithm>
#include <memory>

#include "formats/report/frames/reader.hpp"
#include "tests/fuzz/targets/readers.hpp"
#include "tools/simview/playback/channels.hpp"
#include "tools/simview/playback/compact.hpp"
#include "tools/simview/playback/guard.hpp"

namespace scenario::fuzz {
namespace {

const view::Timeline& three_frames() {
    static const auto timeline = [] {
        auto made = std::make_unique<view::Timeline>();
        made->set_header({.frame_seconds = 10, .json = "{}"});
        for (const double seconds : {0, 10, 20}) {
            made->add("{}", {.board = "{}"}, seconds);
        }
        made->set_complete();
        return made;
    }();
    return *timeline;
}

}  // namespace

void frames(const Source& input) {
    std::string_view rest = input.bytes;
    // Small pieces, so that line ends fall across them.
    FrameLines lines{input.name, [&](std::span<char> buffer) {
                         const std::size_t count = rest.copy(buffer.data(), std::min<std::size_t>(buffer.size(), 61));
                         rest.remove_prefix(count);
                         return count;
                     }};
    if (lines.next()) {
        static_cast<void>(parse_frames_header(lines.line(), lines.number()));
    }
    while (lines.next()) {
        const ParsedFrame frame = parse_frame(lines.line(), lines.number());
        static_cast<void>(view::encode_compact(frame, frame.seconds.value_or(0)));
    }
}

/// The parts are what a client sends: a Host header, an Origin header, and then messages.
void viewer(const Source& input) {
    const auto parts = parts_of(input, 2);
    const view::Request request{.hosts = {parts[0].bytes}, .origins = {parts[1].bytes}, .websocket = true};
    const view::Guard guard{.hosts = {"localhost"}, .origins = {"https://example.org"}};
    if (!guard.allows_host(request) || !guard.allows_origin(request)) {
        throw Error{"the request is forbidden"};
    }
    const auto channel = view::compact_channel(three_frames(), {}, "", view::Heartbeat::off);
    for (const Source& message : std::span{parts}.subspan(2)) {
        if (!channel->receive(message.bytes)) {
            throw Error{"the connection is closed"};
        }
        while (channel->next()) {
        }
    }
}

}  // namespace scenario::fuzz
