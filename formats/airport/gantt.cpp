#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "formats/airport/page.hpp"
#include "formats/text/escape.hpp"

namespace scenario {
namespace {

class GanttChart {
public:
    explicit GanttChart(const Simulation& simulation) : m_simulation{simulation}, m_schedule{simulation.schedule()} {
        choose_stays();
        m_pixels_per_minute = std::max(least_pixels_per_minute, page_width / (m_span.end - m_span.start));
    }

    [[nodiscard]] bool complete() const { return m_stays.size() == m_schedule.stays.size(); }
    [[nodiscard]] std::size_t stays() const { return m_stays.size(); }

    [[nodiscard]] std::string svg() {
        std::string bars;
        for (const std::uint32_t stay : m_stays) {
            bars += stay_bars(stay);
        }
        const std::size_t rows = m_schedule.gates.size() + m_remote_lanes.size();
        return fmt::format(R"(<svg role="img" aria-label="Gantt chart of the gates" width="{:.0f}" height="{:.0f}">)"
                           "\n{}{}{}</svg>",
                           x(m_span.end) + 24, top(rows) + row_height, row_backgrounds(rows), time_axis(rows), bars);
    }

private:
    static constexpr std::size_t most_stays = 10'000;
    static constexpr double page_width = 1030;
    static constexpr double least_pixels_per_minute = 0.5;
    static constexpr double label_width = 76;
    static constexpr double row_height = 22;
    static constexpr double bar_height = 13;

    [[nodiscard]] FlightState first_flight(std::uint32_t stay) const {
        return m_simulation.flight(m_schedule.stays[stay].first_flight());
    }
    [[nodiscard]] double x(Minutes time) const {
        return label_width + (std::clamp(time, m_span.start, m_span.end) - m_span.start) * m_pixels_per_minute;
    }
    [[nodiscard]] static double top(std::size_t row) { return static_cast<double>(row + 1) * row_height; }

    void choose_stays() {
        for (std::uint32_t stay = 0; stay < m_schedule.stays.size(); ++stay) {
            m_stays.push_back(stay);
        }
        std::ranges::stable_sort(m_stays, {}, [&](std::uint32_t stay) { return first_flight(stay).request; });
        const Minutes start = m_stays.empty() ? 0 : std::floor(first_flight(m_stays.front()).request / 60) * 60;
        m_stays.resize(std::min(m_stays.size(), most_stays));
        std::erase_if(m_stays,
                      [&](std::uint32_t stay) { return first_flight(stay).request >= start + pictured_length; });
        m_span = {start, start + 60};
        for (const std::uint32_t stay : m_stays) {
            m_span.end = std::max(m_span.end, std::ceil(first_flight(stay).gate_out / 60) * 60);
        }
        m_span.end = std::min(m_span.end, start + pictured_length + minutes_per_day);
    }

    /// The remote stand gets as many rows as it needs.
    std::size_t row_of(const FlightState& state) {
        if (at_terminal(state.gate)) {
            return state.gate;
        }
        auto lane = std::ranges::find_if(m_remote_lanes, [&](Minutes freed) { return freed <= state.gate_in; });
        if (lane == m_remote_lanes.end()) {
            lane = m_remote_lanes.insert(lane, 0);
        }
        *lane = state.gate_out;
        return m_schedule.gates.size() + static_cast<std::size_t>(lane - m_remote_lanes.begin());
    }

    [[nodiscard]] std::string bar(std::string_view kind, const Period& period, double y, double height) const {
        if (period.end <= period.start) {
            return {};
        }
        return fmt::format(R"(<rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}"/>)", kind, x(period.start),
                           y, std::max(1.0, x(period.end) - x(period.start)), height);
    }

