#pragma once

#include <scenario/formats/schedule.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "formats/io/table/table.hpp"

namespace scenario {

/// A date, a time of day or both, as one cell spells them.
struct Stamp {
    enum class Date : std::uint8_t {
        none,
        known,    ///< `fields` are the year, month and day.
        numbers,  ///< `fields` are as written, such as 01/02/2024, and a DateOrder must say which is which.
        named,    ///< `fields` are as in 28-Jul-25: the day is first, unless the DateOrder puts the year there.
    };

    Date date{};
    std::array<int, 3> fields{};
    std::optional<Minutes> clock;
    std::optional<Minutes> utc_offset;
    bool has_am_or_pm{};
};

/// Absent for text that is no date or time. A bare number is a spreadsheet's count of days, or Unix time, where it can
/// be nothing else.
[[nodiscard]] std::optional<Stamp> parse_stamp(std::string_view text, bool from_workbook);

/// Absent without a value. Throws Error for what is no date or time.
[[nodiscard]] std::optional<Stamp> read_stamp(const Table& table, std::size_t row, TableColumn column);

/// Of up to four digits, such as `520` for 5:20, which `+1` may follow.
[[nodiscard]] std::optional<Stamp> parse_hhmm(std::string_view text);

/// `2025-07-28 8:30`, or clock_time() without a first day.
[[nodiscard]] std::string moment_text(std::optional<std::int32_t> first_day, Minutes time);

/// Days since 1970-01-01, or absent if there is no such date.
[[nodiscard]] std::optional<std::int32_t> day_number(int year, int month, int day);

/// Turns dates into days. It must be shown all of a table's dates first, since any one may settle the order of all.
class DateReader {
public:
    explicit DateReader(DateOrder order) : m_order{order}, m_guessing{order == DateOrder::unknown} {}

    void observe(const Stamp& stamp);
    /// Absent without a date. Throws Error for one that does not exist, or that the table leaves ambiguous.
    [[nodiscard]] std::optional<std::int32_t> day(const Stamp& stamp, std::string_view text,
                                                  const Location& where) const;
    [[nodiscard]] DateOrder order() const { return m_order; }
    /// Whether any date that it was shown depends on the order.
    [[nodiscard]] bool needs_order() const { return m_needs_order; }

private:
    /// The first and last day that the dates give in one order.
    struct Span {
        std::int32_t first{std::numeric_limits<std::int32_t>::max()};
        std::int32_t last{std::numeric_limits<std::int32_t>::min()};
        bool valid{true};

        [[nodiscard]] std::int64_t days() const { return std::int64_t{last} - first; }
    };

    [[nodiscard]] bool may_start_with_year() const;

    DateOrder m_order;
    bool m_guessing;
    bool m_needs_order{};
    std::array<Span, 4> m_spans;  ///< By DateOrder.
};

}  // namespace scenario
