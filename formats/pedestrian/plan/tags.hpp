#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/pedestrian/plan/entry.hpp"

// What the words and attributes of a plan mean, OpenStreetMap's tags among them.

namespace scenario::layout {

inline constexpr std::string_view lift_omission = "of the kind 'lift', which nobody takes";

/// Of a word for a kind, in any letter case and in the plural too. JuPedSim's layers are among the words.
[[nodiscard]] std::optional<Meaning> meaning_of_word(std::string_view text);

[[nodiscard]] std::optional<Meaning> meaning_of_tags(const Attributes& tags, const Feature& shape);

[[nodiscard]] std::string level_name(double number);

/// Takes lists and ranges, as in `-2--1;0.5`, and spells each number in one way. Throws Error for too many.
[[nodiscard]] std::vector<std::string> levels_in(std::string_view text, const Location& where);

/// Orders levels by their numbers. One that is no number counts as the ground.
[[nodiscard]] double height_rank(const std::string& level);

/// Gives entries their levels and measures, and tells what it had to assume.
class AttributeReader {
public:
    AttributeReader(Location where, Reporter& reporter) : m_where{std::move(where)}, m_reporter{reporter} {}

    /// `entry` has its kind. It is added more than once if it is a link that is repeated on other levels.
    void add(Entry entry, const Attributes& attributes, std::vector<Entry>& entries);
    void report_assumptions() const;

private:
    [[nodiscard]] std::optional<double> metres(const Feature& feature, const Attributes& attributes,
                                               std::initializer_list<const char*> keys) const;
    void read_footway(Entry& entry, const Attributes& tags);
    void read_steps(Entry& entry, const Attributes& tags);
    void read_direction(Feature& feature, const Attributes& attributes) const;

    Location m_where;
    Reporter& m_reporter;
    std::size_t m_without_width{};
    std::size_t m_without_riser{};
};

}  // namespace scenario::layout
