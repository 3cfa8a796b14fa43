#include <fmt/core.h>

#include <filesystem>

#include "formats/rescue/map_folder.hpp"
#include "formats/text/input.hpp"
#include "libscenario/core/words.hpp"
#include "tools/mapconv/options.hpp"
#include "tools/mapconv/reports.hpp"

using namespace scenario;
using namespace scenario::mapconv;
namespace fs = std::filesystem;

namespace {

/// A map on its way from INPUT to OUTPUT.
struct Job {
    Location where;
    MapFolder content;
    std::vector<Finding> findings;
    std::optional<std::string> output_crs;
    std::optional<Scenario> scenario;
};

Town town_of(const Job& job) {
    return in_file(job.where.file,
                   [&] { return std::visit([](const auto& map) { return make_town(map); }, job.content.map); });
}

Job read_input(const fs::path& input, const SourceOptions& options, const std::optional<std::string>& crs,
               Reporter& reporter) {
    const bool names_map_file =
        is_regular_file(input) && (input.filename() == "map.gml" || input.extension() == ".bin");
    const fs::path folder = names_map_file ? (input.has_parent_path() ? input.parent_path() : ".") : input;
    if (!holds_map(folder)) {
        GisMap read = read_gis(input, options.values(crs), reporter);
        summarise(read.findings, reporter);
        return {{input}, std::move(read.content), std::move(read.findings)};
    }
    options.refuse_for_map();
    Job job{{input}, read_map_folder(folder, input.filename() == "map.gml" ? MapKind::modern : MapKind::legacy)};
    if (crs) {
        const bool is_placed = !job.content.georeference.crs.empty();
        job.content.georeference = is_placed ? job.content.georeference : georeference_in(job.content, *crs);
        job.output_crs = is_placed && *crs != job.content.georeference.crs ? crs : std::nullopt;
    }
    return job;
}

void write_map(cli::Tool& tool, Job job, const fs::path& folder, MapKind kind, Overwrite overwrite) {
    if (job.output_crs) {
        throw Error{job.where,
                    fmt::format("this map lies in {}, and only a GIS file can be written in another CRS",
                                in_quotes(job.content.georeference.crs)),
                    "leave --crs out, or correct crs.json"};
    }
    Outputs& outputs = tool.outputs();
    outputs.create_folder(folder);
    for (const char* name :
         {"road.bin", "node.bin", "building.bin", "map.gml", "crs.json", "gisini.txt", "scenario.xml"}) {
        outputs.allow_replacing(folder / name);
    }
    const auto* legacy = std::get_if<LegacyMap>(&job.content.map);
    if (legacy != nullptr && kind == MapKind::modern) {
        ModernConversion converted =
            in_file(job.where.file, [&] { return conversion::to_modern(*legacy, tool.terminal()); });
        if (job.scenario) {
            job.scenario = conversion::carry_over(std::move(*job.scenario), town_of(job), converted.changes);
        }
        summarise(converted.changes, tool.terminal());
        write_id_changes(outputs.open(folder / "id-map.csv"), converted.changes);
        job.content.map = std::move(converted.map);
    } else {
        if (legacy == nullptr && kind == MapKind::legacy) {
            job.content.map =
                in_file(job.where.file, [&] { return conversion::to_legacy(std::get<ModernMap>(job.content.map)); });
        }
        if (const auto problems = problems_of(job.content); !problems.empty()) {
            tool.terminal().warn({folder}, "a simulator would refuse this map: " + problems.front(),
                                 "mapconv --info lists every problem");
        }
    }
    write_map_folder(outputs, folder, job.content, overwrite);
    if (std::error_code ignored; !equivalent(job.where.file, folder, ignored)) {
        warn_of_earlier_map(folder, kind, tool.terminal());
    }
    if (!job.findings.empty()) {
        write_findings(outputs.open(folder / "report.csv"), job.findings);
        tool.terminal().note({folder / "report.csv"}, "this lists what became of each building and road");
    }
    if (job.scenario) {
        const bool is_modern = kind == MapKind::modern;
        write_scenario(outputs.open(folder / (is_modern ? "scenario.xml" : "gisini.txt")), *job.scenario,
                       is_modern ? ScenarioFormat::xml : ScenarioFormat::gisini, {}, tool.terminal());
    }
}

void write_layers(cli::Tool& tool, const Job& job, const fs::path& path, const GisFormat& format) {
    write_gis(tool.outputs(), path, format, {job.content, job.scenario, job.output_crs}, tool.terminal());
    if (!job.findings.empty() && path != "-") {
        const fs::path report = format.one_file ? fs::path{path}.replace_extension(".report.csv") : path / "report.csv";
        write_findings(tool.outputs().open(report), job.findings);
        tool.terminal().note({report}, "this lists what became of each building and road");
    }
}

/// A folder of layers may be the one that the user's own buildings.shp and roads.shp are in.
void refuse_to_replace(const fs::path& source, const fs::path& output, const GisFormat& format) {
    std::vector<fs::path> written{output};
    for (const char* layer : gis_layer_names) {
        written.push_back(output / (layer + format.extension));
    }
    for (const fs::path& path : written) {
        if (std::error_code ignored; equivalent(source, path, ignored) && !holds_map(source)) {
            throw Error{Location{path}, "this is the input too", "write the result under another name"};
        }
    }
}

/// Checks OUTPUT before any work.
void check_destination(const std::vector<fs::path>& sources, const fs::path& output, const Target& target,
                       Overwrite overwrite) {
    const auto* format = std::get_if<const GisFormat*>(&target);
    const bool one_file = format != nullptr && (*format)->one_file;
    if (output.empty() || (output == "-" && (!one_file || (*format)->driver == "GML"))) {
        throw cli::UsageError{"OUTPUT must be a path, since this format is several files"};
    }
    if (exists(output) && is_directory(output) == one_file) {
        throw Error{Location{output}, one_file ? "this is a folder, but the format is one file"
                                               : "this is a file, but the format is a folder of files"};
    }
    if (format == nullptr) {
        check_map_destination(output, overwrite);
        return;
    }
    for (const fs::path& source : sources) {
        refuse_to_replace(source, output, **format);
    }
}

}  // namespace

