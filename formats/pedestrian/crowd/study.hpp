#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "formats/report/study/tool_study.hpp"

namespace scenario::crowd {

/// crowdsim's study, whose formats are `report` and `arrivals`. Its metrics are those of crowd_metrics(), and its one
/// table is of the counting lines.
class CrowdStudy : public study::ToolStudy {
public:
    CrowdStudy();

    /// For a town: the metrics of an evacuation follow.
    void add_town_metrics();

    void write_record(std::ostream& out, std::string_view form, const study::Record& record) const override;
    void write_summary(std::ostream& out, std::string_view form, const study::Summary& summary) const override;
    [[nodiscard]] Json store() const override;
    void restore(const Json& facts) override;

    std::string arrivals_header;

private:
    bool m_is_town{};
};

}  // namespace scenario::crowd
