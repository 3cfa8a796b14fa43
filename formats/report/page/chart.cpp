#include "formats/report/page/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/io/text/escape.hpp"
#include "formats/report/page/page.hpp"

namespace scenario::page {
namespace {

/// An axis with its range and its ticks settled.
class Scale {
public:
    /// Ticks are round, and there are at most `most_steps` between the ends.
    Scale(const Axis& axis, double lowest, double highest, double most_steps)
        : m_axis{axis}, m_min{axis.min}, m_max{axis.max} {
        const bool fitted = axis.min == axis.max;
        if (fitted) {
            m_min = axis.time_name && lowest <= highest ? lowest : std::min(0.0, lowest);
            m_max = highest > m_min ? highest : m_min + 1;
        }
        m_step = round_step(std::max((m_max - m_min) / most_steps, axis.whole ? 1.0 : 0.0));
        if (fitted && !axis.time_name) {
            m_min = std::floor(m_min / m_step) * m_step;
            m_max = std::ceil(m_max / m_step) * m_step;
        }
    }

    [[nodiscard]] double percent(double value) const { return 100 * (value - m_min) / (m_max - m_min); }
    [[nodiscard]] double step_percent() const { return percent(m_min + m_step); }

    [[nodiscard]] std::vector<double> ticks() const {
        std::vector<double> values;
        const auto last = std::llround(std::floor(m_max / m_step + 1e-9));
        for (auto tick = std::llround(std::ceil(m_min / m_step - 1e-9)); tick <= last; ++tick) {
            values.push_back(static_cast<double>(tick) * m_step);
        }
        return values;
    }

    /// Its first line, and any second.
    [[nodiscard]] std::pair<std::string, std::string> name(double value) const {
        const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(m_step))));
        const std::string text = m_axis.time_name ? m_axis.time_name(value) : number(value, decimals);
        const std::size_t end = text.find('\n');
        return {xml_text(text.substr(0, end)), end == std::string::npos ? "" : xml_text(text.substr(end + 1))};
    }

private:
    [[nodiscard]] double round_step(double least) const {
        constexpr double day = 1440;
        if (m_axis.time_name) {
            constexpr std::array steps{1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 180.0, 240.0, 360.0, 720.0};
            const auto* found = std::lower_bound(steps.data(), steps.data() + steps.size(), least);
            return least <= steps.back() ? *found : std::ceil(least / day) * day;
        }
        const double power = std::pow(10, std::floor(std::log10(least)));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }

    const Axis& m_axis;
    double m_min;
    double m_max;
    double m_step{};
};

/// In percent of the plot, from its top left.
std::string series_path(const Series& series, const Scale& x, const Scale& y) {
    using Form = Series::Form;
    std::string path;
    for (const Point point : series.points) {
        const double across = x.percent(point.x);
        const double down = 100 - y.percent(point.y);
        if (series.form == Form::points) {
            path += fmt::format("M{:.2f} {:.2f}h0", across, down);
        } else if (path.empty()) {
            path = fmt::format("M{:.2f} {:.2f}V{:.2f}", across, series.form == Form::bars ? 100 - y.percent(0) : down,
                               down);
        } else if (series.form == Form::steps || series.form == Form::bars) {
            path +=
                fmt::format("H{:.2f}", across) + (series.points.back() == point ? "" : fmt::format("V{:.2f}", down));
        } else {
            path += fmt::format("L{:.2f} {:.2f}", across, down);
        }
    }
    if (series.form == Form::bars && !path.empty()) {
        path += fmt::format("V{:.2f}", 100 - y.percent(0));
    }
    if (series.form == Form::bars || series.form == Form::area) {
        return fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", xml_text(series.colour), path);
    }
    return fmt::format("<path fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linecap=\"round\" d=\"{}\"/>\n",
                       xml_text(series.colour), series.form == Form::points ? 9 : 2, path);
}

