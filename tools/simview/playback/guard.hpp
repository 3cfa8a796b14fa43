#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/simview/playback/site.hpp"

namespace scenario::view {

/// Whether this is a numeric IPv4 or IPv6 address, without brackets.
[[nodiscard]] bool is_ip_address(const std::string& text);

/// `localhost`, an address in 127.0.0.0/8, or `::1`.
[[nodiscard]] bool is_loopback(const std::string& host);

/// The host of `HOST[:PORT]`, in lower case and without brackets. Absent if the text is anything else.
[[nodiscard]] std::optional<std::string> host_of(std::string_view authority);

/// `http[s]://HOST[:PORT]` as a browser sends it, or `null`. Absent if the text is anything else.
[[nodiscard]] std::optional<std::string> origin_of(std::string_view url);

/// Keeps other sites out of a browser's way to us: the Host check stops DNS rebinding, and the Origin check stops a
/// foreign page from opening our websocket.
struct Guard {
    std::vector<std::string> hosts;    ///< As host_of() gives them.
    std::vector<std::string> origins;  ///< As origin_of() gives them.

    [[nodiscard]] bool allows_host(const Request& request) const;
    /// A client that is no browser sends no Origin, and passes.
    [[nodiscard]] bool allows_origin(const Request& request) const;
};

}  // namespace scenario::view
