#include "formats/town/quake/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/text/json.hpp"
#include "formats/report/study/estimates.hpp"

namespace scenario::quake {

void write_report(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    Json report{{"format-version", 1},
                {"seed", study.seed},
                {"replications", study.replications},
                {"metrics", study::metrics_json(study, summary.metrics)}};
    if (study.compared) {
        report["compared"] = *study.compared;
        report["difference"] = study::metrics_json(study, summary.difference);
    }
    report["inputs"] = study::stored_json(study.labels, "files");
    if (const Json facts = study::stored_json(study.settings, "facts"); facts.is_object()) {
        report.update(facts);
    }
    write_json(out, report);
}

std::string headline(const study::Study& study, const study::Summary& summary) {
    const auto figure = [&](const char* name) {
        const double mean =
            summary.metrics.at(std::ranges::find(study.metrics, name) - study.metrics.begin()).mean().value_or(0);
        return fmt::format("{:.{}f}", mean, study.replications > 1 && mean < 100 ? 1 : 0);
    };
    return fmt::format("{} buildings destroyed, {} roads blocked; {} dead, {} injured, {} trapped", figure("destroyed"),
                       figure("roads_blocked"), figure("dead"), figure("injured"), figure("trapped"));
}

}  // namespace scenario::quake
