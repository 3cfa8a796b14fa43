#include "formats/io/table/table.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

std::size_t data_rows(const std::string& text) {
    return Table{{"t.csv", text}, {"gate", "flight", "name"}}.rows();
}

TEST(Footers, AreNoDataUnderAnyTable) {
    for (const std::string table :
         {"gate,walk\n1,100\n2,200\n", "flight,type,time,pax\nA1,a,8:00,100\nD1,d,9:00,200\n"}) {
        for (const char* footer :
             {"Total,300", "TOTAL:,2 rows", "Grand Total,", "Total of all,", "合計,300", "Sum,-", "Source: an office",
              "Source: an office, 2025, page 3", "Note:,a draft", "* estimated", "2 rows", "資料：総務省",
              "All times are local", "\nConfidential", "Total,300\n\nSource: x\nPage 1"}) {
            // Only a row that is set off can be told from data with a cell too many.
            const bool wide = std::ranges::count(std::string_view{footer}, ',') > 1;
            EXPECT_EQ(data_rows(table + (wide ? "\n" : "") + footer), 2) << table << footer;
        }
    }
    EXPECT_EQ(data_rows("flight,type,time,pax\nA1,a,8:00,100\nD1,d,9:00,200\n,,,300"), 2);
}

TEST(Footers, LeaveRowsThatOnlyResembleThem) {
    for (const char* text :
         {"gate,walk\n1,100\n2,", "gate,walk\n1,100\n\n2,", "gate\n1\nStand 3", "gate,walk\n1,100\nremote,100",
          "gate,walk\nGate 1,5\n\nGate 2,", "gate\n#1\n#2", "name,x,y\nPark,1,2\nTotal Fitness,3,4",
          "name,flight,time\nZA,A1,8:00\nTotal,TTL5,9:00", "flight,type,time\nA1,a,8:00\n*****,a,9:00",
          "flight,type,time\nA1,a,8:00\nA2", "name,x,y,places\nPark,1,2,9\nTotal Fitness,3,4,",
          "name,id\nPark,1\n\nHall of the north ward,2", "flight,type,time,a,b,c\nA1,a,8:00\n*LH400,d,9:00",
          "flight,type,time\nA1,a,8:00\n\nCharter: TUI,d,9:00"}) {
        EXPECT_EQ(data_rows(text), 2) << text;
    }
}

}  // namespace
}  // namespace scenario
