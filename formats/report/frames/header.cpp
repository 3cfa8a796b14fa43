#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/json.hpp"
#include "formats/pedestrian/layout/json.hpp"
#include "formats/report/frames/reader.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

ParsedHeader parse_frames_header(const Source& line, std::size_t number) {
    const Location where{line.name, number};
    const auto no_header = [&] {
        return Error{where, "this is not a stream of frames: it must begin with a header that holds the layout",
                     "gatesim, crowdsim and evacsim write one in the format frames"};
    };
    // A lone brace opens an indented document, such as a report or a layout.
    if (const std::string_view text = trim(line.bytes); !text.starts_with('{') || text == "{") {
        throw no_header();
    }
    if (!trim(line.bytes).ends_with('}')) {
        throw Error{where, "the header is cut short",
                    "the program that wrote it may have been stopped, or its disk may be full"};
    }
    const Json header = parse_json(line, number);
    check_format_version(header, frames_format_version, where);
    if (!header.contains("layout")) {
        throw no_header();
    }
    const Layout layout = layout_from_json(header.at("layout"), where);

    const bool has_gates =
        std::ranges::any_of(levels_of(layout), [](const Layout& level) { return !level.gates.shapes.empty(); });
    const Json kind = member(header, "kind", Json(has_gates ? "airport" : "crowd"));
    if (kind != "airport" && kind != "crowd") {
        throw Error{where, fmt::format("kind is {}, not airport or crowd", in_quotes(json_text(kind)))};
    }
    const Json seconds = member(header, "frame-seconds", Json(FrameHeader{}.frame_seconds));
    if (!seconds.is_number() || seconds.get<double>() <= 0 || seconds.get<double>() > 1e9) {
        throw Error{where, fmt::format("frame-seconds is {}, not a number above 0", in_quotes(json_text(seconds)))};
    }
    Json sent{{"format-version", frames_format_version}, {"kind", kind}, {"frame-seconds", seconds}};
    sent["layout"] = layout_to_json(layout);
    if (const Json* town = find_member(header, "town")) {
        sent["town"] = *town;
    }
    std::string json = json_text(sent);
    return {seconds.get<double>(), member(header, "marks-last", false) == true, std::move(json)};
}

}  // namespace scenario
