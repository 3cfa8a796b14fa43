#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "formats/report/study/tool_study.hpp"

// A shard is JSON Lines: a header, a line for each replication, and an end mark. Its figures are keyed by name.

namespace scenario::study {

inline constexpr std::string_view shard_end = R"({"end":true})";

/// What a shard was made from, by which those of different studies are told apart.
struct Digest {
    std::map<std::string, std::string> options;  ///< As typed, but with a checksum in place of a file's name.
    std::string inputs;                          ///< A checksum of all that was read.
    std::string build;                           ///< Shards of different builds merge with a warning.
};

/// These two have no line end.
[[nodiscard]] std::string shard_header(const ToolStudy& study, const Shard& shard, const Digest& digest);
[[nodiscard]] std::string shard_line(const Study& study, const Record& record);

/// Fills a new `study` from its shards, and writes what one run would have: in its format, or if that is empty in the
/// shards' own. A figure that the shards lack is absent. A source may hold several shards. Throws Error, before it
/// writes anything, if one is missing, repeated, cut short or of another study.
void merge_shards(std::ostream& out, const std::vector<Source>& sources, ToolStudy& study, Reporter& reporter,
                  const std::optional<Source>& baseline = {});

}  // namespace scenario::study