std::string lane_bar(const Lane::Bar& bar, const Scale& time) {
    const double left = std::max(0.0, time.percent(bar.start));
    const double right = std::min(100.0, time.percent(bar.end));
    if (right <= left) {
        return {};
    }
    constexpr std::array classes{"", " class=\"under\"", " class=\"whole\""};
    return fmt::format(R"(<i{} style="left:{:.3f}%;width:{:.3f}%;background:{}"{}>{}</i>)",
                       classes.at(static_cast<std::size_t>(bar.form)), left, right - left, xml_text(bar.colour),
                       bar.details.empty() ? "" : fmt::format(R"( tabindex="-1" title="{}")", xml_text(bar.details)),
                       bar.label.empty() ? "" : "<b>" + xml_text(bar.label) + "</b>");
}

}  // namespace

std::string chart(const Chart& content) {
    Box extent;
    std::vector<KeyEntry> entries;
    for (const Series& series : content.series) {
        for (const Point point : series.points) {
            extent.include(point);
        }
        if (!series.label.empty()) {
            entries.push_back({series.colour, series.label});
        }
    }
    const Scale x{content.x, extent.min.x, extent.max.x, 6};
    const Scale y{content.y, extent.min.y, extent.max.y, 5};
    std::string svg = R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none">)";
    for (const Series& series : content.series) {
        svg += series_path(series, x, y);
    }
    svg += "</svg>\n";
    std::string last_day;
    for (const double tick : x.ticks()) {
        const auto [name, day] = x.name(tick);
        svg += fmt::format(R"(<line x1="{0:.2f}%" x2="{0:.2f}%" y2="100%"/>)"
                           R"(<text x="{0:.2f}%" y="100%" dy="15" text-anchor="middle">{1}</text>)",
                           x.percent(tick), name);
        if (std::exchange(last_day, day) != day) {
            svg += fmt::format(R"(<text x="{:.2f}%" y="100%" dy="29" text-anchor="middle">{}</text>)", x.percent(tick),
                               day);
        }
    }
    for (const double tick : y.ticks()) {
        svg += fmt::format(R"(<line y1="{0:.2f}%" y2="{0:.2f}%" x2="100%"/>)"
                           R"(<text y="{0:.2f}%" dx="-6" dy="4" text-anchor="end">{1}</text>)",
                           100 - y.percent(tick), y.name(tick).first);
    }
    return fmt::format(R"({}<figure><svg role="img" aria-label="{}" height="{}">{}<text x="-48" y="-12">{}</text>)"
                       R"(<text x="50%" y="100%" dy="32" text-anchor="middle">{}</text></svg></figure>)"
                       "\n",
                       entries.empty() ? "" : key(entries), xml_text(content.description), content.height, svg,
                       xml_text(content.y.label), xml_text(content.x.label));
}

std::string gantt(const Axis& time, const std::vector<Lane>& lanes) {
    constexpr double least_pixels_per_minute = 0.7;
    constexpr double pixels_per_tick = 75;
    constexpr std::size_t most_printed_ticks = 13;
    const double pixels = std::max(600.0, (time.max - time.min) * least_pixels_per_minute);
    const Scale scale{time, time.min, time.max, pixels / pixels_per_tick};
    const std::vector<double> ticks = scale.ticks();
    std::string times;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
        const bool is_printed = tick % (1 + (ticks.size() - 1) / most_printed_ticks) == 0;
        const auto [name, day] = scale.name(ticks[tick]);
        times += fmt::format(R"(<span{} style="left:{:.3f}%">{}<br>{}</span>)", is_printed ? "" : " class=\"minor\"",
                             scale.percent(ticks[tick]), day, name);
    }
    std::string rows;
    for (const Lane& lane : lanes) {
        rows += "<tr><th>" + xml_text(lane.name) + "<td>";
        for (const Lane::Bar& bar : lane.bars) {
            rows += lane_bar(bar, scale);
        }
        rows += '\n';
    }
    // A background's position is a share of the room that its tile leaves.
    const double step = scale.step_percent();
    const double shift = ticks.empty() || step >= 100 ? 0 : 100 * scale.percent(ticks.front()) / (100 - step);
    return fmt::format(
        R"(<div class="wide"><table class="lanes" style="min-width:{:.0f}px;--step:{:.4f}%;--shift:{:.4f}%">)"
        "<thead><tr><th><th><div>{}</div>\n<tbody>{}</table></div>\n",
        pixels, step, shift, times, rows);
}

}  // namespace scenario::page
