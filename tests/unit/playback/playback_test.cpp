#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <sstream>

#include "formats/report/frames/reader.hpp"
#include "tests/support/support.hpp"
#include "tools/simview/playback/broadcast.hpp"
#include "tools/simview/playback/guard.hpp"

namespace scenario::view {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// As a pipe might deliver the text: `piece` bytes at a time.
std::vector<std::string> lines_of(std::string_view text, std::size_t piece = 4096) {
    FrameLines lines{"f", [&](std::span<char> buffer) {
                         const std::size_t count = text.copy(buffer.data(), piece);
                         text.remove_prefix(count);
                         return count;
                     }};
    std::vector<std::string> found;
    while (lines.next()) {
        found.push_back(std::to_string(lines.number()) + ":" + lines.line().bytes);
    }
    return found;
}

std::string written(const Frame& frame, FrameHeader::Kind kind = FrameHeader::Kind::airport) {
    std::ostringstream out;
    FrameWriter writer{out, {.contour = rectangle({0, 0}, {200, 40}), .metres_per_pixel = 0.5}, {.kind = kind}};
    writer.write(frame);
    writer.write({});
    return lines_of(out.str()).at(1).substr(2);
}

std::string fault_in(const std::string& line) {
    return test::error_of([&] { return parse_frame({"f", line}, 7); });
}

TEST(FrameWriter, WritesTheSample) {
    using State = FramePassenger::State;
    const Frame frame{.seconds = 28'810,
                      .passengers = {{"9", {2, 9}, State::waiting}, {"7", {18.25, 10}, State::to_gate, "W3"}},
                      .flights = {{.id = "W3",
                                   .name = "W3",
                                   .phase = FrameFlight::Phase::at_gate,
                                   .from = "Luton",
                                   .to = "Riga",
                                   .gate = "A1",
                                   .planned_gate = "B2",
                                   .scheduled_seconds = 30'900,
                                   .delay_seconds = 150,
                                   .passengers = 2}},
                      .gates = {{"A1", "W3"}},
                      .total_delay_seconds = 150};
    EXPECT_EQ("3:" + written(frame),
              lines_of(read_source(test::source_path("tests/samples/first.frames")).bytes).at(2));
}

TEST(FrameWriter, MarksTheLastFrameUnlessTheRunFails) {
    for (const bool fails : {false, true}) {
        std::ostringstream out;
        std::ignore = test::error_of([&] {
            FrameWriter writer{out, {.contour = rectangle({0, 0}, {9, 9})}, {}};
            writer.write({.seconds = 1});
            writer.write({.seconds = 2});
            if (fails) {
                throw Error{"stopped"};
            }
        });
        const auto lines = lines_of(out.str());
        EXPECT_TRUE(parse_frames_header({"f", lines.at(0).substr(2)}, 1).marks_last);
        EXPECT_FALSE(parse_frame({"f", lines.at(1).substr(2)}, 2).last);
        EXPECT_EQ(parse_frame({"f", lines.at(2).substr(2)}, 3).last, !fails);
    }
}

TEST(FrameWriter, TimesCrossMidnightInBothDirections) {
    EXPECT_THAT(written({.seconds = -900}), HasSubstr(R"("2021-01-11T23:45:00")"));
    EXPECT_THAT(written({.seconds = 86'400.25}, FrameHeader::Kind::crowd), HasSubstr(R"("2021-01-13T00:00:00.250")"));
}

RC_GTEST_PROP(Frames, AnyTextAndPlaceComeBackToACentimetre, (const std::string& text, std::int16_t x)) {
    const Frame frame{.passengers = {{text, {x / 7.0, 0}, FramePassenger::State::to_exit, text}},
                      .flights = {{.id = text, .name = text}},
                      .gates = {{text, text}}};
    const ParsedFrame parsed = parse_frame({"f", written(frame)}, 2);
    RC_ASSERT(parsed.passengers.size() == 1U);
    RC_ASSERT(std::abs(parsed.passengers[0].x_pixels * 0.5 - x / 7.0) < 0.01);
    RC_ASSERT(parsed.passengers[0].state == FramePassenger::State::to_exit);
}

RC_GTEST_PROP(Frames, ADamagedLineIsReadOrRefusedWithItsNumber, (std::size_t place, char byte, bool cut)) {
    std::string line = written({.passengers = {{"1", {1, 2}, {}, "a"}}, .flights = {{.id = "a"}}, .gates = {{"g"}}});
    place %= line.size();
    line[place] = byte;
    const std::string fault = fault_in(cut ? line.substr(0, place) : line);
    RC_ASSERT(fault.starts_with("f:7") || (!cut && fault == "nothing was refused"));
}

TEST(FrameParser, SaysWhatIsWrong) {
    EXPECT_THAT(fault_in("[]"), HasSubstr("must be a JSON object"));
    EXPECT_THAT(fault_in(R"({"passengers":[[1,2]]})"), HasSubstr("passengers must be a list of objects"));
    EXPECT_THAT(fault_in(R"({"passengers":[],"gates":{}})"), HasSubstr("gates must be a list of objects"));
    EXPECT_THAT(fault_in(R"({"passengers":[{"x":1,"y":2}]})"), HasSubstr("passenger 1 of this frame needs an id"));
    EXPECT_THAT(fault_in(R"({"passengers":[{"id":1,"x":"1","y":2}]})"), HasSubstr("numbers for x and y"));
    EXPECT_THAT(fault_in(R"({"passengers":[{"id":1,"x":1e99,"y":2}]})"), HasSubstr("numbers for x and y"));
    EXPECT_THAT(fault_in(R"({"passengers":[],"timestamp":"noon"})"), HasSubstr("'noon'"));
    EXPECT_THAT(fault_in(R"({"format-version":1,"layout":{}})"), HasSubstr("second header"));
    EXPECT_THAT(fault_in(R"({"a":)" + std::string(100, '[')), HasSubstr("nested deeper"));
}

TEST(FrameParser, PassesOverWhatItDoesNotKnow) {
    const auto frame = parse_frame({"f", R"({"a":[{"x":[]}],"passengers":[{"id":5,"x":1,"y":2,"b":{"x":9}}]})"}, 2);
    ASSERT_EQ(frame.passengers.size(), 1U);
    EXPECT_EQ(frame.passengers[0].key, 5U);
    EXPECT_EQ(frame.passengers[0].x_pixels, 1);
}

TEST(FrameLines, DoNotDependOnHowThePipeCutsThem) {
    for (std::size_t piece = 1; piece < 12; ++piece) {
        EXPECT_THAT(lines_of("\xEF\xBB\xBFone\r\n\r\ntwo\rthree\n \nfour", piece),
                    ElementsAre("1:one", "3:two", "4:three", "6:four"));
    }
}

TEST(Guard, KnowsLoopbackFromItsLookalikes) {
    for (const char* host : {"localhost", "LOCALHOST:8081", "127.0.0.1:1", "127.8.9.10", "[::1]:80"}) {
        EXPECT_TRUE(Guard{}.allows_host({.hosts = {host}})) << host;
        EXPECT_TRUE(Guard{}.allows_origin({.origins = {std::string{"http://"} + host}})) << host;
    }
    for (const char* host : {"", "127.example", "localhost.example", "localhost@a.example", "localhost:1@a.example",
                             "a.example/localhost", "128.0.0.1", "[::2]", "0.0.0.0", "localhost:"}) {
        EXPECT_FALSE(Guard{}.allows_host({.hosts = {host}})) << host;
        EXPECT_FALSE(Guard{}.allows_origin({.origins = {std::string{"http://"} + host}})) << host;
    }
    EXPECT_FALSE(Guard{}.allows_host({}));
    EXPECT_FALSE(Guard{}.allows_host({.hosts = {"localhost", "a.example"}}));
    EXPECT_EQ(origin_of("HTTPS://A.example:443/"), "https://a.example");
}

TEST(Broadcast, KeepsItsPaceAndWaitsForASlowSimulation) {
    Timeline timeline;
    const auto add = [&](int seconds) { timeline.add(std::to_string(seconds), {}, seconds); };
    for (const int seconds : {0, 10, 20, 30}) {
        add(seconds);
    }
    Broadcast broadcast{timeline, {.fps = 10, .speed = 150}};
    const auto frame_at = [&](std::chrono::milliseconds now) {
        broadcast.tick(Clock::time_point{1h + now});
        return *broadcast.frame();
    };
    EXPECT_EQ(frame_at(0ms), "0");
    EXPECT_EQ(frame_at(99ms), "0");
    EXPECT_EQ(frame_at(100ms), "10");
    EXPECT_EQ(frame_at(200ms), "30");
    EXPECT_EQ(frame_at(5000ms), "30");
    for (const int seconds : {40, 50, 60, 70}) {
        add(seconds);
    }
    EXPECT_EQ(frame_at(5001ms), "30");
    EXPECT_EQ(frame_at(5100ms), "40");
}

}  // namespace
}  // namespace scenario::view
