#include "tools/common/cli/tool.hpp"

#include <scenario/formats/checkpoints.hpp>
#include "tools/gatesim/inputs/inputs.hpp"
#include "tools/gatesim/inputs/options.hpp"
#include "tools/gatesim/runner.hpp"

namespace scenario::gatesim {
namespace {

void simulate(Options& options) {
    Inputs inputs = load_inputs(options);
    std::ostream& out = options.tool.output();
    size_checkpoints(options, inputs);
    if (options.format == airport::StudyFormat::roster) {
        airport::write_roster(out, airport::checkpoints_of(inputs.conditions), inputs.conditions.period);
        return;
    }
    Runner runner{options, inputs};
    if (options.score) {
        runner.score_plans(out);
    } else if (options.format == airport::StudyFormat::frames) {
        runner.write_frames(out);
    } else if (options.format == airport::StudyFormat::agents) {
        runner.write_agents(out);
    } else {
        runner.write_study();
    }
    runner.finish();
}

}  // namespace
}  // namespace scenario::gatesim

int main(int argc, char* argv[]) {
    using namespace scenario;
    cli::Tool tool{{"gatesim", "score a gate assignment by simulating the day",
                    "[FIELD] [--schedule FILE] [OPTION...]\n       gatesim --merge SHARD...",
                    "layoutgen --generate pier | pathfield | gatesim --format html -o day.html\n"
                    "gatesim t.field --schedule board.csv --checkpoints lanes.csv --size-for 95:10 --format roster"}};
    gatesim::Options options{tool};
    return tool.run(argc, argv, [&] {
        options.check();
        if (options.study.merging()) {
            airport::GateStudy study;
            options.study.merge(study, to_string(options.format));
        } else {
            gatesim::simulate(options);
        }
    });
}
