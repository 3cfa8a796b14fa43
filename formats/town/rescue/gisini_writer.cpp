#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "formats/io/text/print.hpp"
#include "formats/town/rescue/scenario_parts.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

using Kind = Fixture::Kind;

void write_comments(std::ostream& out, const std::vector<std::string>& comments) {
    for (const auto& comment : comments) {
        // One from scenario.xml, or with control characters, could otherwise come back as a civilian's.
        const std::string text = printable(comment);
        print(out, "# {}{}\n", is_person_comment(text) ? "# " : "", text);
    }
}

/// The fixtures of the kinds from `first` to `last`, under a heading if there are any.
void write_flat_group(std::ostream& out, const Scenario& scenario, std::string heading, Kind first, Kind last) {
    for (const auto& fixture : scenario.fixtures) {
        if (fixture.kind < first || fixture.kind > last) {
            continue;
        }
        out << std::exchange(heading, "");
        write_comments(out, fixture.comments);
        if (fixture.made_up) {
            print(out, "# {}\n", made_up_comment(fixture.kind));
        }
        const std::string_view key = fixture_names.at(static_cast<std::size_t>(fixture.kind)).gisini;
        if (fixture.kind == Kind::important_building) {
            print(out, "{} {}={}\n", key, fixture.place, fixture.value);
        } else {
            print(out, "{}={}{}\n", key, fixture.place, fixture.value > 0 ? fmt::format(",{}", fixture.value) : "");
        }
    }
}

void write_counts(std::ostream& out, const Scenario& scenario, std::span<const FixtureNames> kinds) {
    for (const auto& names : kinds) {
        print(out, "{}Num={}\n", names.gisini, std::ranges::count(scenario.fixtures, names.kind, &Fixture::kind));
    }
}

void write_numbered(std::ostream& out, const Scenario& scenario, std::span<const FixtureNames> kinds) {
    for (const auto& names : kinds) {
        std::size_t number = 0;
        for (const auto& fixture : scenario.fixtures) {
            if (fixture.kind != names.kind) {
                continue;
            }
            std::vector<std::int32_t> values = fixture.old_values;
            values.resize(is_rescuer(fixture.kind) ? 7 : 4);
            values[2] = fixture.place;
            if (is_rescuer(fixture.kind)) {
                values[5] = fixture.value;
            }
            print(out, "{}{}={}\n", names.gisini, number++, fmt::join(values, ","));
        }
    }
}

}  // namespace

void write_flat_gisini(std::ostream& out, const Scenario& scenario, const std::vector<std::string>& head) {
    write_comments(out, head);
    write_flat_group(out, scenario, "# Motionless objects\n", Kind::fire_station, Kind::refuge);
    write_flat_group(out, scenario, "# Moving objects\n", Kind::fire_brigade, Kind::ambulance_team);
    write_flat_group(out, scenario, "# Fires\n", Kind::fire, Kind::fire);
    write_flat_group(out, scenario, "# Important buildings\n", Kind::important_building, Kind::important_building);
    write_comments(out, scenario.comments);
    out << "# Civilians\n";
    std::array<char, 80> line{};
    for (const auto& civilian : scenario.civilians) {
        char* end = line.data();
        if (civilian.age != Civilian::unknown_age) {
            end = fmt::format_to(end, FMT_COMPILE("# person gender:{} age:{}\n"), static_cast<int>(civilian.gender),
                                 int{civilian.age});
        }
        // The map editor cannot read an offset, so one of 0 is left out.
        end = civilian.offset > 0
                  ? fmt::format_to(end, FMT_COMPILE("Civilian={},{}\n"), civilian.place, civilian.offset)
                  : fmt::format_to(end, FMT_COMPILE("Civilian={}\n"), civilian.place);
        out.write(line.data(), end - line.data());
    }
}

void write_sectioned_gisini(std::ostream& out, const Scenario& scenario) {
    const auto facilities = std::span{fixture_names}.subspan(0, 4);
    const auto rescuers = std::span{fixture_names}.subspan(4, 3);
    const auto fires = std::span{fixture_names}.subspan(7, 1);
    out << "[MotionLessObject]\n";
    write_counts(out, scenario, facilities);
    write_numbered(out, scenario, facilities);
    out << "[MovingObject]\n";
    write_counts(out, scenario, rescuers);
    print(out, "CivilianNum={}\n", scenario.civilians.size());
    write_numbered(out, scenario, rescuers);
    std::size_t number = 0;
    for (const auto& civilian : scenario.civilians) {
        print(out, "Civilian{}=0,0,{},0,0,{},0\n", number++, civilian.place, civilian.offset);
    }
    out << "[Fires]\n";
    write_counts(out, scenario, fires);
    write_numbered(out, scenario, fires);
}

}  // namespace scenario