int main(int argc, char* argv[]) {
    cli::Tool tool{{"mapconv", "convert between GIS files and old and new RoboCupRescue maps",
                    "INPUT OUTPUT --to FORMAT [OPTION...] | --info INPUT",
                    "mapconv city.osm.pbf town --to legacy\n"
                    "mapconv town modern --to rcr-gml --gisini town/gisini.txt\n"
                    "mapconv town town.gpkg --to GPKG"}};
    const auto& input = tool.operand("INPUT");
    const auto& output_operand = tool.operand("OUTPUT");
    const auto& to = tool.optional(
        {"to", "FORMAT", "legacy, rcr-gml, or a GDAL driver such as GPKG, GeoJSON or Shapefile"}, target());
    const auto& info = tool.flag("info", "print counts, and what a simulator would refuse, as JSON");
    const auto& crs =
        tool.optional({"crs", "CRS", "the CRS of an input that has none, and otherwise of the output"}, cli::text());
    const auto& gisini = tool.optional({"gisini", "FILE", "carry this gisini.txt or scenario.xml along"}, cli::text());
    const auto& replace = tool.flag("overwrite", "replace a map in OUTPUT, and keep its other files");
    const SourceOptions source{tool};
    tool.threads();
    tool.describe_output("PATH", "the same as OUTPUT, or the file for --info");

    return tool.run(argc, argv, [&] {
        if (info) {
            tool.refuse({"to", "gisini", "overwrite"}, "does not go with --info");
            if (output_operand) {
                throw cli::UsageError{"--info takes only INPUT"};
            }
            std::ostream& out = tool.output();
            write_info(out, read_input(input.value_or("-"), source, crs, tool.terminal()).content);
            return;
        }
        if (!to || output_operand.has_value() == tool.output_path().has_value()) {
            throw cli::UsageError{!to ? "--to is required" : "name INPUT and one OUTPUT",
                                  "for example: mapconv city.osm.pbf town --to legacy"};
        }
        const fs::path output = output_operand ? *output_operand : *tool.output_path();
        const Overwrite overwrite = replace ? Overwrite::yes : Overwrite::no;
        check_destination({input.value_or("-"), source.roads_file().value_or("")}, output, *to, overwrite);
        Job job = read_input(input.value_or("-"), source, crs, tool.terminal());
        if (gisini) {
            job.scenario = read_scenario(read_source(*gisini), town_of(job), tool.terminal());
        }
        if (const auto* kind = std::get_if<MapKind>(&*to)) {
            write_map(tool, std::move(job), output, *kind, overwrite);
        } else {
            write_layers(tool, job, output, *std::get<const GisFormat*>(*to));
        }
    });
}
