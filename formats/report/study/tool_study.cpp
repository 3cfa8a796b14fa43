#include "formats/report/study/tool_study.hpp"

#include <utility>

#include "formats/report/study/replications.hpp"

namespace scenario::study {

void ToolStudy::subtract_baseline(std::size_t replication, Record& record) const {
    if (!baseline.empty()) {
        record.difference = difference(record.metrics, baseline.at(replication));
    }
}

Writer::Writer(const ToolStudy& study, std::vector<Destination> destinations)
    : m_study{study}, m_destinations{std::move(destinations)}, m_summary{study} {}

void Writer::add(const Record& record) {
    m_summary.add(record);
    for (const auto& [format, out] : m_destinations) {
        if (format == "replications") {
            write_replication(*out, m_study, record, SeedColumn::with);
        } else {
            m_study.write_record(*out, format, record);
        }
    }
}

Summary Writer::finish() {
    for (const auto& [format, out] : m_destinations) {
        m_study.write_summary(*out, format, m_summary);
    }
    return std::move(m_summary);
}

}  // namespace scenario::study
