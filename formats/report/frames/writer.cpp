#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <iterator>
#include <string_view>
#include <utility>

#include "formats/io/text/json.hpp"
#include "formats/pedestrian/layout/json.hpp"
#include "formats/report/frames/frames.hpp"

namespace scenario {
namespace {

/// Keys with their punctuation go in as they are; text is quoted.
void add_text(std::string& line, std::string_view key, std::string_view text) {
    line += key;
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        line += '"';
        line += text;
        line += '"';
    } else {
        line += json_text(Json(text));
    }
}

/// Rounds to a whole number of steps, of which there are `steps` in one unit.
void add_number(std::string& line, std::string_view key, double value, double steps) {
    line += key;
    // Adding zero turns -0 into 0.
    fmt::format_to(std::back_inserter(line), FMT_COMPILE("{}"), std::round(value * steps) / steps + 0.0);
}

template <typename Item, typename Add>
void add_list(std::string& line, std::string_view key, const std::vector<Item>& items, const Add& add) {
    line += key;
    line += '[';
    for (const Item& item : items) {
        if (&item != items.data()) {
            line += ',';
        }
        add(item);
    }
    line += ']';
}

/// ISO 8601 without a zone, with milliseconds only where there are any.
std::string iso_time(std::chrono::sys_days first_day, double seconds) {
    namespace chrono = std::chrono;
    const auto moment = first_day + chrono::milliseconds{std::llround(seconds * 1000)};
    const auto day = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day date{day};
    const chrono::hh_mm_ss time{moment - day};
    const auto milliseconds = time.subseconds().count();
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, time.hours().count(), time.minutes().count(), time.seconds().count(),
                       milliseconds == 0 ? "" : fmt::format(".{:03}", milliseconds));
}

/// The power of ten that keeps positions to a centimetre or better.
double steps_per_pixel(double metres_per_pixel) {
    double steps = 1;
    while (metres_per_pixel / steps > 0.01 && steps < 1e9) {
        steps *= 10;
    }
    return steps;
}

}  // namespace

FrameWriter::FrameWriter(std::ostream& out, const Layout& layout, const FrameHeader& header)
    : m_out{out},
      m_kind{header.kind},
      m_first_day{header.first_day},
      m_metres_per_pixel{layout.metres_per_pixel.value_or(1)},
      m_steps_per_pixel{steps_per_pixel(m_metres_per_pixel)} {
    Json fields{{"format-version", frames_format_version},
                {"kind", header.kind == FrameHeader::Kind::airport ? "airport" : "crowd"},
                {"frame-seconds", header.frame_seconds},
                {"marks-last", true}};
    fields["layout"] = layout_to_json(layout);
    if (header.town) {
        fields["town"] = town_json(*header.town);
    }
    m_line = json_text(fields);
    end_line();
}

FrameWriter::~FrameWriter() {
    if (m_line.empty()) {
        return;
    }
    try {
        m_line += std::uncaught_exceptions() == 0 ? R"(,"last":true})" : "}";
        end_line();
    } catch (const Error&) {
        // The bytes stay in the output's buffer, so committing it fails too, and reports why.
        return;
    }
}

Json FrameWriter::town_json(const FrameTown& town) const {
    const auto pixels = [&](double metres) {
        return std::round(metres / m_metres_per_pixel * m_steps_per_pixel) / m_steps_per_pixel + 0.0;
    };
    Json json = Json::object();
    if (const auto& hazard = town.hazard) {
        Json times = Json::array();
        for (const double time : hazard->times) {
            times.push_back(std::isfinite(time) ? Json(std::llround(time)) : Json{});
        }
        json["hazard"] = {{"x", pixels(hazard->corner.x)},
                          {"y", pixels(hazard->corner.y)},
                          {"side", hazard->side / m_metres_per_pixel},
                          {"columns", hazard->columns},
                          {"times", times}};
    }
    for (const auto& mark : town.marks) {
        constexpr std::array states{"indoors", "cut-off", "trapped", "no-room", "stayed", "caught"};
        const auto& last = mark.steps.back();
        const bool ends = last.people == 0;
        json["marks"].push_back({{"x", pixels(mark.metres.x)},
                                 {"y", pixels(mark.metres.y)},
                                 {"state", states.at(static_cast<std::size_t>(mark.state))},
                                 {"people", mark.people},
                                 {"from", mark.steps.front().seconds},
                                 {"until", ends ? Json(last.seconds) : Json{}}});
        if (mark.steps.size() > (ends ? 2U : 1U)) {
            Json& steps = json["marks"].back()["steps"];
            for (const auto& [seconds, people] : mark.steps) {
                steps.push_back(seconds);
                steps.push_back(people);
            }
        }
    }
    for (const auto& shelter : town.shelters) {
        json["shelters"].push_back({{"name", shelter.name},
                                    {"x", pixels(shelter.metres.x)},
                                    {"y", pixels(shelter.metres.y)},
                                    {"capacity", shelter.capacity}});
        if (shelter.destroyed) {
            json["shelters"].back()["destroyed"] = true;
        }
    }
    for (const auto& damage : town.damage) {
        constexpr std::array states{"damaged", "collapsed", "narrowed", "blocked"};
        Json points = Json::array();
        for (const Point point : damage.outline) {
            points.push_back({pixels(point.x), pixels(point.y)});
        }
        json["damage"].push_back(
            {{"state", states.at(static_cast<std::size_t>(damage.state))}, {"name", damage.name}, {"points", points}});
    }
    for (const auto& [from, to] : town.streets) {
        json["streets"].push_back({pixels(from.x), pixels(from.y), pixels(to.x), pixels(to.y)});
    }
    return json;
}

