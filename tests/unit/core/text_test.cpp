#include <scenario/random.hpp>

#include "formats/io/table/table.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/json.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/io/text/output.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

using test::error_of;
using testing::HasSubstr;

Table table_of(const std::string& text) {
    return {{"t.csv", text}, {"gate", "walk"}};
}

TEST(Table, ReadsWhatSpreadsheetsSave) {
    for (const char* text : {"gate,walk\nA 1,1234.5\n", "\xEF\xBB\xBFGate;WALK\r\nA 1;1.234,5\r\n;\r\n",
                             "Gates, as of May\n\ngate\twalk\t\n A 1 \t1234,5\t", "sep=;\rgate;walk\r\"A 1\";1 234,5",
                             "walk|gate\n\"1,234.5\"|A 1\nwalk|gate\n"}) {
        const Table table = table_of(text);
        ASSERT_EQ(table.rows(), 1) << text;
        EXPECT_EQ(table.text(0, table.require({"gate"})), "A 1");
        EXPECT_EQ(table.number(0, table.require({"walk"})), 1234.5);
    }
}

TEST(Table, NamesTheLineOfAFault) {
    const auto walk_of = [](const std::string& text) { return error_of([&] { return table_of(text).number(0, 1); }); };
    EXPECT_THAT(walk_of("gate;walk\n\nA;1.234"), HasSubstr("t.csv:3: error: walk '1.234' could mean 1.234 or 1234"));
    EXPECT_THAT(walk_of("gate,walk\nA,inf"), HasSubstr("t.csv:2: error: walk 'inf' is not a number"));
    EXPECT_THAT(walk_of("gate,walk\n\"A\nB\",1\nC,1,5"), HasSubstr("t.csv:4: error: this row has 3 cells"));
    EXPECT_THAT(walk_of("gate,walk\nA,1\n\"B,2\nC,3"), HasSubstr("t.csv:3: error: a double quote"));
    EXPECT_THAT(walk_of("gate,walk\nZ\xFCrich,1"), HasSubstr("t.csv:2: error: this line is not UTF-8"));
}

TEST(Table, OtherNumbersSettleAnAmbiguousOne) {
    EXPECT_EQ(table_of("gate;walk\nA;1.234\nB;0,5").number(0, 1), 1234);
    EXPECT_EQ(table_of("gate;walk\nA;1.234\nB;0.5").number(0, 1), 1.234);
    EXPECT_EQ(table_of("gate,walk\nA,\"1,234\"").number(0, 1), 1234);
}

TEST(Table, AnyCellSurvivesWritingAndReading) {
    constexpr std::string_view alphabet = "ab ,;\t|\"\n'=+-@";
    Random random{1, "cells"};
    for (int round = 0; round < 500; ++round) {
        std::string cell;
        for (auto length = random.below(8); length > 0; --length) {
            cell += alphabet[random.below(alphabet.size())];
        }
        cell += 'y';
        EXPECT_EQ(table_of("gate,walk\n" + csv_cell(cell) + ",1\n").raw(0, 0), cell);
    }
}

TEST(Numbers, AreFiniteAndWhole) {
    EXPECT_EQ(parse_number(" +.5 "), 0.5);
    for (const char* text : {"nan", "inf", "1e999", "", "1x", "+-1", "0x10"}) {
        EXPECT_EQ(parse_number(text), std::nullopt) << text;
    }
    EXPECT_EQ(parse_integer("1.0"), std::nullopt);
}

TEST(Escape, KeepsTextText) {
    EXPECT_EQ(csv_cell("=1+1"), "'=1+1");
    EXPECT_EQ(csv_cell("-5"), "-5");
    EXPECT_EQ(xml_text("<a b=\"&\">"), "&lt;a b=&quot;&amp;&quot;&gt;");
    EXPECT_EQ(shell_word("it's"), "'it'\\''s'");
}

TEST(Json, FaultsHaveAPlace) {
    const auto fault = [](const std::string& text) { return error_of([&] { return parse_json({"a.json", text}); }); };
    EXPECT_THAT(fault("{\n \"a\": nan}"), HasSubstr("a.json:2:"));
    EXPECT_THAT(fault("{\"a\": 1,\n\"a\": 2}"), HasSubstr("a.json:2:3: error: the key 'a' is repeated"));
    EXPECT_THAT(fault(std::string(100'000, '[')), HasSubstr("nested deeper"));
    EXPECT_EQ(locate_json({"a.json", "{\"a\": [\n1,\n2\n]}"}, Json::json_pointer{} / "a" / 1).line, 3);
    EXPECT_THAT(error_of([] { check_format_version({{"format-version", 2}}, 1, {}); }), HasSubstr("2 is newer"));
}

TEST(Outputs, ChangeNothingUntilCommitted) {
    const auto folder = std::filesystem::path{testing::TempDir()} / ("outputs-" + std::to_string(getpid()));
    for (const bool commit : {false, true}) {
        {
            Outputs outputs;
            outputs.create_folder(folder / "new");
            outputs.open(folder / "new" / "a.txt") << "text" << std::flush;
            EXPECT_FALSE(exists(folder / "new" / "a.txt"));
            if (commit) {
                outputs.commit();
            }
        }
        EXPECT_EQ(exists(folder), commit);
    }
    EXPECT_EQ(read_source(folder / "new" / "a.txt").bytes, "text");
    remove_all(folder);
}

}  // namespace
}  // namespace scenario
