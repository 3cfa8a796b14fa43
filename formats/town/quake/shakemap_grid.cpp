#include "formats/town/quake/shakemap_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "formats/io/text/numbers.hpp"
#include "formats/io/xml/xml.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::quake {
namespace {

constexpr const char* grid_advice = "download the earthquake's grid.xml again";

double degrees_attribute(const XmlTag& tag, std::string_view name, double most) {
    const std::string_view text = tag.require({{}, name});
    const auto value = parse_number(text);
    if (!value || std::abs(*value) > most) {
        throw Error{tag.where,
                    fmt::format("{} is {}, but must be degrees from -{} to {}", name, in_quotes(text), most, most),
                    grid_advice};
    }
    return *value;
}

class GridReader {
public:
    void open(const XmlTag& tag) {
        m_where = tag.where;
        if (tag.depth == 0 && tag.name.local != "shakemap_grid") {
            throw Error{m_where, fmt::format("this XML is {}, not a ShakeMap's grid", in_quotes(tag.name.local)),
                        "give the earthquake's grid.xml"};
        }
        if (tag.name.local == "grid_specification") {
            read_specification(tag);
        } else if (tag.name.local == "grid_field") {
            const Field field{std::string{trim(tag.require({{}, "name"}))},
                              std::string{tag.find({{}, "units"}).value_or("")}};
            const auto index = static_cast<std::size_t>(tag.integer({{}, "index"}));
            if (!m_fields.emplace(index, field).second) {
                throw Error{m_where, fmt::format("two fields have the index {}", index), grid_advice};
            }
        }
    }

    void read_data(std::string_view text) {
        if (m_rows == 0 || !m_grid.values.empty()) {
            throw Error{m_where, "grid_data must come once, after grid_specification", grid_advice};
        }
        const std::size_t pga = acceleration_column();
        const auto lon = column("lon");
        const auto lat = column("lat");
        std::vector<std::string_view> cells;
        for (std::size_t start = 0; start < text.size(); ++m_where.line) {
            const std::size_t end = std::min(text.find('\n', start), text.size());
            cells = split(text.substr(start, end - start), " \t");
            std::erase(cells, std::string_view{});
            start = end + 1;
            if (cells.empty()) {
                continue;
            }
            if (cells.size() != m_fields.size()) {
                throw Error{m_where,
                            fmt::format("this node has {}, but the grid has {}", counted(cells.size(), "value"),
                                        counted(m_fields.size(), "field")),
                            grid_advice};
            }
            if (lon && lat) {
                require_next_node({number(cells[*lon]), number(cells[*lat])});
            }
            m_grid.values.push_back(lower_case(cells[pga]) == "nan" ? std::nanf("")
                                                                    : static_cast<float>(number(cells[pga])));
        }
    }

    ShakeMapGrid finish() {
        if (m_rows == 0 || m_grid.values.size() != m_grid.columns * m_rows) {
            throw Error{m_where,
                        fmt::format("this grid has {}, but its grid_specification gives {} by {}",
                                    counted(m_grid.values.size(), "node"), m_grid.columns, m_rows),
                        grid_advice};
        }
        return std::move(m_grid);
    }

private:
    struct Field {
        std::string name;
        std::string unit;
    };

    /// The nominal spacing is rounded, so the bounds give the true one.
    void read_specification(const XmlTag& tag) {
        m_grid.columns = static_cast<std::size_t>(tag.integer({{}, "nlon"}));
        m_rows = static_cast<std::size_t>(tag.integer({{}, "nlat"}));
        m_grid.north_west = {degrees_attribute(tag, "lon_min", 360), degrees_attribute(tag, "lat_max", 90)};
        double width = degrees_attribute(tag, "lon_max", 360) - m_grid.north_west.x;
        width += width < 0 ? 360 : 0;
        const double height = m_grid.north_west.y - degrees_attribute(tag, "lat_min", 90);
        if (m_grid.columns < 2 || m_rows < 2 || width <= 0 || height <= 0) {
            throw Error{m_where, "this grid covers no area: it needs two nodes each way, from the least to the most",
                        grid_advice};
        }
        m_grid.spacing = {width / static_cast<double>(m_grid.columns - 1), height / static_cast<double>(m_rows - 1)};
    }

    [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const {
        const auto found =
            std::ranges::find(m_fields, name, [](const auto& entry) { return lower_case(entry.second.name); });
        return found != m_fields.end() ? std::optional{found->first - 1} : std::nullopt;
    }

    std::size_t acceleration_column() {
        if (!m_fields.empty() && (m_fields.begin()->first != 1 || m_fields.rbegin()->first != m_fields.size())) {
            throw Error{m_where, "the fields of this grid are not numbered 1, 2, 3 and so on", grid_advice};
        }
        const auto pga = column("pga");
        if (!pga) {
            std::vector<std::string> names;
            names.reserve(m_fields.size());
            for (const auto& entry : m_fields) {
                names.push_back(printable(entry.second.name));
            }
            throw Error{m_where, "this grid has no field PGA" + (names.empty() ? "" : ", only " + listed(names)),
                        "give the grid.xml that has the peak ground acceleration"};
        }
        m_grid.unit = m_fields.at(*pga + 1).unit;
        if (trim(m_grid.unit).empty()) {
            throw Error{m_where, "the field PGA has no units", R"(ShakeMap writes units="%g")"};
        }
        return *pga;
    }

    [[nodiscard]] double number(std::string_view cell) const {
        const auto value = parse_number(cell);
        if (!value || std::abs(*value) > 1e9) {
            throw Error{m_where, fmt::format("{} is not a number of a ShakeMap", in_quotes(cell)), grid_advice};
        }
        return *value;
    }

    void require_next_node(Point given) const {
        const std::size_t row = m_grid.values.size() / m_grid.columns;
        const Point due{
            m_grid.north_west.x + m_grid.spacing.x * static_cast<double>(m_grid.values.size() % m_grid.columns),
            m_grid.north_west.y - m_grid.spacing.y * static_cast<double>(row)};
        if (row < m_rows && (std::abs(std::remainder(given.x - due.x, 360)) > 0.75 * m_grid.spacing.x ||
                             std::abs(given.y - due.y) > 0.75 * m_grid.spacing.y)) {
            throw Error{m_where,
                        fmt::format("this node is at {}, {}, but grid_specification puts it at {:.4f}, {:.4f}", given.x,
                                    given.y, due.x, due.y),
                        "nodes run from the north-west, row by row, and none may be missing"};
        }
    }

    Location m_where;
    ShakeMapGrid m_grid;
    std::size_t m_rows{};
    std::map<std::size_t, Field> m_fields;  ///< By their index, from 1.
};

}  // namespace

ShakeMapGrid read_shakemap_grid(const Source& source) {
    GridReader reader;
    const auto close = [&](const XmlName& name, std::string_view text) {
        if (name.local == "grid_data") {
            reader.read_data(text);
        }
    };
    read_xml(source, {}, {[&](const XmlTag& tag) { reader.open(tag); }, close});
    return reader.finish();
}

}  // namespace scenario::quake
