#pragma once

#include <scenario/formats/source.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/report/study/tool_study.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Declares --replications, --baseline, --shard and --merge, and does what they ask. Use it inside Tool::run().
class StudyOptions {
public:
    /// `operand` is the tool's only one, which under --merge is the first shard. `plural` is such as "days".
    /// `usual` is the default of --replications in the words of --help.
    StudyOptions(Tool& tool, const std::optional<std::string>& operand, const std::string& plural,
                 const std::string& usual = "1");

    /// Throws UsageError for an option that does not go with --merge or --baseline, or with `advice` for a second
    /// operand. Call it before any input is read.
    void check(const std::string& advice = {}) const;

    [[nodiscard]] bool merging() const { return m_merge; }
    /// `usual` counts unless the user typed --replications.
    [[nodiscard]] std::size_t replications(int usual = 1) const {
        return static_cast<std::size_t>(m_replications.value_or(usual));
    }
    /// How many of them this run makes.
    [[nodiscard]] std::size_t own_replications(int usual = 1) const;

    /// Lists the study's inputs, and reads its baseline. Call it once all else is read, and the study has its metrics,
    /// its seed and its number of replications.
    void prepare(study::ToolStudy& study) const;
    /// Writes the result to the tool's output and to `others`. Under --shard it writes a shard instead.
    study::Summary run(const study::ToolStudy& study, const study::Work& work,
                       std::vector<study::Destination> others = {}) const;
    /// `study` is a new one. `format` counts only if the user typed --format.
    void merge(study::ToolStudy& study, std::string_view format) const;

private:
    void check_baseline() const;
    [[nodiscard]] std::optional<Source> baseline() const;

    Tool& m_tool;
    const std::optional<std::string>& m_operand;
    const std::vector<std::string>& m_further_operands;
    const std::optional<int>& m_replications;
    const std::optional<std::string>& m_baseline;
    const std::optional<study::Shard>& m_shard;
    const bool& m_merge;
};

}  // namespace scenario::cli
