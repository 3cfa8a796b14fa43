#include "formats/town/quake/damage_table.hpp"

#include <scenario/random.hpp>
#include <scenario/town.hpp>

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "tests/support/support.hpp"

namespace scenario::quake {
namespace {

using testing::HasSubstr;

class DamageTable : public testing::Test {
protected:
    [[nodiscard]] std::vector<Damage> read(const std::string& text) {
        return read_damage_table(Source{"damage.csv", text}, town, &people, reporter);
    }

    [[nodiscard]] std::string refusal(const std::string& text) {
        return test::error_of([&] { static_cast<void>(read(text)); });
    }

    [[nodiscard]] std::string text_of(const std::vector<Damage>& replications) const {
        const TableWriter writer{town, people};
        std::string text{table_header};
        for (const Damage& damage : replications) {
            text += writer.rows(damage);
        }
        return text + end_row(replications.size());
    }

    [[nodiscard]] Damage random_damage(std::uint32_t replication) const {
        Random random{replication, "test"};
        Damage damage{replication};
        for (std::uint32_t i = random.between(0, 2); i < 30; i += random.between(1, 3)) {
            const auto width = static_cast<float>(random.between(0, 200) / 100.0);
            const auto injury = static_cast<Injury>(random.between(0, 4));
            damage.buildings.push_back({i, static_cast<BuildingState>(random.between(1, 5))});
            damage.roads.push_back({i, width < 0.595F, width});
            damage.people.push_back({i, injury, injury == Injury::none || random.uniform() < 0.5});
        }
        return damage;
    }

    Town town = make_town(generate_town({.buildings = 40}));
    Scenario people{.civilians = std::vector<Civilian>(30, Civilian{town.buildings[0].id})};
    std::string building = std::to_string(town.buildings[3].id);
    std::string road = std::to_string(town.roads[5].id);
    test::Recorder reporter;
};

TEST_F(DamageTable, ComesBackAsItWasWritten) {
    const std::string text = text_of({random_damage(1), Damage{2}, random_damage(3)});
    EXPECT_EQ(text_of(read(text)), text);
}

TEST_F(DamageTable, KeepsEachOfThePeopleWhomACivilianStandsFor) {
    people.civilians.resize(9);
    people.reduction_ratio = 0.3;
    const std::string text = text_of({random_damage(1)});
    EXPECT_EQ(text_of(read(text)), text);
    EXPECT_EQ(read("kind,id,state\nperson,3,dead\n").front().people.size(), 4U);
    EXPECT_THAT(refusal("kind,id,state,copy\nperson,1,dead,4\n"),
                HasSubstr(":2: error: the copies of person 1 go from 1 to 3"));
    people.reduction_ratio = 1;
    EXPECT_THAT(refusal(text), HasSubstr(":2: error: this table is for 30 people, but this run has 9"));
}

TEST_F(DamageTable, IsRefusedWhereverItIsCut) {
    const std::string text = text_of({random_damage(1), Damage{2}});
    for (std::size_t size = table_header.size(); size < text.rfind("end") + 3; ++size) {
        EXPECT_THAT(refusal(text.substr(0, size)), HasSubstr("is cut short")) << size;
    }
}

TEST_F(DamageTable, ALongOneIsReadInBlocks) {
    std::vector<Damage> replications;
    for (std::uint32_t number = 1; number <= 3500; ++number) {
        replications.push_back(random_damage(number));
    }
    const std::string text = text_of(replications);
    ASSERT_GT(text.size(), std::size_t{1} << 22U);
    const std::string path = std::filesystem::temp_directory_path() / ("damage" + std::to_string(getpid()));
    std::ofstream{path} << text;
    EXPECT_TRUE(text_of(read_damage_table(path, town, &people, reporter)) == text);
    std::ofstream{path, std::ios::app} << "3500,road";
    EXPECT_THAT(test::error_of([&] { static_cast<void>(read_damage_table(path, town, &people, reporter)); }),
                HasSubstr(":" + std::to_string(std::ranges::count(text, '\n') + 1) + ": error: '3500,road' is not"));
    for (const std::size_t size : {text.rfind("3500,end"), text.size() - 100}) {
        std::ofstream{path} << text.substr(0, size);
        EXPECT_THAT(test::error_of([&] { static_cast<void>(read_damage_table(path, town, &people, reporter)); }),
                    HasSubstr("is cut short"));
    }
    std::filesystem::remove(path);
}

TEST_F(DamageTable, MayBeWrittenByHand) {
    const auto found = read("Kind;ID;State;Width\r\nperson;7;Trapped;\r\nRoad;" + road + ";narrowed;1,5\r\nbuilding;" +
                            building + ";collapsed;\r\nperson;2;dead;\r\nperson;7;slight;\r\n");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_THAT(text_of(found), testing::EndsWith("1,building," + building + ",collapsed,,\n1,road," + road +
                                                  ",narrowed,1.50,\n1,person,2,dead,,1\n1,person,7,slight,,1\n"
                                                  "1,person,7,trapped,,1\n1,end,0,,,\n"));
}

TEST_F(DamageTable, BadRowsAreRefusedByLine) {
    const std::string start = std::string{first_table_header} + "1,person,1,dead,\n";
    EXPECT_THAT(refusal(start + "1,road," + building + ",blocked,"), HasSubstr(":3: error: this row needs a road"));
    EXPECT_THAT(refusal(start + "1,road," + road + ",narrowed,"),
                HasSubstr(":3: error: a narrowed road needs a width"));
    EXPECT_THAT(refusal(start + "1,person,31,dead,"), HasSubstr(":3: error: there is no person 31"));
    EXPECT_THAT(refusal(start + "1,person,1,slight,"), HasSubstr(":3: error: person 1 already has a state"));
    EXPECT_THAT(refusal(start + "1,building," + building + ",gone,"), HasSubstr(":3: error: 'gone' is not a state"));
}

TEST_F(DamageTable, OneOfAnotherScenarioOrMapIsRefused) {
    Damage damage = random_damage(1);
    const std::string with_people = text_of({damage});
    damage.people.clear();
    const std::string without_people = text_of({damage});
    people.civilians[9].place = town.buildings[1].id;
    EXPECT_THAT(refusal(with_people), HasSubstr(":2: error: this table was made for another scenario"));
    EXPECT_EQ(read(without_people).front().roads.size(), damage.roads.size());
    town.buildings[2].position.x += 5;
    EXPECT_THAT(refusal(without_people), HasSubstr(":2: error: this table was made for another map"));
}

}  // namespace
}  // namespace scenario::quake
