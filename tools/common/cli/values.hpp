#pragma once

#include <scenario/geometry.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scenario::cli {

/// Turns an option's text into its value. It throws Error with a message that reads on from the option's name,
/// such as "'x' is not a number".
template <typename Value>
using Parser = std::function<Value(std::string_view)>;

struct Range {
    int min{};
    int max{};
};

[[nodiscard]] Parser<std::string> text();
/// A file to write, whose name promises no other format than these, such as `.svg`. It may have no extension.
[[nodiscard]] Parser<std::string> file_of(std::vector<std::string> extensions);
[[nodiscard]] Parser<std::string> picture_file();
/// Both bounds are allowed.
[[nodiscard]] Parser<int> integer(int min, int max);
[[nodiscard]] Parser<std::uint64_t> unsigned_integer();
[[nodiscard]] Parser<double> number(double min, double max);
/// `N` or `MIN-MAX`.
[[nodiscard]] Parser<Range> range(int min, int max);
/// IDs of a map, divided by commas, colons or blanks.
[[nodiscard]] Parser<std::vector<std::int32_t>> ids();
/// `X,Y`.
[[nodiscard]] Parser<Point> point();

/// Which of `words` the text is, in any letter case.
[[nodiscard]] std::size_t word_index(std::string_view text, const std::vector<std::string>& words);

template <typename Value>
using Choices = std::vector<std::pair<std::string, Value>>;

template <typename Value>
[[nodiscard]] std::vector<std::string> words_of(const Choices<Value>& choices) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) {
        words.push_back(choice.first);
    }
    return words;
}

template <typename Value>
[[nodiscard]] Parser<Value> one_of(const Choices<Value>& choices) {
    return [choices](std::string_view word) { return choices[word_index(word, words_of(choices))].second; };
}

}  // namespace scenario::cli
