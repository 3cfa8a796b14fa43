#include "tools/simview/playback/compact.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace scenario::view {
namespace {

static_assert(std::endian::native == std::endian::little, "the compact encoding is little-endian");

template <typename Value>
void append_value(std::string& bytes, Value value) {
    bytes.resize(bytes.size() + sizeof value);
    std::memcpy(bytes.data() + bytes.size() - sizeof value, &value, sizeof value);
}

}  // namespace

std::string encode_compact(ParsedFrame frame, double seconds) {
    // In order of key, the page pairs two frames' people in one pass.
    std::ranges::stable_sort(frame.passengers, {}, &ParsedPassenger::key);

    std::string bytes;
    const auto append_column = [&](const auto& value_of) {
        for (const ParsedPassenger& passenger : frame.passengers) {
            append_value(bytes, std::invoke(value_of, passenger));
        }
    };
    append_value(bytes, seconds);
    append_value(bytes, static_cast<std::uint32_t>(frame.passengers.size()));
    append_column(&ParsedPassenger::key);
    append_column(&ParsedPassenger::x_pixels);
    append_column(&ParsedPassenger::y_pixels);
    append_column(&ParsedPassenger::flight);
    append_column([](const ParsedPassenger& passenger) { return static_cast<std::uint8_t>(passenger.state); });
    return bytes + frame.board;
}

}  // namespace scenario::view
