#include <scenario/formats/field.hpp>
#include <scenario/formats/schedule.hpp>

#include "tools/common/cli/tool.hpp"
#include "tools/common/schedule_options/day_options.hpp"

namespace {

using namespace scenario;

std::vector<Gate> gates_of_field(const std::string& path) {
    const Source source = read_source(path, field_limit_bytes);
    const FieldSummary field = read_field_summary(source);
    std::vector<Gate> gates;
    for (const std::string& name : cli::field_gate_names(field.layout(), source.name)) {
        gates.push_back({.name = name});
    }
    return gates;
}

}  // namespace

int main(int argc, char* argv[]) {
    cli::Tool tool{{.name = "flightgen",
                    .summary = "write a random day of arrivals and departures",
                    .usage = "[OPTION]... (--field FILE | --gate-count N)",
                    .example = "flightgen --flights 50 --gate-count 12 > day.csv"}};
    const auto& field = tool.optional({"field", "FILE", "use the gates of this field"}, cli::text());
    const auto& gate_count = cli::gate_count_option(tool);
    const cli::RandomDayOptions day{tool};
    const auto& passengers = cli::passengers_option(tool);
    const auto& seed = tool.seed();

    return tool.run(argc, argv, [&] {
        if (field.has_value() == gate_count.has_value()) {
            throw cli::UsageError{"give either --field FILE or --gate-count N, to say what the gates are"};
        }
        std::vector<Gate> gates = field ? gates_of_field(*field) : numbered_gates(*gate_count);
        write_schedule(tool.output(), random_schedule(day.day(passengers), std::move(gates), seed));
    });
}
