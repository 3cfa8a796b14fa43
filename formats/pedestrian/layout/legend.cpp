#include "formats/pedestrian/layout/legend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/table/table.hpp"
#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::layout {
namespace {

constexpr std::size_t most_legend_entries = 5000;

/// Reads one entry, word by word.
class EntryReader {
public:
    EntryReader(std::string_view text, const Location& where) : m_text{text}, m_rest{text}, m_where{where} {}

    /// An entry with no name gets `usual_name`, if there is one.
    LegendEntry read(std::string_view usual_name) {
        LegendEntry entry{.colour = {level(","), level(","), level(" \t")}, .where = m_where};
        entry.name = usual_name.empty() || (!m_rest.empty() && !is_setting(peek())) ? take(" \t") : usual_name;
        if (entry.name.empty() || is_fill(entry.name)) {
            refuse("has no name");
        }
        for (const char* special : {"gates", "planes", "route", "entrance", "exit", "floor", "background"}) {
            if (lower_case(entry.name) == special) {
                entry.name = special;
            }
        }
        if (is_fill(peek())) {
            entry.fill = lower_case(take(" \t")) == "fill";
        }
        entry.min_size = size();
        entry.max_size = size();
        if (!m_rest.empty()) {
            refuse(fmt::format("has {} left over", in_quotes(m_rest)));
        }
        if (entry.min_size && entry.max_size && *entry.min_size >= *entry.max_size) {
            refuse("has a min_size that is not below its max_size");
        }
        return entry;
    }

private:
    [[noreturn]] void refuse(std::string_view fault) const {
        throw Error{m_where, fmt::format("the legend entry {} {}", in_quotes(m_text), fault),
                    "write R,G,B name [fill|nofill] [min_size] [max_size], such as 218,232,252 shop, with a name of "
                    "one word and ; between entries"};
    }

    static bool is_fill(std::string_view word) { return lower_case(word) == "fill" || lower_case(word) == "nofill"; }
    static bool is_setting(std::string_view word) {
        return is_fill(word) || lower_case(word) == "none" || parse_number(word);
    }

    [[nodiscard]] std::string_view peek() const { return m_rest.substr(0, m_rest.find_first_of(" \t")); }

    std::string_view take(std::string_view ends) {
        const std::string_view word = m_rest.substr(0, m_rest.find_first_of(ends));
        m_rest = trim(m_rest.substr(std::min(m_rest.size(), word.size() + 1)));
        return word;
    }

    std::uint8_t level(std::string_view ends) {
        const auto value = parse_integer(trim(take(ends)));
        if (!value || *value < 0 || *value > 255) {
            refuse("does not start with a colour of three whole numbers from 0 to 255");
        }
        return static_cast<std::uint8_t>(*value);
    }

    std::optional<double> size() {
        const std::string_view word = take(" \t");
        if (word.empty() || lower_case(word) == "none") {
            return std::nullopt;
        }
        const auto value = parse_number(word);
        if (!value || *value < 0) {
            refuse(fmt::format("has {} where fill, nofill, a size in pixels or none belongs", in_quotes(word)));
        }
        return value;
    }

