#include <scenario/random.hpp>

#include "formats/io/table/table.hpp"
#include "formats/io/text/escape.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

/// The rows of a table whose first `required` columns must be filled. Absent if it is refused.
std::optional<std::size_t> data_rows(const std::string& text, std::size_t required) {
    try {
        const Table table{{"t.csv", text}, {"gate", "flight", "name"}};
        for (std::size_t column = 0; column < required; ++column) {
            table.require_in_rows({column});
        }
        table.refuse_doubtful_rows();
        return table.rows();
    } catch (const Error&) {
        return std::nullopt;
    }
}

constexpr const char* two_gates = "gate,walk\n1,100\n2,200\n";
constexpr const char* two_flights = "flight,type,time,pax\nA1,a,8:00,100\nD1,d,9:00,200\n";

TEST(Rows, MarkedTotalsAndNotesAreNoData) {
    for (const std::string last :
         {"Total,300", "TOTAL:,2 rows", "Grand Total,", "合計,300", "Sum,-", "Source: an office",
          "Source: an office, 2025, page 3", "Note:,a draft", "* estimated", "資料：総務省"}) {
        EXPECT_EQ(data_rows(two_gates + last, 1), 2) << last;
        EXPECT_EQ(data_rows(two_flights + last, 3), 2) << last;
    }
}

TEST(Rows, UnmarkedOnesAreSkippedOnlyIfTheyCannotBeData) {
    for (const std::string last : {"Total of all,", "2 rows", "All times are local", "\nConfidential"}) {
        EXPECT_EQ(data_rows(two_gates + last, 1), std::nullopt) << last;
        EXPECT_EQ(data_rows(two_flights + last, 3), 2) << last;
    }
    EXPECT_EQ(data_rows(std::string{two_flights} + ",,,300", 3), 2);
}

TEST(Rows, ThoseThatOnlyResembleNotesAreData) {
    for (const char* text :
         {"gate,walk\n1,100\n2,", "gate,walk\n1,100\n\n2,", "gate\n1\nStand 3", "gate,walk\n1,100\nremote,100",
          "gate,walk\nGate 1,5\n\nGate 2,", "gate\n#1\n#2", "name,x,y\nPark,1,2\nTotal Fitness,3,4",
          "name,flight,time\nZA,A1,8:00\nTotal,TTL5,9:00", "flight,type,time\nA1,a,8:00\n*****,a,9:00",
          "flight,type,time\nA1,a,8:00\nA2", "name,x,y,places\nPark,1,2,9\nTotal Fitness,3,4,",
          "name,id\nPark,1\n\nHall of the north ward,2", "flight,type,time,a,b,c\nA1,a,8:00\n*LH400,d,9:00",
          "flight,type,time\nA1,a,8:00\n\nCharter: TUI,d,9:00"}) {
        EXPECT_EQ(data_rows(text, 1), 2) << text;
    }
}

TEST(Rows, OneThatIsMovedToTheEndIsReadOrRefused) {
    const std::vector<std::string> names{"1",       "A12", "remote",    "Stand by the hangar", "3 North",
                                         "#4",      "*A1", "Total Gym", "Pier B: 4",           "Gate 7 (bus, far)",
                                         "東 1 番", "300", "Summit 2"};
    const std::vector<std::string> values{"", "", "100", "200", "wide", "8:00", "-"};
    Random random{1, "rows"};
    const auto any = [&](const std::vector<std::string>& of) { return of[random.below(of.size())]; };
    int read = 0;
    for (int round = 0; round < 2000; ++round) {
        const std::size_t more_columns = random.below(4);
        std::vector<std::string> lines(2 + random.below(4));
        for (std::string& line : lines) {
            line = csv_cell(any(names));
            for (std::size_t column = 0; column < more_columns; ++column) {
                line += ',' + any(values);
            }
        }
        for (std::size_t moved = 0; moved < lines.size(); ++moved) {
            std::string text = std::string{"gate,a,b,c"}.substr(0, 4 + 2 * more_columns);
            for (std::size_t line = 1; line <= lines.size(); ++line) {
                text += (random.below(8) == 0 ? "\n\n" : "\n") + lines[(moved + line) % lines.size()];
            }
            const auto rows = data_rows(text, 1);
            ASSERT_EQ(rows.value_or(lines.size()), lines.size()) << text;
            read += rows ? 1 : 0;
        }
    }
    EXPECT_GT(read, 2000);
}

}  // namespace
}  // namespace scenario
