#include "tools/evacsim/hazard_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/io/table/shares.hpp"
#include "formats/town/evacuation/hazard/hazard_files.hpp"
#include "formats/town/gis/point_table.hpp"
#include "libscenario/town/evacuation/setting.hpp"
#include "tools/common/cli/number_range.hpp"

namespace scenario::evacsim {
namespace {

EvacuationOptions::Speeds speed_range(std::string_view typed) {
    return cli::number_range<EvacuationOptions::Speeds>(typed, 0.05, 10, "write m/s, as in 1.2 or 0.8-1.4");
}

}  // namespace

HazardOptions::HazardOptions(cli::Tool& tool, const cli::TableFiles& tables)
    : m_tool{tool},
      m_tables{tables},
      m_file{tool.optional({"hazard", "FILE", "a raster of the seconds until each place is deadly, or polygons"},
                           cli::text())},
      m_deadline{tool.optional({"deadline", "S", "the seconds until those polygons are deadly"},
                               cli::number(0, evacuation::latest_hazard))},
      m_departures{tool.optional(
          {"departures", "FILE", "minutes,share: when people set off (with a hazard, 5 to 15 min)"}, cli::text())},
      m_speeds{tool.optional<EvacuationOptions::Speeds>({"speed", "MIN-MAX", "in m/s (default by age and gender)"},
                                                        speed_range)} {}

void HazardOptions::check() const {
    if (m_departures) {
        m_tool.refuse({"reaction"}, "does not go with --departures, which says the same in more detail");
    }
    if (!m_file || !gis::is_gis_path(*m_file)) {
        m_tool.refuse({"deadline"}, "needs --hazard with a GIS file of polygons; a raster has its own times");
    } else if (!m_deadline) {
        throw cli::UsageError{"polygons do not say when the hazard comes", "give the seconds with --deadline S"};
    }
}

evacuation::HazardTimes HazardOptions::read(const Town& town) const {
    if (!m_file) {
        return {};
    }
    return m_deadline ? evacuation::read_hazard_zones(*m_file, *m_deadline, town)
                      : evacuation::read_hazard_raster(read_source(*m_file), town, m_tool.terminal());
}

EvacuationOptions HazardOptions::complete(EvacuationOptions people) const {
    people.speeds = m_speeds;
    if (m_departures) {
        constexpr double most_minutes = 1440;
        const Headings minutes{"minutes", "minutes after", "minute"};
        for (const RunningShare& point : read_running_shares(m_tables.read(*m_departures), minutes, most_minutes,
                                                             "people who set off", m_tool.terminal())) {
            people.departures.push_back({60 * point.minutes, point.share});
        }
    }
    return people;
}

void HazardOptions::warn(const evacuation::Setting& setting, std::span<const evacuation::Shelter> shelters) const {
    using evacuation::Shelter;
    if (!m_file) {
        return;
    }
    Reporter& reporter = m_tool.terminal();
    const Location where{*m_file};
    constexpr double soonest_likely = 60;
    if (const auto losses = setting.hazard.losses(); losses.empty()) {
        reporter.warn(where, "the hazard reaches no road");
    } else if (!m_deadline && losses[losses.size() / 4].time < soonest_likely) {
        reporter.warn(
            where,
            fmt::format("the hazard reaches a quarter of its roads within {:g} s", losses[losses.size() / 4].time),
            "check that these are times and not depths; state another unit with gdal_edit.py -units min, or "
            "that 0 means never with -a_nodata 0");
    }
    const auto lost = std::ranges::count_if(
        shelters, [&](const Shelter& shelter) { return evacuation::is_in_path(shelter, setting.hazard); });
    if (lost > 0) {
        reporter.warn(
            where, fmt::format("the hazard reaches {} of the {} shelters, so nobody goes there", lost, shelters.size()),
            "write yes in a column `vertical` for those in which people are safe all the same");
    }
    if (std::ranges::count(shelters, Shelter::Kind::ground, &Shelter::kind) > 0 &&
        setting.hazard.safe_spots().empty()) {
        reporter.warn(where, "no road is known to stay clear of the hazard, so there is no safe ground to make for",
                      "give --shelters, or a raster that reaches further and has no data where the hazard never comes");
    }
    const auto unknown = std::ranges::count_if(setting.town.roads, [&](const Town::Road& road) {
        return std::isnan(setting.hazard.mapped_time((road.axis.from + road.axis.to) / 2));
    });
    if (unknown > 0) {
        reporter.warn(where, fmt::format("the raster leaves out {} of the {} roads, so nobody is caught there", unknown,
                                         setting.town.roads.size()));
    }
}

}  // namespace scenario::evacsim
