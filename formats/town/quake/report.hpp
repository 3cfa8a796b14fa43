#pragma once

#include <scenario/quake.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "formats/report/study/tool_study.hpp"

namespace scenario::quake {

/// quakesim's study, whose formats are `report`, `damage`, `buildings` and `districts`. The shards of release 0.1 lack
/// its optional facts.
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

    /// An earthquake that was given by its magnitude.
    struct Earthquake {
        double magnitude{};
        std::string mechanism;
        double nearest{};  ///< The km from the fault to the nearest building.
        double farthest{};
        double scatter{};
    };
    struct ListedBuilding {
        std::string id;
        std::string name;
        std::string district;
        std::size_t people{};
        double pga{};
    };
    /// Positions in `tables`.
    static constexpr std::size_t districts_table = 0;
    static constexpr std::size_t buildings_table = 1;

    Counts town;
    std::optional<Earthquake> earthquake;
    std::vector<ListedBuilding> buildings;  ///< Empty unless the output needs their figures.
    Accelerations pga;
    std::string fragility;                     ///< The table's name.
    std::optional<std::string> code;           ///< Absent if no type of building has code levels.
    std::map<std::string, std::size_t> types;  ///< How many buildings there are of each.
    std::optional<DebrisReach> debris;
    bool has_first_table{};  ///< Whether the rows of damage are of that table's version 1.

private:
    [[nodiscard]] Json facts_json() const;
};

/// The main figures in one line, for a picture. `mean` takes the position of a metric.
[[nodiscard]] std::string headline(const QuakeStudy& study, const std::function<double(std::size_t)>& mean);

}  // namespace scenario::quake
