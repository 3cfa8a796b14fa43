#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "formats/airport/study.hpp"

namespace scenario {

/// One of `count` runs of consecutive replications, numbered from 1.
struct Shard {
    static constexpr std::size_t most = 1'000'000;

    std::size_t number{1};
    std::size_t count{1};

    /// Its days, counted from 0, run from begin() up to end().
    [[nodiscard]] std::size_t begin(std::size_t replications) const { return replications * (number - 1) / count; }
    [[nodiscard]] std::size_t end(std::size_t replications) const { return replications * number / count; }
};

struct ShareLabel {
    Shard shard;
    std::string inputs;  ///< A digest of everything that the results depend on.
    std::string build;
};

[[nodiscard]] std::unique_ptr<StudyWriter> make_share_writer(std::ostream& out, const Study& study,
                                                             const ShareLabel& label);

/// Writes what one run would have, in the shares' own format unless `format` is given. A source may hold several
/// shares. Throws Error, before it writes anything, if one is missing, repeated, cut short or of another study.
void merge_shares(std::ostream& out, const std::vector<Source>& sources, std::optional<StudyFormat> format,
                  Reporter& reporter);

}  // namespace scenario
