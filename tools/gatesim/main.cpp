#include "formats/airport/shares.hpp"
#include "tools/cli/tool.hpp"
#include "tools/gatesim/inputs.hpp"
#include "tools/gatesim/options.hpp"
#include "tools/gatesim/runner.hpp"

namespace scenario::gatesim {
namespace {

void merge(const Options& options) {
    std::vector<Source> sources{read_source(options.operand.value_or("-"))};
    for (const std::string& path : options.further_operands) {
        sources.push_back(read_source(path));
    }
    merge_shares(options.tool.output(), sources,
                 options.tool.given("format") ? std::optional{options.format} : std::nullopt, options.tool.terminal());
}

void simulate(Options& options) {
    const Inputs inputs = load_inputs(options);
    std::ostream& out = options.tool.output();
    Runner runner{options, inputs};
    if (options.score) {
        runner.score_plans(out);
    } else if (options.format == StudyFormat::frames) {
        runner.write_frames(out);
    } else {
        runner.write_study(out);
    }
    runner.finish();
}

}  // namespace
}  // namespace scenario::gatesim

int main(int argc, char* argv[]) {
    using namespace scenario;
    cli::Tool tool{{"gatesim", "score a gate assignment by simulating the day",
                    "[FIELD] [--schedule FILE] [OPTION...]\n       gatesim --merge SHARE...",
                    "layoutgen --generate pier | pathfield | gatesim --format html -o day.html\n"
                    "gatesim --schedule plan.csv --delays history.csv --replications 100 --compare old.csv"}};
    gatesim::Options options{tool};
    return tool.run(argc, argv, [&] {
        options.check();
        options.merge ? gatesim::merge(options) : gatesim::simulate(options);
    });
}
