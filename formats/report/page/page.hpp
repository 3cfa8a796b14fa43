#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

// The frame and the parts of every HTML report. A report is one file with no scripts, which reads on a phone and prints
// whole on A4. Every string given here is plain text and is escaped, unless its name ends in `html`.

namespace scenario::page {

struct Heading {
    std::string title;
    std::string summary;
    std::string style;  ///< CSS for the report's own pictures.
};

/// An SVG of the report's own should have a viewBox and the class `map`.
void write(std::ostream& out, const Heading& heading, std::string_view body_html);

/// A heading, and under it an explanation if there is one.
[[nodiscard]] std::string section(std::string_view title, std::string_view explanation = {});
[[nodiscard]] std::string paragraph(std::string_view text);
[[nodiscard]] std::string list(const std::vector<std::string>& items);

/// A headline figure.
struct Tile {
    std::string label;
    std::string value;
    std::string unit;
    std::string note;  ///< Such as its interval.
};
[[nodiscard]] std::string tiles(const std::vector<Tile>& figures);

using Cells = std::vector<std::string>;
/// The first `text_columns` are set to the left, and the figures after them to the right.
[[nodiscard]] std::string table(const Cells& headings, const std::vector<Cells>& rows, std::size_t text_columns = 1);

struct KeyEntry {
    std::string colour;  ///< As CSS writes it.
    std::string label;
};
[[nodiscard]] std::string key(const std::vector<KeyEntry>& entries);

/// With commas between the thousands. A dash if there is no value.
[[nodiscard]] std::string number(std::optional<double> value, int decimals = 0);
/// "LOW to HIGH", with as many more decimals as it takes to tell the ends apart. One number if they are equal.
[[nodiscard]] std::string interval(double low, double high, int decimals = 0);

}  // namespace scenario::page
