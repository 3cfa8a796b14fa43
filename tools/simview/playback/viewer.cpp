#include "tools/simview/playback/viewer.hpp"

#include <algorithm>
#include <utility>

#include "libscenario/base/core/words.hpp"
#include "tools/simview/playback/channels.hpp"

namespace scenario::view {
namespace {

Response refusal(unsigned status, std::string_view reason) {
    return {status, "text/plain; charset=utf-8", reason};
}

}  // namespace

Viewer::Viewer(std::span<const PageFile> files, const Timeline& timeline, const Feed& feed, const Pace& pace,
               Guard guard)
    : m_files{files}, m_timeline{timeline}, m_feed{feed}, m_pace{pace}, m_guard{std::move(guard)} {}

Response Viewer::respond(const Request& request) {
    if (!m_guard.allows_host(request)) {
        return refusal(403, "simview does not answer to this host name. Start it with --allow-host NAME.\n");
    }
    if (request.method != "GET" && request.method != "HEAD") {
        return refusal(405, "simview answers only GET and HEAD.\n");
    }
    const std::string_view target = request.target;
    const std::string_view path = target.substr(0, target.find('?'));
    if (request.websocket && !m_guard.allows_origin(request)) {
        return refusal(403, "simview does not serve pages from this origin. Start it with --allow-origin URL.\n");
    }
    if (request.websocket && path == "/") {
        return {.channel = open_channel(target.substr(path.size()))};
    }
    const auto file = std::ranges::find(m_files, path == "/" ? "/index.html" : path, &PageFile::path);
    if (request.websocket || file == m_files.end()) {
        return refusal(404, "simview has no such file.\n");
    }
    return {200, file->content_type, file->bytes};
}

std::unique_ptr<Channel> Viewer::open_channel(std::string_view query) {
    if (const auto settings = split(query, "?&"); std::ranges::count(settings, "encoding=compact") > 0) {
        const bool beats = std::ranges::count(settings, "heartbeat=on") > 0;
        return compact_channel(m_timeline, m_pace, m_feed.run_name(), beats ? Heartbeat::on : Heartbeat::off);
    }
    return plain_channel([this] {
        auto broadcast = m_broadcast.lock();
        if (!broadcast) {
            m_broadcast = broadcast = std::make_shared<Broadcast>(m_timeline, m_pace);
        }
        return broadcast;
    });
}

Clock::time_point Viewer::tick(Clock::time_point now) {
    m_feed.check();
    const auto latest = now + std::chrono::milliseconds{50};
    const auto broadcast = m_broadcast.lock();
    if (!broadcast) {
        return latest;
    }
    broadcast->tick(now);
    return broadcast->frame() ? std::min(latest, broadcast->due()) : latest;
}

}  // namespace scenario::view
