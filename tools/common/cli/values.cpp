#include "tools/common/cli/values.hpp"

#include <scenario/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <limits>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::cli {

Parser<std::string> text() {
    return [](std::string_view typed) { return std::string{typed}; };
}

Parser<std::string> file_of(std::vector<std::string> extensions) {
    return [extensions = std::move(extensions)](std::string_view typed) {
        const std::string extension = lower_case(std::filesystem::path{typed}.extension().string());
        if (!extension.empty() && std::ranges::count(extensions, extension) == 0) {
            throw Error{fmt::format("{} does not end in {}", in_quotes(typed), listed(extensions, 10, "or"))};
        }
        return std::string{typed};
    };
}

Parser<std::string> picture_file() {
    return file_of({".png", ".jpg", ".jpeg", ".tif", ".tiff"});
}

Parser<int> integer(int min, int max) {
    return [=](std::string_view typed) {
        const auto value = parse_integer(typed);
        if (!value || *value < min || *value > max) {
            throw Error{fmt::format("{} is not a whole number from {} to {}", in_quotes(typed), min, max)};
        }
        return static_cast<int>(*value);
    };
}

Parser<std::uint64_t> unsigned_integer() {
    return [](std::string_view typed) {
        std::uint64_t value{};
        const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), value);
        if (error != std::errc{} || end != typed.data() + typed.size()) {
            throw Error{fmt::format("{} is not a whole number from 0 to {}", in_quotes(typed),
                                    std::numeric_limits<std::uint64_t>::max())};
        }
        return value;
    };
}

Parser<double> number(double min, double max) {
    return [=](std::string_view typed) {
        const auto value = parse_number(typed);
        if (!value || *value < min || *value > max) {
            throw Error{fmt::format("{} is not a number from {} to {}", in_quotes(typed), min, max)};
        }
        return *value;
    };
}

Parser<Range> range(int min, int max) {
    return [=](std::string_view typed) {
        const auto ends = split(typed, "-");
        const auto low = parse_integer(ends.front());
        const auto high = parse_integer(ends.back());
        if (ends.size() > 2 || !low || !high || *low < min || *low > *high || *high > max) {
            throw Error{fmt::format("{} is not N or MIN-MAX, in whole numbers from {} to {} with the smaller first",
                                    in_quotes(typed), min, max)};
        }
        return Range{static_cast<int>(*low), static_cast<int>(*high)};
    };
}

Parser<std::vector<std::int32_t>> ids() {
    return [](std::string_view typed) {
        std::vector<std::int32_t> values;
        for (const auto word : split(typed, ",:; \t\n")) {
            if (!word.empty()) {
                values.push_back(integer(0, std::numeric_limits<std::int32_t>::max())(word));
            }
        }
        return values;
    };
}

Parser<Point> point() {
    return [](std::string_view typed) {
        const auto parts = split(typed, ",");
        const auto x = parse_number(parts.front());
        const auto y = parse_number(parts.back());
        if (parts.size() != 2 || !x || !y) {
            throw Error{fmt::format("{} is not a point X,Y, such as 120,45.5", in_quotes(typed))};
        }
        return Point{*x, *y};
    };
}

std::size_t word_index(std::string_view text, const std::vector<std::string>& words) {
    const auto found = std::ranges::find(words, lower_case(text), lower_case);
    if (found == words.end()) {
        throw Error{fmt::format("{} is not {}", in_quotes(text), listed(words, words.size(), "or"))};
    }
    return static_cast<std::size_t>(found - words.begin());
}

}  // namespace scenario::cli