void FrameWriter::write(const Frame& frame) {
    if (!m_line.empty()) {
        m_line += '}';
        end_line();
    }
    add_text(m_line, R"({"timestamp":)", iso_time(m_first_day, frame.seconds));
    add_number(m_line, R"(,"seconds":)", frame.seconds, 1000);
    if (m_kind == FrameHeader::Kind::airport) {
        add_number(m_line, R"(,"totalDelay":)", frame.total_delay_seconds / 60, 100);
    }
    add_list(m_line, R"(,"passengers":)", frame.passengers, [this](const auto& item) { add_passenger(item); });
    add_list(m_line, R"(,"flights":)", frame.flights, [this](const auto& item) { add_flight(item); });
    add_list(m_line, R"(,"gates":)", frame.gates, [this](const auto& item) { add_gate(item); });
    add_additions(frame);
}

/// The keys that a frame has only where there is something to tell.
void FrameWriter::add_additions(const Frame& frame) {
    Json added = Json::object();
    for (const FrameCheckpoint& checkpoint : frame.checkpoints) {
        added["checkpoints"].push_back({{"name", checkpoint.name},
                                        {"goal", checkpoint.goal},
                                        {"queue", checkpoint.queue},
                                        {"servers", checkpoint.servers},
                                        {"wait", std::round(checkpoint.wait_seconds / 6) / 10}});
    }
    for (const FrameParked& aircraft : frame.parked) {
        added["parked"].push_back({{"name", aircraft.name},
                                   {"underTow", aircraft.under_tow},
                                   {"nextGate", aircraft.next_gate},
                                   {"due", iso_time(m_first_day, std::round(aircraft.due_seconds))}});
    }
    if (const auto& counts = frame.counts) {
        added.update({{"indoors", counts->indoors},
                      {"walking", counts->walking},
                      {"safe", counts->safe},
                      {"cutOff", counts->cut_off},
                      {"trapped", counts->trapped},
                      {"noRoom", counts->no_room},
                      {"stayed", counts->stayed}});
        if (counts->caught) {
            added["caught"] = *counts->caught;
        }
    }
    for (const std::size_t people : frame.shelters) {
        added["shelters"].push_back({{"people", people}});
    }
    if (!frame.street_levels.empty()) {
        added["streets"] = frame.street_levels;
    }
    for (const auto& [key, value] : added.items()) {
        m_line += fmt::format(R"(,"{}":{})", key, json_text(value));
    }
}

void FrameWriter::add_passenger(const FramePassenger& passenger) {
    add_text(m_line, R"({"id":)", passenger.id);
    add_number(m_line, R"(,"x":)", passenger.metres.x / m_metres_per_pixel, m_steps_per_pixel);
    add_number(m_line, R"(,"y":)", passenger.metres.y / m_metres_per_pixel, m_steps_per_pixel);
    add_text(m_line, R"(,"state":)", passenger_state_names.at(static_cast<std::size_t>(passenger.state)));
    if (!passenger.flight_id.empty()) {
        add_text(m_line, R"(,"flightId":)", passenger.flight_id);
    }
    if (passenger.level > 0) {
        add_number(m_line, R"(,"level":)", passenger.level, 1);
    }
    m_line += '}';
}

void FrameWriter::add_flight(const FrameFlight& flight) {
    constexpr std::array phases{"scheduled", "holding", "at-gate", "done"};
    const double delay_seconds = std::round(flight.delay_seconds);
    add_text(m_line, R"({"id":)", flight.id);
    add_text(m_line, R"(,"flightNum":)", flight.name);
    add_text(m_line, R"(,"from":)", flight.from);
    add_text(m_line, R"(,"dest":)", flight.to);
    add_text(m_line, R"(,"status":)", delay_seconds > 0 ? "Delayed" : "On Time");
    add_text(m_line, R"(,"departure":)", iso_time(m_first_day, std::round(flight.scheduled_seconds) + delay_seconds));
    add_text(m_line, R"(,"gateNum":)", flight.gate);
    add_text(m_line, R"(,"type":)", flight.type == FrameFlight::Type::arrival ? "arrival" : "departure");
    add_text(m_line, R"(,"phase":)", phases.at(static_cast<std::size_t>(flight.phase)));
    add_text(m_line, R"(,"scheduled":)", iso_time(m_first_day, std::round(flight.scheduled_seconds)));
    add_number(m_line, R"(,"delay":)", delay_seconds / 60, 100);
    add_number(m_line, R"(,"passengers":)", flight.passengers, 1);
    if (flight.gate_in_seconds) {
        add_text(m_line, R"(,"gateIn":)", iso_time(m_first_day, std::round(*flight.gate_in_seconds)));
    }
    if (!flight.planned_gate.empty() && flight.planned_gate != flight.gate) {
        add_text(m_line, R"(,"plannedGate":)", flight.planned_gate);
    }
    if (const auto& onward = flight.onward) {
        add_text(m_line, R"(,"onwardId":)", onward->id);
        add_text(m_line, R"(,"onwardNum":)", onward->name);
        add_text(m_line, R"(,"onwardTime":)", iso_time(m_first_day, std::round(onward->scheduled_seconds)));
    }
    m_line += '}';
}

void FrameWriter::add_gate(const FrameGate& gate) {
    add_text(m_line, R"({"gateId":)", gate.id);
    if (gate.flight_id) {
        add_text(m_line, R"(,"flightId":)", *gate.flight_id);
    } else {
        m_line += R"(,"flightId":null)";
    }
    m_line += '}';
}

void FrameWriter::end_line() {
    m_line += '\n';
    m_out << std::exchange(m_line, {}) << std::flush;
}

}  // namespace scenario