    std::string stay_bars(std::uint32_t index) {
        const Stay& stay = m_schedule.stays[index];
        const Flight& flight = m_schedule.flights[stay.first_flight()];
        const FlightState state = first_flight(index);
        const Minutes held = stay.departure ? m_simulation.flight(*stay.departure).passenger_wait : 0;
        const std::string_view kind = stay.turnaround() ? "turnaround" : to_string(flight.type);
        const std::string name =
            flight.name + (stay.turnaround() ? " / " + m_schedule.flights[*stay.departure].name : "");
        const double y = top(row_of(state)) + 2;
        const double width = x(state.gate_out) - x(state.gate_in);
        const std::string label = width < 6.5 * static_cast<double>(name.size()) + 4
                                      ? ""
                                      : fmt::format(R"(<text class="name" x="{:.1f}" y="{}">{}</text>)",
                                                    x(state.gate_in) + 3, y + 10, xml_text(name));
        return fmt::format(
            "<g><title>{}: {}, {} to {}; waited {:.1f} min for the gate and {:.1f} for "
            "passengers</title>{}{}{}{}</g>\n",
            xml_text(name), kind, clock_time(state.gate_in), clock_time(state.gate_out), state.gate_wait, held,
            bar(kind, {state.gate_in, state.gate_out}, y, bar_height),
            bar("passenger-wait", {state.gate_out - held, state.gate_out}, y, bar_height),
            bar("gate-wait", {state.request, state.gate_in}, y + bar_height + 1, 4), label);
    }

    [[nodiscard]] std::string row_backgrounds(std::size_t rows) const {
        std::string text;
        for (std::size_t row = 0; row < rows; ++row) {
            const GateIndex gate = row < m_schedule.gates.size() ? static_cast<GateIndex>(row) : remote_gate;
            text += row % 2 == 0 ? bar("stripe", m_span, top(row), row_height) : "";
            text += fmt::format("<text class=\"end\" x=\"{}\" y=\"{}\">{}</text>\n", label_width - 8, top(row) + 14,
                                xml_text(m_schedule.gate_name(gate)));
            for (std::size_t index = 0; at_terminal(gate) && index < m_schedule.gates[gate].closed.size(); ++index) {
                const Period& closure = m_schedule.gates[gate].closed[index];
                text += closure.overlaps(m_span) ? bar("closed", closure, top(row), row_height) : "";
            }
        }
        return text;
    }

    [[nodiscard]] std::string time_axis(std::size_t rows) const {
        constexpr std::array steps{15, 30, 60, 120, 180};
        const int step = *std::ranges::find_if(steps, [&](int minutes) { return minutes * m_pixels_per_minute >= 60; });
        std::string text;
        for (int after = 0; after <= m_span.end - m_span.start; after += step) {
            const Minutes time = m_span.start + after;
            text +=
                fmt::format(R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text class="middle" x="{0:.1f}" y="14">{3})"
                            R"(</text><text class="middle" x="{0:.1f}" y="{4}">{3}</text>)"
                            "\n",
                            x(time), top(0), top(rows), clock_time(time), top(rows) + 16);
        }
        return text;
    }

    const Simulation& m_simulation;
    const Schedule& m_schedule;
    std::vector<std::uint32_t> m_stays;
    std::vector<Minutes> m_remote_lanes;  ///< When each is next empty.
    Period m_span;
    double m_pixels_per_minute{};
};

}  // namespace

std::string gantt_section(const Simulation& simulation) {
    GanttChart chart{simulation};
    std::string key;
    for (const auto& [kind, words] : {std::pair{"arrival", "arrival"},
                                      {"departure", "departure"},
                                      {"turnaround", "turnaround"},
                                      {"gate-wait", "waiting for the gate"},
                                      {"passenger-wait", "waiting for passengers"},
                                      {"closed", "closed"}}) {
        key += fmt::format(R"(<span><i class="{}"></i>{}</span>)", kind, words);
    }
    return fmt::format(
        "<h2>Gates</h2>\n<p>The first replication{}. Point at a bar for its flight.</p>\n<p class=\"key\">{}</p>\n"
        "<div class=\"wide\">{}</div>\n",
        chart.complete() ? "" : fmt::format(", as far as its first {} stays", chart.stays()), key, chart.svg());
}

}  // namespace scenario
