#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/report/study/shards.hpp"

namespace scenario::study {

/// `{"mean": 3, "ci95": [2, 4], "range90": [0, 7]}`, with null for what there are too few replications for.
[[nodiscard]] Json estimate_json(const Sample& sample);

/// A report's `metrics` or `difference`: an estimate under the name of each metric. A time to reach has the share of
/// the replications that `reached` it, and is null unless all did.
[[nodiscard]] Json metrics_json(const Study& study, const std::vector<Sample>& samples);

/// A JSON value that a study keeps as text among its settings or labels. Null if there is none.
[[nodiscard]] Json stored_json(const std::map<std::string, std::string>& texts, const std::string& key);

/// For a tool whose formats are `report`, and one table that is `header` and then the text of each record. The
/// two strings must outlive the result. A study's setting `header` replaces `header`, which then serves older shards.
[[nodiscard]] Output table_or_report(std::string_view format, std::string_view header,
                                     void (*write_report)(std::ostream&, const Study&, const Summary&));

}  // namespace scenario::study