    std::string_view m_text;
    std::string_view m_rest;
    const Location& m_where;
};

std::vector<LegendEntry> entries_in(std::string_view text, const Location& where, std::string_view usual_name = {}) {
    std::vector<LegendEntry> entries;
    for (const std::string_view piece : split(text, ";\r\n")) {
        if (!piece.empty()) {
            entries.push_back(EntryReader{piece, where}.read(usual_name));
        }
    }
    return entries;
}

void set_gates(LegendSettings& settings, LegendEntry entry) {
    if (settings.gates) {
        throw Error{entry.where, "the gates are given a second colour", "keep one"};
    }
    entry.name = "gates";
    settings.gates = std::move(entry);
}

void add_entry(LegendSettings& settings, std::optional<std::vector<LegendEntry>>& list, LegendEntry entry) {
    if (entry.name == "gates") {
        set_gates(settings, std::move(entry));
        return;
    }
    if (!list) {
        list.emplace();
    }
    if (list->size() == most_legend_entries) {
        throw Error{entry.where, fmt::format("the legend has more entries than the limit of {}", most_legend_entries)};
    }
    list->push_back(std::move(entry));
}

void add_gate_ids(std::vector<std::string>& ids, std::string_view text, const Location& where) {
    constexpr std::size_t most_ids = 5000;
    // A list may end with its separator, and go on in the next line.
    text = trim(text.substr(0, text.find_last_not_of(",; \t\r\n") + 1));
    const bool by_blanks = text.find_first_of(",;\n") == std::string_view::npos;
    for (const std::string_view id : split(text, by_blanks ? " \t" : ",;\n")) {
        if (id.empty() && by_blanks) {
            continue;
        }
        if (id.empty() || std::ranges::find(ids, id) != ids.end()) {
            throw Error{where,
                        id.empty() ? "a gate ID is empty" : fmt::format("the gate ID {} is repeated", in_quotes(id)),
                        "give each gate an ID of its own, such as A1,A2,B1"};
        }
        if (ids.size() == most_ids) {
            throw Error{where, fmt::format("there are more gate IDs than the limit of {}", most_ids)};
        }
        ids.emplace_back(id);
    }
}

void set_share(std::optional<double>& share, std::string_view text, const Location& where) {
    if (text.empty()) {
        return;
    }
    if (share) {
        throw Error{where, fmt::format("{} follows a setting that takes one number", in_quotes(text)),
                    "start entries with a heading, objects: or items:"};
    }
    share = parse_number(text);
    if (!share || *share < 0 || *share > 1) {
        throw Error{where, fmt::format("{} is not a share of the picture's area, from 0 to 1", in_quotes(text)),
                    "write a number such as 0.0001"};
    }
}

/// Takes a heading such as `items:` or `SMALL_ITEMS=` from the front of a line.
std::optional<LegendPart> take_heading(std::string_view& line, const Location& where) {
    const std::size_t end = line.find_first_of(":=");
    if (end == std::string_view::npos || line.substr(0, end).find(',') != std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view heading = trim(line.substr(0, end));
    const std::string key = heading_key(heading.substr(heading.starts_with("export ") ? 7 : 0));
    line = trim(line.substr(end + 1));
    if (line.size() >= 2 && (line.front() == '"' || line.front() == '\'') && line.back() == line.front()) {
        line = line.substr(1, line.size() - 2);
    }
    std::vector<std::string> known;
    for (const auto& name : legend_parts) {
        if (key == heading_key(name.option) || key == heading_key(name.variable)) {
            return name.part;
        }
        known.emplace_back(name.option);
    }
    throw Error{where, fmt::format("{} is not a heading of a legend", in_quotes(heading)),
                "the headings are " + listed(known)};
}

/// Without a `#` and what follows, unless the `#` is part of a word.
std::string_view without_comment(std::string_view line) {
    for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        if (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t') {
            return trim(line.substr(0, at));
        }
    }
    return trim(line);
}

bool clash(const LegendEntry& a, const LegendEntry& b) {
    return a.colour == b.colour || a.name == b.name;
}

void refuse_clashes(const std::vector<LegendEntry>& entries) {
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        const auto earlier =
            std::find_if(entries.begin(), entry, [&](const auto& other) { return clash(other, *entry); });
        if (earlier != entry && earlier->colour == entry->colour) {
            throw Error{entry->where,
                        fmt::format("the legend entries {} and {} have the same colour, {}", in_quotes(earlier->name),
                                    in_quotes(entry->name), legend_text(entry->colour)),
                        "give each a colour of its own"};
        }
        if (earlier != entry) {
            throw Error{entry->where, fmt::format("two legend entries are called {}", in_quotes(entry->name)),
                        "give each a name of its own"};
        }
    }
}

