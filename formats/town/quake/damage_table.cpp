#include "formats/town/quake/damage_table.hpp"

#include <scenario/random.hpp>

#include <fmt/compile.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "formats/io/table/encoding.hpp"
#include "formats/io/table/table.hpp"
#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::damage {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 22U;
constexpr std::size_t most_replications = 1'000'000;
constexpr const char* rerun_advice = "run quakesim on this map and scenario";

std::string map_checksum(const Town& town) {
    Random sum{0, "map"};
    for (const auto& building : town.buildings) {
        sum = sum.fork(building.id).fork(std::llround(building.position.x)).fork(std::llround(building.position.y));
    }
    for (const auto& road : town.roads) {
        sum = sum.fork(road.id);
    }
    return fmt::format("map-{:08x}", sum() >> 32U);
}

std::string people_checksum(const std::vector<Civilian>& civilians) {
    Random sum{0, "people"};
    for (const auto& civilian : civilians) {
        sum = sum.fork(civilian.place);
    }
    return fmt::format("people-{:08x}", sum() >> 32U);
}

/// The position of `word` among the names, in any letter case.
template <std::size_t Size>
std::optional<std::size_t> position_among(std::string_view word, const std::array<std::string_view, Size>& names) {
    const auto* found = std::ranges::find(names, word);
    found = found != names.end() ? found : std::ranges::find(names, lower_case(word));
    return found != names.end() ? std::optional<std::size_t>{found - names.begin()} : std::nullopt;
}

struct DamageRow {
    std::size_t line{};
    std::optional<double> replication;
    std::string_view kind;
    std::optional<double> id;
    std::string_view state;
    std::optional<double> width;
};

/// Checks rows against the town and its people, and sorts them into replications.
class DamageCollector {
public:
    DamageCollector(std::string file, const Town& town, const std::vector<Civilian>* civilians)
        : m_where{std::move(file)},
          m_index{town},
          m_civilians{civilians},
          m_map_checksum{map_checksum(town)},
          m_people_checksum{civilians != nullptr ? people_checksum(*civilians) : ""},
          m_building_seen(town.buildings.size()),
          m_road_seen(town.roads.size()),
          m_injury_seen(civilians != nullptr ? civilians->size() : 0) {}

    void add(const DamageRow& row) {
        m_where.line = row.line;
        select(whole(row.replication, "replication"));
        constexpr std::array<std::string_view, 4> kinds{"building", "road", "person", "quake"};
        switch (position_among(row.kind, kinds).value_or(kinds.size())) {
            case 0:
                return add_building(whole(row.id, "id"), row.state);
            case 1:
                return add_road(whole(row.id, "id"), row.state, row.width);
            case 2:
                return add_person(whole(row.id, "id"), row.state);
            case 3:
                return compare_checksums(row.state);
            default:
                throw Error{m_where, fmt::format("kind {} is unknown", in_quotes(row.kind)),
                            "write building, road, person or quake"};
        }
    }

    [[nodiscard]] std::vector<Damage> finish() {
        m_where.line = 0;
        std::vector<Damage> all;
        for (auto& [number, damage] : m_replications) {
            put_in_order(damage.buildings, number, [](auto&, const auto&) { return false; });
            put_in_order(damage.roads, number, [](auto&, const auto&) { return false; });
            put_in_order(damage.people, number, [](Damage::Person& kept, const Damage::Person& other) {
                const bool agree = kept.injury == Injury::none || other.injury == Injury::none;
                kept = {kept.index, std::max(kept.injury, other.injury), kept.trapped || other.trapped};
                return agree;
            });
            all.push_back(std::move(damage));
        }
        all.resize(std::max<std::size_t>(all.size(), 1));
        return all;
    }

private:
    [[nodiscard]] std::int32_t whole(std::optional<double> value, std::string_view column) const {
        if (!value || *value < 0 || *value > std::numeric_limits<std::int32_t>::max() || *value != std::floor(*value)) {
            throw Error{m_where, value ? fmt::format("{} {} is not a whole number from 0", column, *value)
                                       : fmt::format("this row has no {}", column)};
        }
        return static_cast<std::int32_t>(*value);
    }

    void select(std::uint32_t replication) {
        if (m_current != nullptr && m_current->replication == replication) {
            return;
        }
        const auto [entry, is_new] = m_replications.try_emplace(replication, Damage{replication});
        if (is_new && m_current != nullptr) {
            m_current->buildings.shrink_to_fit();
            m_current->roads.shrink_to_fit();
            m_current->people.shrink_to_fit();
        }
        if (m_replications.size() > most_replications) {
            throw Error{m_where, "the table has more than a million replications"};
        }
        m_current = &entry->second;
    }

    /// `seen` holds 1 more than the replication that last had a row for this.
    void require_first(std::uint32_t& seen, std::string_view kind, std::int32_t id) const {
        if (std::exchange(seen, m_current->replication + 1) == m_current->replication + 1) {
            throw Error{m_where,
                        fmt::format("{} {} already has a state in replication {}", kind, id, m_current->replication),
                        "keep one of the rows"};
        }
    }

