#pragma once

#include <scenario/formats/mapdata.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/town/census/grammar.hpp"

namespace scenario::census {

/// A key that takes numbers.
struct Key {
    std::string_view name;
    std::size_t values{};
    double largest{};
    /// Its values in a census; none if it is absent.
    std::vector<double> (*get)(const Census&){};
    void (*set)(Census&, const std::vector<double>&){};
};

/// In the order in which they are written.
[[nodiscard]] const std::vector<Key>& keys();
/// In any letter case. Null if there is no such key.
[[nodiscard]] const Key* find_key(std::string_view name);

/// Whether a value such as `14.000` would be a likely number of people for this key without its point.
[[nodiscard]] bool could_be_thousands(const Key& key, std::string_view text);

inline constexpr std::string_view block_start = "set_allocation";
inline constexpr std::string_view block_end = "end_set_allocation";

/// Where a piece of the text stands. It is called for faults only.
using Locator = std::function<Location(std::string_view)>;

/// Checks what the text or the JSON of a mapdata file says, and gathers the census and every fault.
class CensusBuilder {
public:
    enum class Form { text, json };

    CensusBuilder(std::string file, Form form) : m_file{std::move(file)}, m_form{form} {}

    void add_key(const Key& key, const Location& where, const std::vector<std::string_view>& values,
                 const Locator& locate);
    void add_unknown_key(std::string_view name, const Location& where);
    /// `where` is kept with the rule.
    void add_rule(const RuleText& text, Location where, const Locator& locate);
    /// Throws once there are too many to be of use.
    void fail(const Location& where, std::string message, std::string advice = {});

    /// Throws Error if there was any fault.
    [[nodiscard]] Census finish(Reporter& reporter, const MapdataChecks& checks);

private:
    bool has_decimal_commas(const Key& key, const std::vector<std::string_view>& values, const Locator& locate);
    bool has_thousands_points(const Key& key, const std::vector<std::string_view>& values, const Locator& locate);
    void add_commuter_ages(const Location& where, const std::vector<std::string_view>& values);
    std::optional<double> number(std::string_view name, std::string_view text, double largest, const Locator& locate);
    void read_target(const RuleText& text, AllocationRule& rule, const Locator& locate);
    void check_shares();
    void check_town(const Town& town);
    void advise(Severity severity, std::string_view key, std::string message, std::string advice = {});
    /// The line of a key, or the file if it is absent.
    [[nodiscard]] Location line_of(std::string_view key) const;

    std::string m_file;
    Form m_form;
    Census m_census;
    std::map<std::string_view, std::size_t> m_key_lines;
    std::vector<Diagnostic> m_errors;
    std::vector<Diagnostic> m_remarks;
};

void read_text(const Source& source, CensusBuilder& builder);
void read_json(const Source& source, CensusBuilder& builder);

}  // namespace scenario::census
