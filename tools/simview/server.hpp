#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tools/simview/playback/site.hpp"

namespace scenario::view {

/// Carries a Site over HTTP and websockets, on one thread. It decides nothing about what is served or to whom.
class Server {
public:
    /// Listens at once on an IP address; port 0 is any free one. Throws Error if it cannot.
    Server(const std::string& address, std::uint16_t port);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] std::uint16_t port() const;

    /// Returns after SIGINT or SIGTERM. What the site throws ends it too.
    void run(Site& site);

private:
    class Listener;
    std::unique_ptr<Listener> m_listener;
};

}  // namespace scenario::view
