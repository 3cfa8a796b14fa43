#include "tools/simview/playback/channels.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/io/text/json.hpp"

namespace scenario::view {
namespace {

Message text_message(std::string text) {
    return {std::make_shared<const std::string>(std::move(text))};
}

class PlainChannel : public Channel {
public:
    explicit PlainChannel(JoinBroadcast join) : m_join{std::move(join)} {}

    std::optional<Message> next() override {
        if (!m_broadcast) {
            m_broadcast = m_join();
        }
        if (m_broadcast->frame() == m_sent.lock()) {
            return std::nullopt;
        }
        m_sent = m_broadcast->frame();
        return Message{m_broadcast->frame()};
    }

    bool receive(std::string_view /*text*/) override { return false; }

private:
    JoinBroadcast m_join;
    std::shared_ptr<const Broadcast> m_broadcast;
    std::weak_ptr<const std::string> m_sent;
};

class CompactChannel : public Channel {
public:
    CompactChannel(const Timeline& timeline, const Pace& pace, std::string run_name, Heartbeat heartbeat)
        : m_timeline{timeline}, m_pace{pace}, m_run_name{std::move(run_name)}, m_heartbeat{heartbeat} {}

    std::optional<Message> next() override {
        if (!m_greeted && m_timeline.header()) {
            return greeting();
        }
        if (m_heartbeat == Heartbeat::on && Clock::now() >= m_next_beat) {
            m_next_beat = Clock::now() + std::chrono::seconds{1};
            return text_message(R"({"type":"alive"})");
        }
        if (!m_greeted) {
            return std::nullopt;
        }
        const Timeline::Status status = m_timeline.status();
        if (status != m_told && Clock::now() >= m_next_telling) {
            return summary(status);
        }
        if (!m_wanted || status.frames == 0) {
            return std::nullopt;
        }
        const auto [after, seconds] = *std::exchange(m_wanted, std::nullopt);
        const std::size_t index = after ? m_timeline.index_after(seconds) : m_timeline.index_at(seconds);
        return Message{std::make_shared<const std::string>(m_timeline.read(index, Timeline::Encoding::compact)), true};
    }

    bool receive(std::string_view text) override {
        const Json request = try_parse_json(text).value_or(nullptr);
        if (!request.is_object() || request.size() != 1 || !request.begin()->is_number() ||
            !(request.contains("at") || request.contains("after"))) {
            return false;
        }
        m_wanted = {request.contains("after"), request.begin()->get<double>()};
        return true;
    }

private:
    static constexpr std::size_t chart_samples = 480;
    static constexpr std::chrono::milliseconds telling_interval{200};

    struct Wanted {
        bool after{};
        double seconds{};
    };

    Message greeting() {
        m_greeted = true;
        return text_message(fmt::format(R"({{"type":"hello","fps":{},"speed":{},"loop":{},"run":"{}","header":{}}})",
                                        m_pace.fps, m_pace.speed ? fmt::format("{}", *m_pace.speed) : "null",
                                        m_pace.loop, m_run_name, m_timeline.header()->json));
    }

    Message summary(const Timeline::Status& status) {
        m_told = status;
        m_next_telling = Clock::now() + telling_interval;
        Json samples = Json::array();
        for (const auto& sample : m_timeline.samples(chart_samples)) {
            samples.push_back({sample.seconds, sample.people, sample.total_delay_minutes});
        }
        return text_message(json_text({{"type", "timeline"},
                                       {"frames", status.frames},
                                       {"complete", status.complete},
                                       {"faults", status.faults},
                                       {"firstFault", status.first_fault},
                                       {"samples", std::move(samples)}}));
    }

    const Timeline& m_timeline;
    Pace m_pace;
    std::string m_run_name;
    Heartbeat m_heartbeat;
    Clock::time_point m_next_beat;
    bool m_greeted{};
    Timeline::Status m_told;
    Clock::time_point m_next_telling;
    std::optional<Wanted> m_wanted;
};

}  // namespace

std::unique_ptr<Channel> plain_channel(JoinBroadcast join) {
    return std::make_unique<PlainChannel>(std::move(join));
}

std::unique_ptr<Channel> compact_channel(const Timeline& timeline, const Pace& pace, std::string run_name,
                                         Heartbeat heartbeat) {
    return std::make_unique<CompactChannel>(timeline, pace, std::move(run_name), heartbeat);
}

}  // namespace scenario::view
