#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "formats/io/text/json.hpp"
#include "formats/report/frames/reader.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

std::uint32_t passenger_key(std::string_view id) {
    std::uint32_t key{};
    const auto [end, fault] = std::from_chars(id.data(), id.data() + id.size(), key);
    if (fault == std::errc{} && end == id.data() + id.size() && (id.size() == 1 || id.front() != '0')) {
        return key;
    }
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(id));
}

/// From 1970, for an ISO 8601 date and time. Any zone is ignored.
std::optional<double> iso_seconds(const std::string& text) {
    std::tm time{};
    const char* rest = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &time);
    if (rest == nullptr) {
        return std::nullopt;
    }
    double fraction = 0;
    if (*rest == '.') {
        std::from_chars(rest, text.data() + text.size(), fraction, std::chars_format::fixed);
    }
    return static_cast<double>(timegm(&time)) + fraction;
}

/// A frame is an object of plain values and lists of flat objects. Passengers are most of its bytes, so they go
/// straight into their array with no tree in between. Anything nested that it does not know is passed over.
class FrameParser : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit FrameParser(Location where) : m_where{std::move(where)} {}

    ParsedFrame finish() {
        if (!m_has_passengers) {
            refuse(m_board.contains("format-version") ? "a second header stands where a frame should"
                                                      : "this frame has no list of passengers");
        }
        m_frame.seconds = number_on_board("seconds");
        const Json* stamp = find_member(m_board, "timestamp");
        if (!m_frame.seconds && stamp != nullptr && stamp->is_string()) {
            m_frame.seconds = iso_seconds(stamp->get<std::string>());
            if (!m_frame.seconds) {
                refuse(fmt::format("the timestamp {} is not like 2021-01-12T08:35:00",
                                   in_quotes(stamp->get<std::string>())));
            }
        }
        m_frame.total_delay_minutes = number_on_board("totalDelay").value_or(0);
        const Json walking = member(m_board, "walking");
        m_frame.people = walking.is_number_unsigned() ? walking.get<std::size_t>() : m_frame.passengers.size();
        m_frame.last = member(m_board, "last", false) == true;
        m_board["passengerFlights"] = m_flight_ids;
        m_board.erase("passengerLevels");
        if (std::ranges::any_of(m_frame.passengers, [](const auto& passenger) { return passenger.level > 0; })) {
            // The compact encoding has the passengers in this order.
            std::ranges::stable_sort(m_frame.passengers, {}, &ParsedPassenger::key);
            std::vector<std::uint16_t> levels(m_frame.passengers.size());
            std::ranges::transform(m_frame.passengers, levels.begin(), &ParsedPassenger::level);
            m_board["passengerLevels"] = levels;
        }
        m_frame.board = json_text(m_board);
        return std::move(m_frame);
    }

    bool null() override { return other(nullptr); }
    bool boolean(bool value) override { return other(value); }
    bool number_integer(number_integer_t value) override { return number(value); }
    bool number_unsigned(number_unsigned_t value) override { return number(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return number(value); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool string(string_t& value) override {
        if (!in_passenger()) {
            return other(value);
        }
        passenger_text(value);
        return true;
    }

    bool key(string_t& name) override {
        if (m_depth == in_frame || m_depth == in_item) {
            m_key = name;
        }
        return true;
    }

    bool start_object(std::size_t /*size*/) override {
        if (m_depth == in_frame) {
            require_no_list();
        } else if (m_depth == in_list && m_list == List::passengers) {
            m_frame.passengers.emplace_back();
            m_has = {};
        } else if (m_depth == in_list && m_list == List::board) {
            if (m_items.size() == most_items) {
                refuse(fmt::format("this frame has more {} than the limit of {}", m_list_name, most_items));
            }
            m_items.push_back(Json::object());
        }
        return enter();
    }

    bool end_object() override {
        if (in_passenger() && !(m_has.id && m_has.x && m_has.y)) {
            refuse(fmt::format("passenger {} of this frame needs {}", m_frame.passengers.size(),
                               m_has.id ? "numbers for x and y" : "an id"));
        }
        --m_depth;
        return true;
    }

    bool start_array(std::size_t /*size*/) override {
        require_no_object();
        if (m_depth == in_frame &&
            (names_list() || m_key == "checkpoints" || m_key == "parked" || m_key == "shelters")) {
            m_list = m_key == "passengers" ? List::passengers : List::board;
            m_list_name = m_key;
            m_has_passengers = m_has_passengers || m_list == List::passengers;
        }
        return enter();
    }

    bool end_array() override {
        if (--m_depth == in_frame && std::exchange(m_list, List::none) == List::board) {
            m_board[m_list_name] = std::exchange(m_items, Json::array());
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        m_where.column = position;
        return false;
    }

    [[nodiscard]] const Location& where() const { return m_where; }

private:
    enum class List { none, passengers, board };
    static constexpr int in_frame = 1;
    static constexpr int in_list = 2;
    static constexpr int in_item = 3;
    static constexpr int deepest = 64;
    static constexpr std::size_t most_items = 50'000;
    static constexpr std::size_t most_keys = 100;
    static constexpr double largest = 1e12;

    [[noreturn]] void refuse(const std::string& message) const { throw Error{m_where, message}; }

    [[nodiscard]] bool in_passenger() const { return m_depth == in_item && m_list == List::passengers; }
    [[nodiscard]] bool names_list() const { return m_key == "passengers" || m_key == "flights" || m_key == "gates"; }

    bool enter() {
        if (++m_depth > deepest) {
            refuse(fmt::format("the JSON is nested deeper than the limit of {}", deepest));
        }
        return true;
    }

    /// For a value that is not an object.
    void require_no_object() const {
        if (m_depth == 0) {
            refuse("a frame must be a JSON object");
        }
        if (m_depth == in_list && m_list != List::none) {
            refuse(fmt::format("{} must be a list of objects", m_list_name));
        }
    }

    /// For a value of the frame that is not a list.
    void require_no_list() const {
        if (names_list()) {
            refuse(fmt::format("{} must be a list of objects", m_key));
        }
    }

    [[nodiscard]] std::optional<double> number_on_board(const char* name) const {
        const Json* value = find_member(m_board, name);
        if (value == nullptr || value->is_null()) {
            return std::nullopt;
        }
        if (!value->is_number() || std::abs(value->get<double>()) > largest) {
            refuse(fmt::format("{} is {}, not a number within 1e12 of zero", name, in_quotes(json_text(*value))));
        }
        return value->get<double>();
    }

    template <typename Number>
    bool number(Number value) {
        if (!in_passenger()) {
            return other(value);
        }
        const std::string_view key = m_key;
        if (key == "x" || key == "y") {
            const bool fits = std::abs(static_cast<double>(value)) <= largest;
            ParsedPassenger& passenger = m_frame.passengers.back();
            (key == "x" ? passenger.x_pixels : passenger.y_pixels) = fits ? static_cast<float>(value) : 0;
            (key == "x" ? m_has.x : m_has.y) = fits;
        } else if (key == "level") {
            const auto level = static_cast<double>(value);
            m_frame.passengers.back().level = static_cast<std::uint16_t>(level >= 0 && level <= 0xFFFF ? level : 0);
        } else {
            passenger_text(fmt::to_string(value));
        }
        return true;
    }

    void passenger_text(const std::string& value) {
        const std::string_view key = m_key;
        ParsedPassenger& passenger = m_frame.passengers.back();
        if (key == "id") {
            passenger.key = passenger_key(value);
            m_has.id = true;
        } else if (key == "state") {
            const auto index = std::ranges::find(passenger_state_names, value) - passenger_state_names.begin();
            passenger.state = static_cast<FramePassenger::State>(index < std::ssize(passenger_state_names) ? index : 0);
        } else if (key == "flightId" && m_flight_ids.size() < most_items) {
            const auto [entry, is_new] = m_flight_index.try_emplace(value, m_flight_ids.size());
            if (is_new) {
                m_flight_ids.push_back(value);
            }
            passenger.flight = static_cast<std::uint16_t>(entry->second);
        }
    }

    bool other(Json value) {
        require_no_object();
        if (m_depth == in_frame) {
            require_no_list();
            set(m_board, std::move(value));
        } else if (m_depth == in_item && m_list == List::board) {
            set(m_items[m_items.size() - 1], std::move(value));
        }
        return true;
    }

    void set(Json& object, Json value) const {
        if (object.size() == most_keys) {
            refuse(fmt::format("an object has more keys than the limit of {}", most_keys));
        }
        object[m_key] = std::move(value);
    }

    Location m_where;
    ParsedFrame m_frame;
    Json m_board = Json::object();
    Json m_items = Json::array();
    std::vector<std::string> m_flight_ids;
    std::unordered_map<std::string, std::size_t> m_flight_index;
    int m_depth{};
    List m_list{};
    std::string m_list_name;
    std::string m_key;
    bool m_has_passengers{};
    struct {
        bool id{};
        bool x{};
        bool y{};
    } m_has;
};

}  // namespace

ParsedFrame parse_frame(const Source& line, std::size_t number) {
    FrameParser parser{Location{line.name, number}};
    if (nlohmann::json::sax_parse(line.bytes, &parser)) {
        return parser.finish();
    }
    Location where = parser.where();
    if (where.column > line.bytes.size()) {
        throw Error{Location{line.name, number}, "this frame is cut short",
                    "the program that wrote it may have been stopped, or its disk may be full"};
    }
    where.excerpt = line.bytes;
    throw Error{where, "this frame is not valid JSON"};
}

}  // namespace scenario
