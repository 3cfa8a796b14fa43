#pragma once

#include <scenario/quake.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "formats/report/study/tool_study.hpp"

namespace scenario::quake {

/// quakesim's study, whose formats are `report` and `damage`. The shards of release 0.1 lack its optional facts.
class QuakeStudy : public study::ToolStudy {
public:
    QuakeStudy();

    void write_record(std::ostream& out, std::string_view form, const study::Record& record) const override;
    void write_summary(std::ostream& out, std::string_view form, const study::Summary& summary) const override;
    [[nodiscard]] Json store() const override;
    void restore(const Json& facts) override;

    struct Counts {
        std::size_t buildings{};
        std::size_t roads{};
        std::optional<std::size_t> civilians;
        double reduction_ratio{1};
        std::size_t people{};
        std::size_t indoors{};
    };
    /// Over the buildings, in g.
    struct Accelerations {
        double min{};
        double mean{};
        double max{};
    };

    Counts town;
    Accelerations pga;
    std::string fragility;                     ///< The table's name.
    std::optional<std::string> code;           ///< Absent if no type of building has code levels.
    std::map<std::string, std::size_t> types;  ///< How many buildings there are of each.
    std::optional<DebrisReach> debris;
    bool has_first_table{};  ///< Whether the rows of damage are of that table's version 1.

private:
    [[nodiscard]] Json facts_json() const;
};

/// The main figures in one line, for a picture.
[[nodiscard]] std::string headline(const study::Study& study, const study::Summary& summary);

}  // namespace scenario::quake
