#include "tools/evacsim/options.hpp"

#include <fmt/core.h>

namespace scenario::evacsim {
namespace {

constexpr EvacuationOptions usual;

cli::Choices<std::string> format_choices() {
    cli::Choices<std::string> choices;
    for (const char* word : {"report", "arrivals", "roads", "shelters", "frames", "html"}) {
        choices.emplace_back(word, word);
    }
    return choices;
}

}  // namespace

Options::Options(cli::Tool& of_tool)
    : tool{of_tool},
      map{tool.operand("MAPDIR")},
      gisini{tool.optional({"gisini", "FILE", "the people, as gisini.txt or scenario.xml"}, cli::text())},
      damage{tool.optional({"damage", "FILE", "quakesim's table of harm to roads, buildings and people"}, cli::text())},
      shelters{tool.optional({"shelters", "FILE",
                              "a table with id, or x,y, or lon,lat, and perhaps name and capacity (default the "
                              "scenario's refuges)"},
                             cli::text())},
      reaction{tool.option({"reaction", "MIN-MAX", "seconds before a person sets off"},
                           fmt::format("{}-{}", usual.least_reaction_seconds, usual.most_reaction_seconds),
                           cli::range(0, 86'400))},
      stairs{tool.option({"stairs", "S", "seconds to go down one floor at 1.34 m/s"},
                         fmt::format("{}", usual.storey_seconds), cli::number(0, 600))},
      compared{
          tool.optional({"compare-shelters", "FILE", "also give the difference from these shelters"}, cli::text())},
      suggest{tool.optional({"suggest", "K", "propose the K new shelters that help most"}, cli::integer(1, 100))},
      new_capacity{tool.optional({"new-capacity", "N", "the people that each new one holds (default any number)"},
                                 cli::integer(1, 1'000'000'000))},
      format{tool.choice("format", format_choices(), "JSON, three CSV tables, a stream for simview, or a page")},
      picture{
          tool.optional({"picture", "SVG", "also draw the map with its jams and shelters"}, cli::file_of({".svg"}))},
      fps{tool.option({"fps", "N", "frames a simulated second"}, "1", cli::number(0.001, 8))},
      study{tool, map, "evacuations"},
      tables{tool},
      seed{tool.seed()} {
    tool.threads();
}

void Options::check() const {
    study.check("give the scenario with --gisini FILE");
    if (study.merging()) {
        return;
    }
    if (!gisini) {
        throw cli::UsageError{"--gisini FILE is needed", "gisini-gen -starttime H:MM MAPDIR makes one"};
    }
    if ((gisini == "-") + (damage == "-") + (shelters == "-") + (compared == "-") > 1) {
        throw cli::UsageError{"only one file can come from standard input"};
    }
    if (!suggest) {
        tool.refuse({"new-capacity"}, "needs --suggest K");
    }
    if (format == "frames") {
        tool.refuse({"replications", "shard", "picture", "suggest"},
                    "does not go with --format frames, which shows one replication");
    } else {
        tool.refuse({"fps"}, "needs --format frames");
    }
    if (format != "report" && format != "html") {
        tool.refuse({"compare-shelters"}, "needs --format report or html");
    }
    if (!picture && (format == "arrivals" || format == "roads")) {
        tool.refuse({"suggest"}, "needs --format report, shelters or html, or --picture");
    }
    if (tool.given("shard")) {
        tool.refuse({"picture"}, "does not go with --shard; --format html has the same map");
    }
}

EvacuationOptions Options::people() const {
    return {static_cast<double>(reaction.min), static_cast<double>(reaction.max), stairs, seed};
}

}  // namespace scenario::evacsim
