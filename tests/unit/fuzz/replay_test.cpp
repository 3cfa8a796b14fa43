#include <set>

#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

TEST(FuzzInputs, EachTargetHasItsFolder) {
    std::set<std::string> names;
    for (const auto& target : fuzz::targets()) {
        names.emplace(target.name);
    }
    std::set<std::string> folders;
    for (const auto& folder : std::filesystem::directory_iterator{test::source_path("tests/fuzz/inputs")}) {
        folders.insert(folder.path().filename().string());
    }
    EXPECT_EQ(folders, names);
}

// A name starts with `seed-` or `taken-` if the input is sound, and with `refused-` if it is not.
TEST(FuzzInputs, EachIsTakenOrRefusedAsItsNameSays) {
    for (const auto& target : fuzz::targets()) {
        for (const auto& file :
             std::filesystem::directory_iterator{test::source_path("tests/fuzz/inputs") / target.name}) {
            SCOPED_TRACE(file.path().string());
            const auto refusal = target.refusal(read_source(file.path().string()));
            EXPECT_EQ(refusal.has_value(), file.path().filename().string().starts_with("refused-"))
                << refusal.value_or("it was taken");
        }
    }
}

}  // namespace
}  // namespace scenario
