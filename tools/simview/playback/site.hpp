#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All that the server knows of the viewer. Boost.Beast is slow to compile, so nothing else is on its side of this line.

namespace scenario::view {

using Clock = std::chrono::steady_clock;

struct Request {
    std::string method;
    std::string target;
    std::vector<std::string> hosts;    ///< Every Host header.
    std::vector<std::string> origins;  ///< Every Origin header.
    bool websocket{};
};

struct Message {
    std::shared_ptr<const std::string> bytes;
    bool binary{};
};

/// Our side of one websocket.
class Channel {
public:
    virtual ~Channel() = default;

    /// What to send now, if anything. It is asked only once the message before has gone, so nothing queues up.
    virtual std::optional<Message> next() = 0;
    /// Takes a text message. False closes the connection.
    virtual bool receive(std::string_view text) = 0;
};

struct Response {
    unsigned status{200};
    std::string_view content_type;
    std::string_view body;             ///< It outlives the server.
    std::unique_ptr<Channel> channel;  ///< Present to accept a websocket.
};

class Site {
public:
    virtual ~Site() = default;

    virtual Response respond(const Request& request) = 0;
    /// Lets time pass, and says when to call again. Every idle channel is then asked for its next message.
    virtual Clock::time_point tick(Clock::time_point now) = 0;
};

}  // namespace scenario::view