    [[noreturn]] void refuse_state(std::string_view state, std::string_view kind, std::string_view right) const {
        throw Error{m_where, fmt::format("{} is not a state of a {}", in_quotes(state), kind),
                    fmt::format("write {}", right)};
    }

    [[nodiscard]] std::uint32_t place(std::optional<std::size_t> found, std::string_view kind, PlaceId id) const {
        if (!found) {
            throw Error{m_where, fmt::format("this row needs a {}, but {} is {}", kind, id, m_index.describe(id)),
                        "check that the table belongs to this map"};
        }
        return static_cast<std::uint32_t>(*found);
    }

    void add_building(PlaceId id, std::string_view state) {
        const std::uint32_t index = place(m_index.building(id), "building", id);
        const auto found = position_among(state, building_state_names);
        if (!found) {
            refuse_state(state, "building", "slight, moderate, extensive, complete or collapsed");
        }
        require_first(m_building_seen[index], "building", id);
        if (*found > 0) {
            m_current->buildings.push_back({index, static_cast<BuildingState>(*found)});
        }
    }

    void add_road(PlaceId id, std::string_view state, std::optional<double> width) {
        const std::uint32_t index = place(m_index.road(id), "road", id);
        const auto blocked = position_among(state, std::array<std::string_view, 2>{"narrowed", "blocked"});
        if (!blocked) {
            refuse_state(state, "road", "narrowed or blocked");
        }
        if (width ? *width < 0 || *width > 1000 : *blocked == 0) {
            throw Error{
                m_where,
                width ? fmt::format("width {} is not from 0 to 1000 m", *width) : "a narrowed road needs a width",
                "give the metres that are left to walk on"};
        }
        require_first(m_road_seen[index], "road", id);
        const double left = width.value_or(0);
        m_current->roads.push_back({index, *blocked == 1 || left < least_passable_width, static_cast<float>(left)});
    }

    void add_person(std::int32_t id, std::string_view state) {
        const auto injury = position_among(state, injury_names);
        if (!injury && lower_case(state) != "trapped") {
            refuse_state(state, "person", "slight, serious, critical, dead or trapped");
        }
        if (m_civilians == nullptr) {
            return;
        }
        if (m_line_of_other_people > 0) {
            throw Error{Location{m_where.file, m_line_of_other_people},
                        "this table was made for another scenario, with its people in other places", rerun_advice};
        }
        if (id < 1 || id > std::ssize(*m_civilians)) {
            throw Error{m_where,
                        fmt::format("there is no person {}: the scenario has {}, numbered from 1", id,
                                    counted(m_civilians->size(), "civilian")),
                        "check that the table belongs to this scenario"};
        }
        const auto index = static_cast<std::uint32_t>(id - 1);
        if (injury) {
            require_first(m_injury_seen[index], "person", id);
        }
        if (injury != 0) {
            m_current->people.push_back({index, static_cast<Injury>(injury.value_or(0)), !injury});
        }
    }

    /// Other people matter only once a row names one, so the buildings and roads of a table suit any hour.
    void compare_checksums(std::string_view state) {
        if (!state.starts_with("map-")) {
            return;
        }
        if (!state.starts_with(m_map_checksum)) {
            throw Error{m_where, "this table was made for another map", rerun_advice};
        }
        if (!state.ends_with(m_people_checksum) && m_line_of_other_people == 0) {
            m_line_of_other_people = m_where.line;
        }
    }

    /// `merge` joins two entries of one index, and tells whether they may stand together.
    template <typename Entry>
    void put_in_order(std::vector<Entry>& entries, std::uint32_t replication, const auto& merge) const {
        const auto index_of = [](const Entry& entry) -> std::uint32_t { return entry.index; };
        if (!std::ranges::is_sorted(entries, {}, index_of)) {
            std::ranges::sort(entries, {}, index_of);
        }
        std::size_t kept = 0;
        for (const Entry entry : entries) {
            if (kept == 0 || entries[kept - 1].index != entry.index) {
                entries[kept++] = entry;
            } else if (!merge(entries[kept - 1], entry)) {
                throw Error{m_where,
                            fmt::format("replication {} gives two states to one building, road or person", replication),
                            "sort the table by replication to be told the line"};
            }
        }
        entries.resize(kept);
    }

    Location m_where;
    TownIndex m_index;
    const std::vector<Civilian>* m_civilians;
    std::string m_map_checksum;
    std::string m_people_checksum;
    std::size_t m_line_of_other_people{};
    std::vector<std::uint32_t> m_building_seen;
    std::vector<std::uint32_t> m_road_seen;
    std::vector<std::uint32_t> m_injury_seen;
    std::map<std::uint32_t, Damage> m_replications;
    Damage* m_current{};
};

