#include "formats/io/table/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cmath>
#include <utility>

#include "formats/io/text/archive.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

constexpr double seconds_per_day = 86400;
constexpr std::chrono::sys_days day_zero{std::chrono::year{1899} / 12 / 30};

/// `PT8H30M`, `-P1DT2H` and so on.
std::optional<double> seconds_of_duration(std::string_view iso) {
    const double sign = iso.starts_with('-') ? -1 : 1;
    iso.remove_prefix(iso.find('P') + 1);
    double seconds = 0;
    for (const auto& [unit, length] : {std::pair{'D', seconds_per_day}, {'T', 0}, {'H', 3600}, {'M', 60}, {'S', 1}}) {
        if (const std::size_t end = iso.find(unit); end != std::string_view::npos) {
            seconds += parse_number(iso.substr(0, end)).value_or(0) * length;
            iso.remove_prefix(end + 1);
        }
    }
    return iso.empty() ? std::optional{sign * seconds} : std::nullopt;
}

}  // namespace

void Grid::spend(std::size_t bytes) {
    if (bytes > most_unpacked_bytes - m_spent) {
        throw Error{Location{m_file}, "the workbook passes the limit of 1 GiB unpacked", "save it as CSV"};
    }
    m_spent += bytes;
}

void Grid::merge_corners(const CellRange& first, const CellRange& last) {
    if (last.row >= first.row && last.column >= first.column) {
        merge({first.row, first.column, last.row - first.row + 1, last.column - first.column + 1});
    }
}

void Grid::fill(const CellRange& range, const CellValue& value) {
    // A few bytes of a file can repeat a cell without end, so this counts before it allocates.
    if (value.text.empty()) {
        return;
    }
    spend(range.rows * range.columns > 1 ? range.rows * range.columns * sizeof(CellValue) : 0);
    spend(range.rows * range.columns * value.text.size());
    for (std::size_t row = range.row; row < range.row + range.rows; ++row) {
        const bool is_last = !m_rows.empty() && m_rows.rbegin()->first == row;
        std::vector<CellValue>& cells =
            is_last ? m_rows.rbegin()->second : m_rows.try_emplace(m_rows.end(), row)->second;
        cells.reserve(m_last_width);
        if (range.column > cells.size()) {
            spend((range.column - cells.size()) * sizeof(CellValue));
        }
        cells.resize(std::max(cells.size(), range.column + range.columns));
        std::fill_n(cells.begin() + static_cast<std::ptrdiff_t>(range.column), range.columns, value);
        m_last_width = std::min<std::size_t>(cells.size(), 32);
    }
}

Worksheet Grid::finish(std::string name, bool hidden) {
    Worksheet sheet{std::move(name), hidden};
    for (const CellRange& range : std::exchange(m_merged, {})) {
        auto row = m_rows.find(range.row);
        if (row == m_rows.end() || row->second.size() <= range.column || row->second[range.column].text.empty()) {
            continue;
        }
        const CellValue value = row->second[range.column];
        CellValue continued = value;
        continued.traits.continuation = true;
        // A row that has nothing of its own only makes the one above taller.
        for (; row != m_rows.end() && row->first < range.row + range.rows; ++row) {
            fill({row->first, range.column}, value);
            fill({row->first, range.column + 1, 1, range.columns - 1}, continued);
        }
    }
    for (const CellRange& range : std::exchange(m_hidden, {})) {
        sheet.hidden_rows += std::distance(m_rows.lower_bound(range.row), m_rows.lower_bound(range.row + range.rows));
    }
    for (auto row = m_rows.begin(); row != m_rows.end(); row = m_rows.erase(row)) {
        for (const CellValue& cell : row->second) {
            sheet.cells.add(cell.text, cell.traits);
        }
        sheet.cells.end_row(row->first);
    }
    return sheet;
}

CellValue number_value(double number) {
    const bool is_count = number >= 1 && number < 1e15 && number == std::floor(number);  // Much quicker to write.
    return {is_count ? std::to_string(static_cast<std::int64_t>(number)) : fmt::format("{:.15g}", number),
            {.number = true}};
}

