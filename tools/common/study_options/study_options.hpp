#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/report/study/shards.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Declares --replications, --shard and --merge, and does what they ask. Use it inside Tool::run().
class StudyOptions {
public:
    /// `operand` is the tool's only one, which under --merge is the first shard. `plural` is such as "days".
    /// `usual` is the default of --replications in the words of --help.
    StudyOptions(Tool& tool, const std::optional<std::string>& operand, const std::string& plural,
                 const std::string& usual = "1");

    /// Throws UsageError for an option that does not go with --merge, or else, with `advice`, for a second operand.
    void check(const std::string& advice = {}) const;

    [[nodiscard]] bool merging() const { return m_merge; }
    /// `usual` counts unless the user typed --replications.
    [[nodiscard]] std::size_t replications(int usual = 1) const {
        return static_cast<std::size_t>(m_replications.value_or(usual));
    }
    /// How many of them this run makes.
    [[nodiscard]] std::size_t own_replications(int usual = 1) const;

    /// Writes the result, or under --shard a shard, to the tool's output. Only a shard calls `digest`, for the value
    /// of a study::Digest. If `study.replications` is 0, it is that of --replications.
    void run(study::Study study, const study::Work& work, const study::Output& output,
             const std::function<std::uint64_t()>& digest) const;
    /// `blank` is as for merge_shards(). `format` counts only if the user typed --format.
    void merge(study::Study blank, std::string_view format, const study::Output& output) const;

private:
    Tool& m_tool;
    const std::optional<std::string>& m_operand;
    const std::vector<std::string>& m_further_operands;
    const std::optional<int>& m_replications;
    const std::optional<study::Shard>& m_shard;
    const bool& m_merge;
};

}  // namespace scenario::cli