/// A row as TableWriter spells it.
DamageRow plain_row(std::string_view text, const std::string& file, std::size_t line) {
    const auto fault = [&] {
        return Error{Location{file, line}, fmt::format("{} is not a row of a damage table", in_quotes(text)),
                     "a table of over 4 MB needs five plain cells in each row, as quakesim writes them"};
    };
    std::array<std::string_view, 5> cells;
    std::size_t start = 0;
    for (auto& cell : cells) {
        if (start > text.size()) {
            throw fault();
        }
        cell = text.substr(start, text.find(',', start) - start);
        start += cell.size() + 1;
    }
    const auto number = [&](std::string_view cell) -> std::optional<double> {
        std::uint32_t whole{};
        if (const auto [end, error] = std::from_chars(cell.begin(), cell.end(), whole);
            end == cell.end() && error == std::errc{}) {
            return whole;
        }
        const auto value = cell.empty() ? std::nullopt : parse_number(cell);
        if (!value && !cell.empty()) {
            throw fault();
        }
        return value;
    };
    if (start <= text.size()) {
        throw fault();
    }
    return {line, number(cells[0]), cells[1], number(cells[2]), cells[3], number(cells[4])};
}

/// Appends up to a block, and tells whether more may follow.
bool read_block(InputFile& input, std::string& text) {
    const std::size_t before = text.size();
    text.resize(before + block_bytes);
    text.resize(before + input.read({text.data() + before, block_bytes}));
    return text.size() == before + block_bytes;
}

}  // namespace

TableWriter::TableWriter(const Town& town, const std::vector<Civilian>& civilians)
    : m_town{town}, m_checksums{map_checksum(town) + '/' + people_checksum(civilians)} {}

std::string TableWriter::rows(const Damage& damage) const {
    std::string text = fmt::format("{},quake,0,{},\n", damage.replication, m_checksums);
    std::array<char, 96> line{};
    const auto add = [&](std::string_view kind, std::int64_t id, std::string_view state, std::string_view width = {}) {
        text.append(line.data(), fmt::format_to(line.data(), FMT_COMPILE("{},{},{},{},{}\n"), damage.replication, kind,
                                                id, state, width));
    };
    for (const auto& building : damage.buildings) {
        add("building", m_town.buildings[building.index].id, to_string(building.state));
    }
    for (const auto& road : damage.roads) {
        const auto centimetres = std::lround(road.width * 100);
        add("road", m_town.roads[road.index].id, road.blocked ? "blocked" : "narrowed",
            fmt::format(FMT_COMPILE("{}.{:02}"), centimetres / 100, centimetres % 100));
    }
    for (const auto& person : damage.people) {
        if (person.injury != Injury::none) {
            add("person", person.index + 1, to_string(person.injury));
        }
        if (person.trapped) {
            add("person", person.index + 1, "trapped");
        }
    }
    return text;
}

std::vector<Damage> read_table(const Source& source, const Town& town, const std::vector<Civilian>* civilians,
                               Reporter& reporter, const std::string& encoding) {
    // quakesim writes ASCII, whatever the encoding of the user's own tables.
    const bool is_ours =
        source.bytes.starts_with(table_header) && source.bytes.find(",quake,0,map-") != std::string::npos;
    const Table table{is_ours ? source : to_utf8(source, encoding), {"replication", "kind", "id", "state", "width"}};
    const auto replication = table.find({"replication"});
    const std::size_t kind = table.require({"kind"});
    const std::size_t id = table.require({"id"});
    const std::size_t state = table.require({"state"});
    const auto width = table.find({"width"});
    DamageCollector collector{source.name, town, civilians};
    for (std::size_t row = 0; row < table.rows(); ++row) {
        collector.add({table.location(row).line, replication ? table.number(row, replication) : 1,
                       table.text(row, kind), table.number(row, id), table.text(row, state), table.number(row, width)});
    }
    if (!is_ours) {
        table.report(reporter);
    }
    return collector.finish();
}

std::vector<Damage> read_table(const std::string& path, const Town& town, const std::vector<Civilian>* civilians,
                               Reporter& reporter, const std::string& encoding) {
    InputFile input{path};
    std::string text;
    bool more = read_block(input, text);
    if (text.empty()) {
        throw input.empty_error();
    }
    // The table reader holds a whole file, and a city's replications can take gigabytes. So a long table with
    // quakesim's own header is read a block at a time.
    if (!more || !text.starts_with(table_header)) {
        while (more && text.size() < std::size_t{1} << 30U) {
            more = read_block(input, text);
        }
        if (more) {
            throw Error{Location{input.name(), 1}, "a table of over 1 GB must be just as quakesim writes it"};
        }
        return read_table(Source{input.name(), std::move(text)}, town, civilians, reporter, encoding);
    }
    DamageCollector collector{input.name(), town, civilians};
    std::size_t line = 1;
    text.erase(0, table_header.size());
    while (more || !text.empty()) {
        more = more && read_block(input, text);
        const std::size_t last_end = more ? text.rfind('\n') : std::string::npos;
        const std::string_view rows = std::string_view{text}.substr(0, last_end);
        for (std::size_t start = 0; start <= rows.size();) {
            const std::string_view row = rows.substr(start, rows.find('\n', start) - start);
            start += row.size() + 1;
            ++line;
            if (!row.empty()) {
                collector.add(plain_row(row.substr(0, row.size() - (row.ends_with('\r') ? 1 : 0)), input.name(), line));
            }
        }
        text.erase(0, rows.size() + 1);
    }
    return collector.finish();
}

}  // namespace scenario::damage