CellValue shown_value(std::string_view shown, double number) {
    constexpr std::string_view digits = "0123456789";
    CellValue stored = number_value(number);
    shown = trim(shown);
    if (shown == stored.text) {
        return stored;
    }
    if (shown.find(':') != std::string_view::npos && shown.find_first_not_of("0123456789:") == std::string_view::npos) {
        // `##":"##` shows 5 as `:5`.
        return {std::ranges::count(shown, ':') > 1
                    ? std::string{shown}
                    : fmt::format("{:.0f}:{:02.0f}", std::floor(number / 100), std::fmod(number, 100))};
    }
    std::string rest{shown};
    for (const std::string_view sign : {"€", "£", "¥", "￥", "−", "\u00A0", "\u202F", "E+", "E-"}) {
        if (const std::size_t at = rest.find(sign); at != std::string::npos) {
            rest.erase(at, sign.size());
        }
    }
    const bool is_whole = number == std::floor(number) && number >= 0;
    const bool has_words =
        std::ranges::any_of(rest, [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; });
    const bool is_padded = rest.starts_with('0') && rest.find_first_not_of(digits) == std::string::npos;
    const bool is_divided =
        rest.find_first_of("-/") != std::string::npos && rest.find_first_of(digits) != std::string::npos;
    if (!has_words && !(is_whole && (is_padded || is_divided))) {
        return stored;
    }
    return {std::string{shown} + stored.text,
            {.number = true, .stored_size = static_cast<std::uint8_t>(stored.text.size())}};
}

CellValue percent_value(double fraction) {
    return {fmt::format("{:.15g}%", 100 * fraction), {.number = true}};
}

std::string duration_text(double seconds) {
    const long long whole = std::llround(std::min(std::abs(seconds), 1e15));
    return fmt::format("{}{}:{:02}:{:02}", seconds < 0 && whole > 0 ? "-" : "", whole / 3600, whole / 60 % 60,
                       whole % 60);
}

std::string date_text(double days, bool shows_time) {
    constexpr double start_of_1903 = 1097;
    constexpr double end_of_9999 = 2958466;
    const double seconds = std::round(days * seconds_per_day);
    if (days < start_of_1903 || days >= end_of_9999) {
        return duration_text(seconds);
    }
    const double time = std::fmod(seconds, seconds_per_day);
    const std::chrono::year_month_day date{day_zero + std::chrono::days{static_cast<int>(seconds / seconds_per_day)}};
    const std::string text =
        fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
    return shows_time || time > 0 ? fmt::format("{} {:0>8}", text, duration_text(time)) : text;
}

std::string iso_text(std::string_view iso, bool shows_time) {
    if (iso.starts_with('P') || iso.starts_with("-P")) {
        const auto seconds = seconds_of_duration(iso);
        return seconds ? date_text(*seconds / seconds_per_day, true) : std::string{iso};
    }
    std::vector<double> parts;
    for (const std::string_view part : split(iso.substr(0, iso.find('Z')), "-T:")) {
        parts.push_back(std::clamp(parse_number(part).value_or(-1), -1.0, 9999.0));
    }
    if ((parts.size() != 3 && parts.size() != 6) || iso.find('-') != 4 || std::ranges::min(parts) < 0) {
        return std::string{iso};
    }
    const auto date =
        std::chrono::year{static_cast<int>(parts[0])} / static_cast<int>(parts[1]) / static_cast<int>(parts[2]);
    const double time = parts.size() == 6 ? (parts[3] * 60 + parts[4]) * 60 + parts[5] : 0;
    return date.ok() ? date_text(static_cast<double>((std::chrono::sys_days{date} - day_zero).count()) +
                                     time / seconds_per_day,
                                 shows_time)
                     : std::string{iso};
}

std::string_view attribute(const XmlTag& tag, std::string_view name) {
    const auto found = std::ranges::find(tag.attributes, name, [](const auto& given) { return given.name.local; });
    return found == tag.attributes.end() ? std::string_view{} : found->value;
}

}  // namespace scenario::table
