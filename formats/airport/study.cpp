#include "formats/airport/study.hpp"

#include <algorithm>
#include <utility>

#include "formats/airport/page.hpp"
#include "formats/airport/report.hpp"
#include "formats/airport/tables.hpp"

namespace scenario {
namespace {

std::size_t delay_band(Minutes delay) {
    if (delay <= 0) {
        return delay < 0 ? 0 : 1;
    }
    return 2 + static_cast<std::size_t>(std::ranges::upper_bound(delay_band_ends, delay) - delay_band_ends.begin());
}

class SummaryWriter : public StudyWriter {
public:
    SummaryWriter(std::ostream& out, Study study) : m_out{out}, m_study{std::move(study)} {}

    void add(const DayRecord& day) override { m_summary.add(day); }
    void finish() override {
        (m_study.format == StudyFormat::html ? write_study_page : write_study_report)(m_out, m_study, m_summary);
    }

private:
    std::ostream& m_out;
    Study m_study;
    StudySummary m_summary;
};

class RowWriter : public StudyWriter {
public:
    RowWriter(std::ostream& out, Study study) : m_out{out}, m_study{std::move(study)} {}

    void add(const DayRecord& day) override {
        if (day.replication == 1) {
            m_out << table_header(m_study);
        }
        m_out << (m_study.format == StudyFormat::days ? day_row(m_study, day) : day.text);
    }

private:
    std::ostream& m_out;
    Study m_study;
};

}  // namespace

DayRecord record_day(std::size_t replication, const Day& day) {
    DayRecord record{
        .replication = replication, .metrics = day.metrics, .gates = day.gates, .agent_steps = day.agent_steps};
    for (const FlightState& flight : day.flights) {
        ++record.delays[delay_band(flight.total_delay)];
    }
    return record;
}

void StudySummary::add(const DayRecord& day) {
    metrics.add(day.metrics);
    difference.add(day.difference);
    gates.resize(day.gates.size());
    for (std::size_t gate = 0; gate < gates.size(); ++gate) {
        for (std::size_t column = 0; column < gate_columns.size(); ++column) {
            gates[gate][column].add(day.gates[gate].*gate_columns[column].figure);
        }
    }
    std::ranges::transform(delays, day.delays, delays.begin(), std::plus{});
    agent_steps += day.agent_steps;
    if (day.replication == 1) {
        text = day.text;
    }
}

std::unique_ptr<StudyWriter> make_study_writer(std::ostream& out, const Study& study) {
    if (study.format == StudyFormat::report || study.format == StudyFormat::html) {
        return std::make_unique<SummaryWriter>(out, study);
    }
    return std::make_unique<RowWriter>(out, study);
}

}  // namespace scenario
