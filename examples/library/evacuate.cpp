// From a map to its shelters, through the installed library: it places the people at noon, shakes the town, and walks
// those who must leave to the refuges. Then it proposes one more shelter.
//
//     cmake -S . -B build && cmake --build build && build/evacuate path/to/map

#include <scenario/evacuation.hpp>
#include <scenario/formats/mapdata.hpp>
#include <scenario/formats/quake.hpp>
#include <scenario/formats/rescue.hpp>
#include <scenario/population.hpp>
#include <scenario/quake.hpp>

#include <filesystem>
#include <iostream>
#include <vector>

namespace {

struct Warnings : scenario::Reporter {
    void report(const scenario::Diagnostic& diagnostic) override { std::cerr << to_string(diagnostic) << '\n'; }
};

void evacuate(const std::filesystem::path& folder) {
    using namespace scenario;
    constexpr std::uint64_t seed = 1;
    constexpr TimeOfDay noon{12 * 60};
    constexpr double acceleration = 0.6;  // In g.
    Warnings warnings;

    const Town town = read_town(folder, warnings);
    const Census census = read_mapdata(read_source(folder / "mapdata.txt"), warnings);
    const Population population = populate(town, census, noon, seed, warnings);
    const Scenario people{.fixtures = place_fixtures(town, {.refuges = {3, 3}}, seed),
                          .civilians = population.civilians,
                          .reduction_ratio = population.head_count.reduction_ratio};

    const quake::FragilityTable curves = quake::shipped_fragility_table("kobe").value();
    const quake::BuildingTypes types = choose_types(curves, quake::DesignCode::low, town);
    const quake::Quake shaking{town, types.of_building, std::vector(town.buildings.size(), acceleration), {}, seed};
    const quake::Damage damage = shaking.strike(1, {town, people});

    const std::vector<evacuation::Shelter> shelters = evacuation::refuge_shelters(town, people);
    const evacuation::QueueModel model{{town, people}, damage, {.seed = seed, .who = Who::needed}};
    const auto figures = metrics_of(model.run(shelters));
    for (std::size_t metric = 0; metric < figures.size(); ++metric) {
        if (figures[metric]) {
            std::cout << evacuation::metric_names.at(metric) << ' ' << *figures[metric] << '\n';
        }
    }

    const evacuation::SiteSearch search{.model = [&](std::size_t) { return model; }};
    for (const evacuation::Site& site : suggest_sites(shelters, search, warnings)) {
        std::cout << "new_shelter " << site.shelter.id << '\n';
    }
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
