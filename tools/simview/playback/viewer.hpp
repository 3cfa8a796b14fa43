#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "tools/simview/page.hpp"
#include "tools/simview/playback/broadcast.hpp"
#include "tools/simview/playback/feed.hpp"
#include "tools/simview/playback/guard.hpp"
#include "tools/simview/playback/site.hpp"
#include "tools/simview/playback/timeline.hpp"

namespace scenario::view {

/// What simview serves: the page's files, and the frames in either protocol.
class Viewer : public Site {
public:
    Viewer(std::span<const PageFile> files, const Timeline& timeline, const Feed& feed, const Pace& pace, Guard guard);

    Response respond(const Request& request) override;
    Clock::time_point tick(Clock::time_point now) override;

private:
    std::unique_ptr<Channel> open_channel(std::string_view query);

    std::span<const PageFile> m_files;
    const Timeline& m_timeline;
    const Feed& m_feed;
    Pace m_pace;
    Guard m_guard;
    std::weak_ptr<Broadcast> m_broadcast;  ///< Its listeners own it, so it starts anew once all have left.
};

}  // namespace scenario::view
