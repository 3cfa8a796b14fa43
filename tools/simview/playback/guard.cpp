#include "tools/simview/playback/guard.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <algorithm>

#include "libscenario/base/core/words.hpp"

namespace scenario::view {
namespace {

bool consists_of(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

bool is_among(const std::vector<std::string>& list, const std::string& text) {
    return std::ranges::find(list, text) != list.end();
}

std::string_view without_scheme(std::string_view origin) {
    const std::size_t mark = origin.find("://");
    return mark == std::string_view::npos ? std::string_view{} : origin.substr(mark + 3);
}

}  // namespace

bool is_ip_address(const std::string& text) {
    in6_addr address{};
    return inet_pton(AF_INET, text.c_str(), &address) == 1 || inet_pton(AF_INET6, text.c_str(), &address) == 1;
}

bool is_loopback(const std::string& host) {
    return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_ip_address(host));
}

std::optional<std::string> host_of(std::string_view authority) {
    const std::size_t colon = authority.rfind(':');
    if (colon != std::string_view::npos && consists_of(authority.substr(colon + 1), "0123456789")) {
        authority = authority.substr(0, colon);
    }
    std::string host = lower_case(authority);
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
        return is_ip_address(host) ? std::optional{host} : std::nullopt;
    }
    return consists_of(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_") ? std::optional{host} : std::nullopt;
}

std::optional<std::string> origin_of(std::string_view url) {
    std::string origin = lower_case(url.substr(0, url.size() - (url.ends_with('/') ? 1 : 0)));
    // A page on the disk has no origin of its own, and browsers name that in two ways.
    if (origin == "null" || origin.starts_with("file:/")) {
        return "null";
    }
    const bool secure = origin.starts_with("https://");
    if (!(secure || origin.starts_with("http://")) || !host_of(without_scheme(origin))) {
        return std::nullopt;
    }
    const std::string_view usual_port = secure ? ":443" : ":80";
    return origin.substr(0, origin.size() - (origin.ends_with(usual_port) ? usual_port.size() : 0));
}

bool Guard::allows_host(const Request& request) const {
    const auto host = request.hosts.size() == 1 ? host_of(request.hosts.front()) : std::nullopt;
    return host && (is_loopback(*host) || is_among(hosts, *host));
}

bool Guard::allows_origin(const Request& request) const {
    return std::ranges::all_of(request.origins, [&](const std::string& header) {
        const auto origin = origin_of(header);
        if (!origin) {
            return false;
        }
        const std::string_view authority = without_scheme(*origin);
        const bool is_our_page = allows_host(request) && authority == lower_case(request.hosts.front());
        return is_our_page || is_loopback(host_of(authority).value_or("")) || is_among(origins, *origin);
    });
}

}  // namespace scenario::view
