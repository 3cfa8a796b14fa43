#include "tools/common/study_options/study_options.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::cli {
namespace {

using study::Shard;

Shard parse_shard(std::string_view typed) {
    const auto parts = split(typed, "/");
    const auto number = parse_integer(parts.front());
    const auto count = parts.size() == 2 ? parse_integer(parts.back()) : std::nullopt;
    if (!number || !count || *number < 1 || *number > *count || *count > static_cast<std::int64_t>(Shard::most)) {
        throw Error{fmt::format("{} is not I/N, such as 2/8", in_quotes(typed)),
                    fmt::format("shards are numbered from 1 to N, and N is at most {}", Shard::most)};
    }
    return {static_cast<std::size_t>(*number), static_cast<std::size_t>(*count)};
}

/// The version, and where the system tells a program its own file, a digest of that.
std::string build_name() {
    constexpr const char* own_file = "/proc/self/exe";
    if (!std::filesystem::exists(own_file)) {
        return std::string{version()};
    }
    return fmt::format("{} {:016x}", version(), std::hash<std::string>{}(read_source(own_file).bytes));
}

}  // namespace

StudyOptions::StudyOptions(Tool& tool, const std::optional<std::string>& operand, const std::string& plural,
                           const std::string& usual)
    : m_tool{tool},
      m_operand{operand},
      m_further_operands{tool.further_operands()},
      m_replications{tool.optional({"replications", "N", fmt::format("how many {} to run (default {})", plural, usual)},
                                   integer(1, 100'000'000))},
      m_shard{tool.optional<Shard>({"shard", "I/N", "run shard I of N of the replications"}, parse_shard)},
      m_merge{tool.flag("merge", "join the shards named as operands into the output of one run")} {}

void StudyOptions::check(const std::string& advice) const {
    if (!m_merge && !m_further_operands.empty()) {
        throw UsageError{fmt::format("the argument {} is one too many", in_quotes(m_further_operands.front())), advice};
    }
    for (const std::string& name : m_tool.given_names()) {
        if (m_merge && name != "merge" && name != "format" && name != "output" && name != "quiet" &&
            name != "threads" && !name.ends_with("progress")) {
            m_tool.refuse({name}, "does not go with --merge, which takes the study from its shards");
        }
    }
}

std::size_t StudyOptions::own_replications(int usual) const {
    const Shard shard = m_shard.value_or(Shard{});
    return shard.end(replications(usual)) - shard.begin(replications(usual));
}

void StudyOptions::run(study::Study study, const study::Work& work, const study::Output& output,
                       const std::function<std::uint64_t()>& digest) const {
    study.replications = study.replications > 0 ? study.replications : replications();
    std::ostream& out = m_tool.output();
    const Shard shard = m_shard.value_or(Shard{});
    if (m_shard) {
        out << study::shard_header(study, shard, digest(), build_name()) << '\n';
    }
    study::Summary summary{study};
    study::run(shard.begin(study.replications), shard.end(study.replications), work, [&](const study::Record& record) {
        m_tool.terminal().clear_progress();
        summary.add(record);
        if (m_shard) {
            out << study::shard_line(study, record) << '\n';
        } else if (output.each) {
            output.each(out, study, record);
        }
    });
    if (m_shard) {
        out << study::shard_end << '\n';
    } else if (output.end) {
        output.end(out, study, summary);
    }
}

void StudyOptions::merge(study::Study blank, std::string_view format, const study::Output& output) const {
    std::vector<Source> sources{read_source(m_operand.value_or("-"))};
    for (const std::string& path : m_further_operands) {
        sources.push_back(read_source(path));
    }
    blank.format = m_tool.given("format") ? format : "";
    study::merge_shards(m_tool.output(), sources, blank, output, m_tool.terminal());
}

}  // namespace scenario::cli
