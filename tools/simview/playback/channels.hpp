#pragma once

#include <memory>

#include "tools/simview/playback/broadcast.hpp"
#include "tools/simview/playback/site.hpp"
#include "tools/simview/playback/timeline.hpp"

namespace scenario::view {

/// The original's protocol: the client says nothing, and gets the broadcast's present frame whenever it can take one.
[[nodiscard]] std::unique_ptr<Channel> plain_channel(std::shared_ptr<const Broadcast> broadcast);

/// The page's protocol: it keeps its own clock, and asks for one frame at a time. frames(5) describes it.
[[nodiscard]] std::unique_ptr<Channel> compact_channel(const Timeline& timeline, const Pace& pace);

}  // namespace scenario::view
