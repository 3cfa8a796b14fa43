// Populates a map at noon and evacuates it, through the installed library.
//
//     cmake -S . -B build && cmake --build build && build/evacuate path/to/map

#include <scenario/evacuation.hpp>
#include <scenario/field.hpp>
#include <scenario/formats/mapdata.hpp>
#include <scenario/formats/rescue.hpp>
#include <scenario/population.hpp>

#include <filesystem>
#include <iostream>

namespace {

struct Warnings : scenario::Reporter {
    void report(const scenario::Diagnostic& diagnostic) override { std::cerr << to_string(diagnostic) << '\n'; }
};

void evacuate(const std::filesystem::path& folder) {
    using namespace scenario;
    constexpr std::uint64_t seed = 1;
    constexpr TimeOfDay noon{12 * 60};
    Warnings warnings;

    const Town town = read_town(folder, warnings);
    const Census census = read_mapdata(read_source(folder / "mapdata.txt"), warnings);
    const Scenario quake{place_fixtures(town, {.refuges = {3, 3}}, seed),
                         populate(town, census, noon, seed, warnings).civilians};

    const Field field = build_field(street_layout(town, quake, {}, warnings));
    const Evacuation evacuation = plan_evacuation(town, quake, field, {.seed = seed});
    const RunResult result = run_crowd(field, evacuation.trips, {.seed = seed}, warnings);
    std::cout << result.count(Fate::arrived) << " of " << quake.civilians.size() << " are safe after "
              << result.end_time << " s\n";
}

}  // namespace

int main(int argc, char* argv[]) {
    if (argc != 2) {
        std::cerr << "usage: evacuate MAPDIR\n";
        return 2;
    }
    try {
        evacuate(argv[1]);
    } catch (const scenario::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