/// Moves the entries whose names have a meaning of their own out of a list of layers.
void take_special_entries(std::vector<LegendEntry>& entries, std::vector<LegendEntry>& goals) {
    std::erase_if(entries, [&](const LegendEntry& entry) {
        if (entry.name == "floor" || entry.name == "background") {
            return true;
        }
        if (entry.colour == Colour{255, 255, 255}) {
            throw Error{entry.where,
                        fmt::format("the legend entry {} is white, like the background", in_quotes(entry.name)),
                        "draw it in another colour"};
        }
        if (entry.name == "entrance" || entry.name == "exit") {
            goals.push_back(entry);
            return true;
        }
        return false;
    });
}

}  // namespace

bool LegendSettings::has(LegendPart part) const {
    const std::array present{objects.has_value(),  items.has_value(),       gates.has_value(),
                             gate_ids.has_value(), objects_eps.has_value(), items_eps.has_value()};
    return present[static_cast<std::size_t>(part)];
}

void LegendSettings::read(LegendPart part, std::string_view text, const Location& where) {
    switch (part) {
        case LegendPart::objects:
        case LegendPart::items: {
            auto& list = part == LegendPart::objects ? objects : items;
            if (!list) {
                list.emplace();
            }
            for (auto& entry : entries_in(text, where)) {
                add_entry(*this, list, std::move(entry));
            }
            return;
        }
        case LegendPart::gates:
            for (auto& entry : entries_in(text, where, "gates")) {
                set_gates(*this, std::move(entry));
            }
            return;
        case LegendPart::gate_ids:
            add_gate_ids(gate_ids ? *gate_ids : gate_ids.emplace(), text, where);
            return;
        case LegendPart::objects_eps:
        case LegendPart::items_eps:
            set_share(part == LegendPart::objects_eps ? objects_eps : items_eps, trim(text), where);
    }
}

void LegendSettings::fall_back_on(const LegendSettings& other) {
    objects = objects ? objects : other.objects;
    items = items ? items : other.items;
    gates = gates ? gates : other.gates;
    gate_ids = gate_ids ? gate_ids : other.gate_ids;
    objects_eps = objects_eps ? objects_eps : other.objects_eps;
    items_eps = items_eps ? items_eps : other.items_eps;
}

LegendSettings read_legend(const Source& source) {
    require_utf8(source);
    const std::vector<LegendEntry> usual_items = default_legend().items;
    LegendSettings settings;
    std::optional<LegendPart> part;
    for (Lines lines{source}; lines.next();) {
        std::string_view line = without_comment(lines.text());
        const Location where{source.name, lines.number()};
        if (const auto heading = take_heading(line, where)) {
            part = heading;
        }
        if (part) {
            settings.read(*part, line, where);
            continue;
        }
        for (auto& entry : entries_in(line, where)) {
            const bool item = std::ranges::count(usual_items, entry.name, &LegendEntry::name) > 0;
            add_entry(settings, item ? settings.items : settings.objects, std::move(entry));
        }
    }
    if (!part && !settings.objects && !settings.items && !settings.gates) {
        throw Error{Location{source.name, 1}, "the legend has no entries", "write lines such as 218,232,252 shop"};
    }
    return settings;
}

Legend complete_legend(const LegendSettings& settings) {
    Legend legend = default_legend();
    legend.gates = settings.gates.value_or(legend.gates);
    legend.objects_eps = settings.objects_eps.value_or(legend.objects_eps);
    legend.items_eps = settings.items_eps.value_or(legend.items_eps);
    std::vector<LegendEntry> taken{legend.gates};
    for (const auto* given : {&settings.objects, &settings.items}) {
        if (*given) {
            taken.insert(taken.end(), (*given)->begin(), (*given)->end());
        }
    }
    refuse_clashes(taken);
    const auto complete = [&](std::vector<LegendEntry>& entries, const std::optional<std::vector<LegendEntry>>& given) {
        std::erase_if(entries, [&](const LegendEntry& usual) {
            return std::ranges::any_of(taken, [&](const LegendEntry& entry) { return clash(entry, usual); });
        });
        entries = given.value_or(entries);
        take_special_entries(entries, legend.goals);
    };
    complete(legend.objects, settings.objects);
    complete(legend.items, settings.items);
    return legend;
}

}  // namespace scenario::layout
