#pragma once

#include <functional>
#include <memory>
#include <string>

#include "tools/simview/playback/broadcast.hpp"
#include "tools/simview/playback/site.hpp"
#include "tools/simview/playback/timeline.hpp"

namespace scenario::view {

enum class Heartbeat { off, on };

using JoinBroadcast = std::function<std::shared_ptr<const Broadcast>()>;

/// The original's protocol: the client says nothing, and gets the broadcast's present frame whenever it can take one.
/// It joins only once the handshake is over, so that the first client does not miss the first frame.
[[nodiscard]] std::unique_ptr<Channel> plain_channel(JoinBroadcast join);

/// The page's protocol: it keeps its own clock, and asks for one frame at a time. frames(5) describes it.
[[nodiscard]] std::unique_ptr<Channel> compact_channel(const Timeline& timeline, const Pace& pace, std::string run_name,
                                                       Heartbeat heartbeat);

}  // namespace scenario::view
