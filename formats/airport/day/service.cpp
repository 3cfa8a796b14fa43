#include "formats/airport/day/service.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <functional>

#include "formats/io/text/escape.hpp"
#include "formats/report/page/page.hpp"
#include "libscenario/airport/day/queue_figures.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

/// Means over the replications, from the first half hour in which anybody waits to the last.
class Ratings {
public:
    Ratings(const GateStudy& study, const study::Summary& summary)
        : m_study{study},
          m_summary{summary},
          m_end{study.places.empty() ? 0 : summary.rows(service_table) / study.places.size()} {
        std::size_t row = 0;
        while (row < m_end * study.places.size() && summary.total(service_table, row, 2) == 0) {
            ++row;
        }
        m_begin = m_end == 0 ? 0 : row / study.places.size();
    }

    void for_each(std::size_t place, const std::function<void(Period, const Occupancy&)>& visit) const {
        for (std::size_t slot = m_begin; slot < m_end; ++slot) {
            const auto total = [&](std::size_t column) {
                return m_summary.total(service_table, slot * m_study.places.size() + place, column);
            };
            visit(part_in(m_study.rated, half_hour_of(60 * m_study.rated.start) + static_cast<std::int64_t>(slot)),
                  {total(0) / static_cast<double>(m_study.replications), total(2) > 0 ? snap(total(1) / total(2)) : 0,
                   total(2)});
        }
    }

private:
    const GateStudy& m_study;
    const study::Summary& m_summary;
    std::size_t m_begin{};
    std::size_t m_end;
};

std::string place_name(const RatedPlace& place) {
    return place.is_gate ? "gate " + place.name : place.name;
}

/// What decides its rank.
std::string cause_of(const WorstTime& worst) {
    const RatedPlace& place = *worst.place;
    if (const auto space = place.space(worst.occupancy);
        space && place.strain({.people = worst.occupancy.people}) >= place.strain(worst.occupancy)) {
        return page::number(space, 1) + " m² a person";
    }
    return fmt::format("{} of {} min", place.is_gate ? "a delay" : "a wait", page::number(worst.occupancy.wait, 1));
}

}  // namespace

study::Breakdown blank_service_table() {
    return {.name = "service", .columns = {"people", "weighted_wait", "weight"}, .means_only = true};
}

void record_service(const Simulation& simulation, const GateStudy& study, study::Record& record) {
    const std::vector<Occupancy> cells = simulation.occupancy(study.rated, most_ratings);
    if (cells.size() > most_ratings && study.format == to_string(StudyFormat::service)) {
        throw Error{Location{simulation.schedule().file},
                    fmt::format("its half hours at {} are more than the limit of {} ratings",
                                counted(study.places.size(), "place"), most_ratings),
                    "choose a period with `from` and `to`"};
    }
    record.tables.resize(service_table + 1);
    study::Figures& figures = record.tables[service_table];
    figures.reserve(3 * cells.size());
    for (const Occupancy& cell : cells) {
        figures.insert(figures.end(), {cell.people, cell.wait * cell.weight, cell.weight});
    }
}

void write_service_table(std::ostream& out, const GateStudy& study, const study::Summary& summary) {
    const auto cell = [](std::optional<double> value) { return value ? fmt::format("{:.6g}", *value) : ""; };
    const Ratings ratings{study, summary};
    out << "place,kind,from,people,area,space,wait,level\n";
    for (std::size_t index = 0; index < study.places.size(); ++index) {
        const RatedPlace& place = study.places[index];
        ratings.for_each(index, [&](Period time, const Occupancy& occupancy) {
            out << fmt::format("{},{},{:.10g},{},{},{},{},{}\n", csv_cell(place.name), csv_cell(place.kind), time.start,
                               cell(occupancy.people), cell(place.area), cell(place.space(occupancy)),
                               cell(occupancy.wait), to_string(place.level(occupancy)));
        });
    }
}

std::vector<WorstTime> worst_places(const GateStudy& study, const study::Summary& summary) {
    const auto rank = [](const WorstTime& worst) {
        return std::pair{worst.place->strain(worst.occupancy), worst.occupancy.people};
    };
    const Ratings ratings{study, summary};
    std::vector<WorstTime> all;
    for (std::size_t index = 0; index < study.places.size(); ++index) {
        WorstTime worst{&study.places[index]};
        std::size_t sub_optimum = 0;
        ratings.for_each(index, [&](Period time, const Occupancy& occupancy) {
            sub_optimum += worst.place->level(occupancy) == ServiceLevel::sub_optimum ? 1 : 0;
            worst = std::ranges::max(worst, WorstTime{worst.place, time, occupancy}, {}, rank);
        });
        if (worst.occupancy.people > 0) {
            all.push_back({worst.place, worst.time, worst.occupancy, sub_optimum});
        }
    }
    std::ranges::stable_sort(all, std::greater{}, rank);
    return all;
}

std::string service_sentence(const GateStudy& study, const std::vector<WorstTime>& worst) {
    if (worst.empty()) {
        return {};
    }
    const auto failing = static_cast<std::size_t>(
        std::ranges::count_if(worst, [](const WorstTime& place) { return place.sub_optimum > 0; }));
    return fmt::format(
        "{} below the standard of service; the {} is {}, with {} ({}).",
        failing == 0 ? "No place falls" : counted(failing, "place") + (failing == 1 ? " falls" : " fall"),
        failing == 0 ? "nearest to it" : "worst", place_name(*worst.front().place), cause_of(worst.front()),
        period_text(study.occasion.first_day, worst.front().time));
}

std::string service_section(const GateStudy& study, const std::vector<WorstTime>& worst) {
    constexpr std::size_t least_shown = 10;
    std::vector<page::Cells> rows;
    for (const auto& [place, time, occupancy, sub_optimum] : worst) {
        if (rows.size() < least_shown || sub_optimum > 0) {
            rows.push_back({place_name(*place), period_text(study.occasion.first_day, time),
                            std::string{to_string(place->level(occupancy))}, page::number(occupancy.wait, 1),
                            page::number(place->space(occupancy), 1), page::number(occupancy.people),
                            std::to_string(sub_optimum)});
        }
    }
    if (rows.empty()) {
        return {};
    }
    return page::section("The worst places",
                         "Each is shown in its worst half hour, and ranked by how its space or its wait compares with "
                         "the standard. At a checkpoint, 95% wait no longer than is shown, on an average day. At a "
                         "gate, the wait is the delay of its flights, and counts only where the area is not known.") +
           page::table({"Place", "When", "Level", "Wait, min", "m² a person", "People", "Half hours sub-optimum"}, rows,
                       3);
}

}  // namespace scenario::airport
