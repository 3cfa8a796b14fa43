#include <scenario/random.hpp>

#include <algorithm>
#include <cmath>

#include "formats/population/reports.hpp"
#include "formats/text/print.hpp"

namespace scenario {
namespace {

constexpr double page_width = 900;
constexpr double page_margin = 20;
constexpr double heading_height = 84;
constexpr double legend_height = 64;
constexpr std::size_t most_dots = 20'000;

constexpr std::string_view style = R"(<style>
text{font:15px sans-serif;fill:#222}.title{font-size:28px;font-weight:bold}.count{font-size:17px}
.road{fill:#d3d6da;stroke:#d3d6da;stroke-width:.6}.wood{fill:#f3e7d3}.steel{fill:#dde6e3}.rc{fill:#c9c9d4}
.wood,.steel,.rc{stroke:#a9a49a;stroke-width:.5}
.in,.out,.rule{fill:none;stroke-linecap:round}.in{stroke:#1f63b5}.out{stroke:#e66a00}.rule{stroke:#a0219a}
</style>
<defs>
<g id="refuge"><rect x="-8" y="-8" width="16" height="16" rx="3" fill="#13843b" stroke="#fff" stroke-width="1.5"/><path d="M-5 0H5M0-5V5" stroke="#fff" stroke-width="3"/></g>
<path id="fire" d="M0-9L8 6H-8Z" fill="#d7191c" stroke="#fff" stroke-width="1.5"/>
<path id="centre" d="M0-8L8 0L0 8L-8 0Z" fill="#222" stroke="#fff" stroke-width="1.5"/>
</defs>
)";

std::string_view material_class(Material material) {
    return material == Material::wood ? "wood" : (material == Material::steel ? "steel" : "rc");
}

class TownPicture {
public:
    TownPicture(std::ostream& out, const Town& town)
        : m_out{out}, m_town{town}, m_index{town}, m_box{bounding_box(town)} {
        m_box.include(m_box.empty() ? Point{} : m_box.min);
        m_scale = (page_width - 2 * page_margin) / std::max({m_box.width(), m_box.height(), 1.0});
        m_bottom = heading_height + m_box.height() * m_scale;
    }

    void write(const Scenario& scenario, TimeOfDay time) {
        print(m_out,
              R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}">)",
              page_width, m_bottom + legend_height + page_margin);
        m_out << '\n' << style << R"(<rect width="100%" height="100%" fill="#fff"/>)" << '\n';
        draw_outlines("road", m_town.roads, [](const auto&) { return true; });
        for (const std::string_view material : {"wood", "steel", "rc"}) {
            draw_outlines(material, m_town.buildings,
                          [&](const auto& building) { return material_class(building.material) == material; });
        }
        draw_people(scenario.civilians, time);
        draw_fixtures(scenario.fixtures);
        draw_legend();
        m_out << "</svg>\n";
    }

private:
    [[nodiscard]] Point on_page(Point point) const {
        return {(page_width - m_box.width() * m_scale) / 2 + (point.x - m_box.min.x) * m_scale,
                m_bottom - (point.y - m_box.min.y) * m_scale};
    }

    void draw_outlines(std::string_view name, const auto& places, const auto& is_wanted) {
        print(m_out, R"(<path class="{}" d=")", name);
        for (const auto& place : places) {
            if (is_wanted(place) && !place.outline.empty()) {
                char command = 'M';
                for (const Point corner : place.outline) {
                    print(m_out, "{}{:.1f} {:.1f}", std::exchange(command, ' '), on_page(corner).x, on_page(corner).y);
                }
                m_out << 'Z';
            }
        }
        m_out << "\"/>\n";
    }

    /// A scenario names only a person's place, so the dots are spread over it to be told apart.
    [[nodiscard]] Point spot(const Civilian& civilian, Random& random) const {
        const Point middle = position_of(civilian, m_town, m_index);
        if (civilian.indoors) {
            return random_point_in(m_town.buildings[*m_index.building(civilian.place)].outline, middle, random);
        }
        const auto& road = m_town.roads[*m_index.road(civilian.place)];
        return road.length > 0 ? middle + (road.outline[3] - road.axis.from) * random.uniform(-0.8, 0.8)
                               : random_point_in(road.outline, middle, random);
    }

    void draw_people(const std::vector<Civilian>& civilians, TimeOfDay time) {
        const std::size_t each = std::max<std::size_t>(1, (civilians.size() + most_dots - 1) / most_dots);
        const double diameter = std::clamp(190 / std::sqrt(1 + static_cast<double>(civilians.size()) / each), 2.0, 7.0);
        const auto group_of = [](const Civilian& civilian) {
            return civilian.rule > 0 ? "rule" : (civilian.indoors ? "in" : "out");
        };
        Random random{1, "picture"};
        double x = page_margin;
        for (const auto& [group, label] : {std::pair<std::string_view, std::string_view>{"in", "indoors"},
                                           {"rule", "placed by a rule"},
                                           {"out", "in the street"}}) {
            print(m_out, R"(<path class="{}" stroke-width="{:.1f}" d=")", group, diameter);
            for (std::size_t i = 0; i < civilians.size(); i += each) {
                if (group_of(civilians[i]) == group) {
                    const Point dot = on_page(spot(civilians[i], random));
                    print(m_out, "M{:.1f} {:.1f}h0", dot.x, dot.y);
                }
            }
            print(m_out,
                  "\"/>\n<path class=\"{}\" stroke-width=\"12\" d=\"M{} 60h0\"/><text class=\"count\" x=\"{}\" "
                  "y=\"66\">{} {}</text>\n",
                  group, x + 6, x + 18, std::ranges::count(civilians, group, group_of), label);
            x += 260;
        }
        print(m_out, "<text class=\"title\" x=\"{}\" y=\"38\">{}: {} civilians{}</text>\n", page_margin,
              to_string(time), civilians.size(), each > 1 ? fmt::format(", a dot for every {}", each) : "");
    }

    void draw_symbol(std::string_view name, Point at) {
        print(m_out, "<use href=\"#{}\" x=\"{:.1f}\" y=\"{:.1f}\"/>\n", name, at.x, at.y);
    }

    void draw_fixtures(const std::vector<Fixture>& fixtures) {
        for (const auto& fixture : fixtures) {
            if (is_facility(fixture.kind) || fixture.kind == Fixture::Kind::fire) {
                const auto* facility = fixture.kind == Fixture::Kind::refuge ? "refuge" : "centre";
                draw_symbol(is_facility(fixture.kind) ? facility : "fire",
                            on_page(m_town.buildings[*m_index.building(fixture.place)].position));
            }
        }
    }

    void draw_legend() {
        const double y = m_bottom + 30;
        double x = page_margin + 8;
        const auto label = [&](std::string_view text) {
            print(m_out, "<text x=\"{}\" y=\"{:.1f}\">{}</text>\n", x + 14, y + 5, text);
            x += 48 + 8.0 * text.size();
        };
        for (const auto& [symbol, text] :
             {std::pair{"refuge", "refuge"}, {"fire", "fire"}, {"centre", "rescue centre"}}) {
            draw_symbol(symbol, {x, y});
            label(text);
        }
        for (const auto& [material, text] :
             {std::pair{"wood", "wood"}, {"steel", "steel"}, {"rc", "reinforced concrete"}}) {
            print(m_out, R"(<rect class="{}" x="{}" y="{:.1f}" width="16" height="16"/>)", material, x - 8, y - 8);
            label(text);
        }
        const double metres = std::pow(10.0, std::floor(std::log10(400 / m_scale)));
        print(m_out,
              "<path d=\"M{} {:.1f}v6h{:.1f}v-6\" fill=\"none\" stroke=\"#222\"/><text x=\"{:.1f}\" y=\"{:.1f}\">{:g} "
              "m</text>\n",
              page_margin, y + 28, metres * m_scale, page_margin + metres * m_scale + 8, y + 36, metres);
    }

    std::ostream& m_out;
    const Town& m_town;
    TownIndex m_index;
    Box m_box;
    double m_scale{};   ///< Pixels to a metre.
    double m_bottom{};  ///< Of the map on the page.
};

}  // namespace

void write_town_picture(std::ostream& out, const Town& town, const Scenario& scenario, TimeOfDay time) {
    TownPicture{out, town}.write(scenario, time);
}

}  // namespace scenario
