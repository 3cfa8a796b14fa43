#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstdint>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "libscenario/base/study/study.hpp"

// A shard is JSON Lines: a header, a line for each replication, and an end mark. Its figures are keyed by name.

namespace scenario::study {

/// How a tool writes a study, in Study::format. Either function may be empty.
struct Output {
    std::function<void(std::ostream&, const Study&, const Record&)> each;
    std::function<void(std::ostream&, const Study&, const Summary&)> end;
    /// The formats that need no Record::text, so that shards made for any format can give them.
    std::vector<std::string> from_any_shard{"report"};
};

inline constexpr std::string_view shard_end = R"({"end":true})";

/// These two have no line end. `inputs` is the value of a Digest.
[[nodiscard]] std::string shard_header(const Study& study, const Shard& shard, std::uint64_t inputs,
                                       const std::string& build);
[[nodiscard]] std::string shard_line(const Study& study, const Record& record);

/// Writes what one run would have. `blank` names the tool, its metrics and its tables, and the format unless that is
/// to be the shards' own. A figure that the shards lack is absent. A source may hold several shards. Throws Error,
/// before it writes anything, if one is missing, repeated, cut short or of another study.
void merge_shards(std::ostream& out, const std::vector<Source>& sources, const Study& blank, const Output& output,
                  Reporter& reporter);

}  // namespace scenario::study
