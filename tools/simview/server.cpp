#include "tools/simview/server.hpp"

#include <scenario/diagnostic.hpp>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include <csignal>
#include <functional>
#include <utility>

namespace scenario::view {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::size_t most_connections = 900;
constexpr std::size_t longest_header_bytes = 32'768;
constexpr std::size_t longest_message_bytes = 4096;
/// Small, so that a client which stalls and recovers does not first get minutes of stale frames.
constexpr int send_buffer_bytes = 1 << 18;

/// One HTTP request, which may turn into a websocket. It lives as long as an operation on it is pending.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, Site& site) : m_stream{std::move(socket)}, m_site{site} {}

    void start() {
        m_parser.header_limit(longest_header_bytes);
        http::async_read(m_stream.next_layer(), m_buffer, m_parser, then(&Connection::answer));
    }

    void tick() { Clock::now() < m_deadline ? send_next() : drop(); }

    void send_next() {
        if (!m_open || m_sending) {
            return;
        }
        m_sending = m_channel->next();
        if (m_sending) {
            m_stream.binary(m_sending->binary);
            m_stream.async_write(asio::buffer(*m_sending->bytes), then(&Connection::sent));
        }
    }

    void close(websocket::close_code code) {
        if (std::exchange(m_open, false)) {
            m_stream.async_close(code, [self = shared_from_this()](beast::error_code) { self->drop(); });
        } else {
            drop();
        }
    }

private:
    using Step = void (Connection::*)();

    /// A handler that goes on with `step`, or drops the connection if the operation failed.
    struct Handler {
        std::shared_ptr<Connection> self;
        Step step;

        void operator()(beast::error_code fault, std::size_t /*bytes*/ = 0) const {
            std::invoke(fault ? &Connection::drop : step, *self);
        }
    };

    Handler then(Step step) { return {shared_from_this(), step}; }

    void drop() {
        m_open = false;
        m_channel.reset();
        beast::close_socket(m_stream.next_layer());
    }

    [[nodiscard]] std::vector<std::string> headers(http::field name) const {
        std::vector<std::string> values;
        for (auto [at, end] = m_parser.get().equal_range(name); at != end; ++at) {
            values.emplace_back(at->value());
        }
        return values;
    }

    void answer() {
        const auto& request = m_parser.get();
        Response response =
            m_site.respond({std::string{request.method_string()}, std::string{request.target()},
                            headers(http::field::host), headers(http::field::origin), websocket::is_upgrade(request)});
        if (response.channel) {
            m_channel = std::move(response.channel);
            m_deadline = Clock::time_point::max();
            m_stream.set_option(websocket::stream_base::timeout::suggested(beast::role_type::server));
            m_stream.read_message_max(longest_message_bytes);
            m_stream.auto_fragment(false);
            m_stream.async_accept(request, then(&Connection::opened));
            return;
        }
        m_response.result(response.status);
        m_response.keep_alive(false);
        m_response.set(http::field::content_type, std::string{response.content_type});
        m_response.set(http::field::cache_control, "no-cache");
        m_response.set("X-Content-Type-Options", "nosniff");
        m_response.content_length(response.body.size());
        if (request.method() != http::verb::head) {
            m_response.body() = response.body;
        }
        http::async_write(m_stream.next_layer(), m_response, then(&Connection::drop));
    }

    void opened() {
        m_open = m_channel != nullptr;
        listen();
    }

    void listen() {
        m_buffer.clear();
        m_stream.async_read(m_buffer, then(&Connection::received));
        send_next();
    }

    void received() {
        if (!m_open) {
            return;
        }
        if (m_stream.got_text() && m_channel->receive(beast::buffers_to_string(m_buffer.data()))) {
            listen();
        } else {
            close(websocket::close_code::policy_error);
        }
    }

    void sent() {
        m_sending.reset();
        send_next();
    }

    // Beast's tcp_stream would keep the deadline, but adds a third to this file's compile time.
    websocket::stream<tcp::socket, false> m_stream;
    Clock::time_point m_deadline{Clock::now() + 20s};  ///< For a request and its response.
    Site& m_site;
    beast::flat_buffer m_buffer;
    http::request_parser<http::empty_body> m_parser;
    http::response<http::string_body> m_response;
    std::unique_ptr<Channel> m_channel;
    std::optional<Message> m_sending;
    bool m_open{};
};

}  // namespace

class Server::Listener {
public:
    explicit Listener(const tcp::endpoint& endpoint) : m_acceptor{m_context, endpoint} {
        // Accepted sockets inherit these.
        m_acceptor.set_option(tcp::no_delay{true});
        m_acceptor.set_option(tcp::socket::send_buffer_size{send_buffer_bytes});
    }

    [[nodiscard]] std::uint16_t port() const { return m_acceptor.local_endpoint().port(); }

    void run(Site& site) {
        m_signals.async_wait([this](beast::error_code, int) { m_context.stop(); });
        tick(site);
        m_context.run();

        // Clients get a moment to hear that we are going.
        m_acceptor.close();
        m_timer.cancel();
        each_connection([](Connection& connection) { connection.close(websocket::close_code::going_away); });
        m_context.restart();
        m_context.run_for(300ms);
    }

private:
    template <typename Action>
    void each_connection(const Action& action) {
        std::erase_if(m_connections, [](const auto& connection) { return connection.expired(); });
        for (const auto& connection : m_connections) {
            if (const auto alive = connection.lock()) {
                action(*alive);
            }
        }
    }

    /// After a failure, such as having no descriptor left, the next tick tries again.
    void accept(Site& site) {
        m_accepting = true;
        m_acceptor.async_accept([this, &site](beast::error_code fault, tcp::socket socket) {
            m_accepting = false;
            if (fault || !m_acceptor.is_open()) {
                return;
            }
            if (m_connections.size() < most_connections) {
                const auto connection = std::make_shared<Connection>(std::move(socket), site);
                m_connections.push_back(connection);
                connection->start();
            }
            accept(site);
        });
    }

    void tick(Site& site) {
        if (!m_accepting) {
            accept(site);
        }
        m_timer.expires_at(site.tick(Clock::now()));
        each_connection([](Connection& connection) { connection.tick(); });
        m_timer.async_wait([this, &site](beast::error_code) {
            if (m_acceptor.is_open()) {
                tick(site);
            }
        });
    }

    asio::io_context m_context{1};
    tcp::acceptor m_acceptor;
    asio::signal_set m_signals{m_context, SIGINT, SIGTERM};
    asio::steady_timer m_timer{m_context};
    std::vector<std::weak_ptr<Connection>> m_connections;
    bool m_accepting{};
};

Server::Server(const std::string& address, std::uint16_t port) {
    try {
        m_listener = std::make_unique<Listener>(tcp::endpoint{asio::ip::make_address(address), port});
    } catch (const boost::system::system_error& error) {
        throw Error{"cannot listen on port " + std::to_string(port) + " of " + address + ": " + error.code().message(),
                    "choose another with --port or --host; --port 0 takes any free port"};
    }
}

Server::~Server() = default;

std::uint16_t Server::port() const {
    return m_listener->port();
}

void Server::run(Site& site) {
    m_listener->run(site);
}

}  // namespace scenario::view
