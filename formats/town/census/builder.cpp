#include "formats/town/census/builder.hpp"

#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace census {
namespace {

constexpr int oldest_age = 120;
constexpr std::string_view comma_advice =
    "decimal commas and thousands separators are ambiguous beside the commas of a list: write 0.5 and 10000";

std::string_view spanning(std::string_view first, std::string_view last) {
    return {first.begin(), last.end()};
}

/// The same double as if the fraction had been typed: 61.9 / 100 alone is not 0.619.
double percent_to_fraction(double percent) {
    return *parse_number(fmt::format("{:.15g}", percent / 100));
}

bool is_near_whole(double sum) {
    return std::abs(sum - 1) <= 0.02 || std::abs(sum - 100) <= 2;
}

}  // namespace

void CensusBuilder::fail(const Location& where, std::string message, std::string advice) {
    constexpr std::size_t most_errors = 200;
    if (m_errors.size() == most_errors) {
        m_errors.push_back(
            {Severity::error, {m_file}, "there are too many errors to go on", "check that this is a mapdata.txt"});
        throw Error{std::move(m_errors)};
    }
    m_errors.push_back({Severity::error, where, std::move(message), std::move(advice)});
}

Location CensusBuilder::line_of(std::string_view key) const {
    return {m_file, m_key_lines.contains(key) ? m_key_lines.at(key) : 0};
}

void CensusBuilder::advise(Severity severity, std::string_view key, std::string message, std::string advice) {
    m_remarks.push_back({severity, line_of(key), std::move(message), std::move(advice)});
}

std::optional<double> CensusBuilder::number(std::string_view name, std::string_view text, double largest,
                                            const Locator& locate) {
    const auto value = parse_number(text);
    if (!value) {
        const bool has_comma = text.find(',') != std::string_view::npos;
        fail(locate(text),
             fmt::format("{} {} is not a {}", name, in_quotes(text),
                         has_comma ? "number: it has a decimal comma" : "number"),
             std::string{has_comma ? comma_advice : "write a plain number such as 12 or 0.5, with no unit"});
    } else if (*value < 0 || *value > largest) {
        const bool is_percent = largest == 1 && *value > 1 && *value <= 100;
        fail(locate(text), fmt::format("{} {} is not between 0 and {:g}", name, text, largest),
             is_percent
                 ? fmt::format("this field is a fraction; for {} percent write {}", text, percent_to_fraction(*value))
                 : "");
    } else {
        return *value + 0.0;  // Not -0.
    }
    return std::nullopt;
}

bool CensusBuilder::has_decimal_commas(const Key& key, const std::vector<std::string_view>& values,
                                       const Locator& locate) {
    std::vector<std::string_view> joined;
    std::size_t commas = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
        const std::string_view before = values[i - 1];
        if (before.data() + before.size() + 1 == values[i].data() && *(values[i].data() - 1) == ',') {
            ++commas;
            if (is_digits(before) &&
                is_digits(values[i].substr(0, values[i].find_first_of(key.values == 1 ? "eE." : "eE")))) {
                // Nobody starts a whole number in a list with a zero.
                const bool is_sure = values[i].size() > 1 && values[i].front() == '0';
                if (is_sure || values.size() != key.values) {
                    joined.push_back(spanning(before, values[i]));
                }
            }
        }
    }
    // A list of whole numbers divided by bare commas, and of the wrong length, is more likely just miscounted.
    const bool is_miscounted =
        key.values > 1 && (values.size() - joined.size() > key.values + 2 ||
                           (commas * 4 > values.size() * 3 && values.size() * 2 < key.values * 3));
    if (joined.empty() || (is_miscounted && values.size() != key.values)) {
        return false;
    }
    fail(locate(joined.front()),
         fmt::format("{} has a decimal comma or a thousands separator in {}", key.name, in_quotes(joined.front())),
         std::string{comma_advice});
    return true;
}

bool CensusBuilder::has_thousands_points(const Key& key, const std::vector<std::string_view>& values,
                                         const Locator& locate) {
    const auto is_pointed = [](std::string_view text) { return is_grouped(text, '.'); };
    const auto pointed = std::ranges::find_if(values, is_pointed);
    if (m_form == Form::json || pointed == values.end()) {
        return false;
    }
    // A list holds head counts if its other values are whole, and one is too large for a percentage.
    const bool is_list_of_counts =
        key.values == Census::age_bands &&
        std::ranges::all_of(values, [&](auto text) { return is_digits(text) || is_pointed(text); }) &&
        std::ranges::any_of(values, [](auto text) { return is_digits(text) && parse_number(text) > 100; });
    if (!is_list_of_counts && !could_be_thousands(key, *pointed)) {
        return false;
    }
    std::string digits{*pointed};
    std::erase(digits, '.');
    fail(locate(*pointed), fmt::format("{} {} seems to have a thousands separator", key.name, *pointed),
         fmt::format("write {}; if the point is a decimal point, add a 0 at the end", digits));
    return true;
}

void CensusBuilder::add_commuter_ages(const Location& where, const std::vector<std::string_view>& values) {
    std::string typed;
    for (const std::string_view value : values) {
        typed += typed.empty() ? "" : (values.size() == 2 && is_digits(value) && is_digits(typed) ? "-" : " ");
        typed += value;
    }
    const auto band = parse_age_band(typed);
    if (!band || band->last.value_or(band->first) > oldest_age) {
        fail(where, fmt::format("commuter_ages {} is not a range of ages", in_quotes(typed)),
             "write one such as 18-64");
        return;
    }
    m_census.commuter_ages = {static_cast<int>(band->first), static_cast<int>(band->last.value_or(oldest_age))};
}

void CensusBuilder::add_key(const Key& key, const Location& where, const std::vector<std::string_view>& values,
                            const Locator& locate) {
    if (const auto [first, is_new] = m_key_lines.try_emplace(key.name, where.line); !is_new) {
        fail(where, fmt::format("{} is given twice, on line {} and on line {}", key.name, first->second, where.line),
             "keep one");
        return;
    }
    if (key.name == "commuter_ages") {
        add_commuter_ages(where, values);
        return;
    }
    if (has_decimal_commas(key, values, locate) || has_thousands_points(key, values, locate)) {
        return;
    }
    const std::size_t errors_before = m_errors.size();
    if (values.size() != key.values) {
        fail(where, fmt::format("{} has {}, but needs {}", key.name, counted(values.size(), "value"), key.values),
             key.values == Census::age_bands ? "give one for each five years, from ages 0-4 to 100-104"
                                             : (key.values > 1 ? "give one for each quarter hour from 0:00" : ""));
    }
    std::vector<double> numbers(values.size());
    std::ranges::transform(values, numbers.begin(),
                           [&](auto text) { return number(key.name, text, key.largest, locate).value_or(0); });
    if (m_errors.size() > errors_before) {
        return;
    }
    if (key.name == "civilian_num" && numbers.front() != std::floor(numbers.front())) {
        fail(locate(values.front()), fmt::format("civilian_num {} is not a whole number", values.front()));
    }
    // The busiest business districts reach about 20, and statistics offices publish this ratio in percent.
    if (key.name == "daytime_population_ratio" && numbers.front() > 10) {
        advise(Severity::warning, key.name,
               fmt::format(
                   "daytime_population_ratio {0} looks like a percentage: it makes {0} times as many people by day",
                   numbers.front()),
               fmt::format("for {} percent write {}", numbers.front(), percent_to_fraction(numbers.front())));
    }
    if (key.values == Census::quarter_hours && std::ranges::max(numbers) > 1) {
        std::ranges::transform(numbers, numbers.begin(), percent_to_fraction);
    }
    key.set(m_census, numbers);
}

void CensusBuilder::add_unknown_key(std::string_view name, const Location& where) {
    std::vector<std::string> known{std::string{block_start}, std::string{block_end}};
    for (const Key& key : keys()) {
        known.emplace_back(key.name);
    }
    fail(where, fmt::format("{} is not a key of mapdata.txt", in_quotes(name)),
         fmt::format("the nearest key is {}; a comment starts with #", nearest_word(name, known)));
}

void CensusBuilder::read_target(const RuleText& text, AllocationRule& rule, const Locator& locate) {
    const std::string place = lower_case(text.place);
    if (place != "building" && place != "road") {
        fail(locate(text.place), fmt::format("the target {} is not Building or Road", in_quotes(text.place)));
    }
    rule.place = place == "road" ? PlaceKind::road : PlaceKind::building;
    const bool takes_material = rule.place == PlaceKind::building && text.names.size() == 1;
    for (const Material material : {Material::wood, Material::steel, Material::reinforced_concrete}) {
        if (takes_material && lower_case(text.names.front()) == lower_case(to_string(material))) {
            rule.material = material;
            return;
        }
    }
    if (takes_material) {
        const std::string use = lower_case(text.names.front());
        if (use != to_string(BuildingUse::none) && std::ranges::count(building_use_names, use) > 0) {
            rule.use = use;
            return;
        }
    }
    for (const auto name : text.names) {
        if (const auto id = parse_integer(name); id && *id >= 0 && *id <= std::numeric_limits<PlaceId>::max()) {
            rule.ids.push_back(static_cast<PlaceId>(*id));
        } else if (is_source_id(name)) {
            rule.sources.emplace_back(name);
        } else {
            fail(locate(name),
                 fmt::format("{} is not an ID{}", in_quotes(name), takes_material ? ", a material or a use" : ""),
                 "Building and Road take IDs such as 431 or way/123; Building also takes one of WOOD, STEEL, RC, home, "
                 "work, shop, school, hospital and hotel");
        }
    }
}

void CensusBuilder::add_rule(const RuleText& text, Location where, const Locator& locate) {
    const auto time = [&](std::string_view typed) {
        const auto value = parse_time(typed);
        if (!value) {
            fail(locate(typed), fmt::format("{} is not a time of day", in_quotes(typed)),
                 "write H:MM, from 0:00 to 24:00");
        }
        return value.value_or(TimeOfDay{});
    };
    const auto age = [&](std::string_view typed) {
        const auto value = parse_integer(typed).value_or(-1);
        if (value < 0 || value > oldest_age) {
            fail(locate(typed), fmt::format("{} is not an age", in_quotes(typed)), "people are 0 to 104 years old");
        }
        return static_cast<int>(std::clamp<std::int64_t>(value, 0, oldest_age));
    };

    AllocationRule rule{.start = time(text.start), .end = time(text.end), .where = std::move(where)};
    read_target(text, rule, locate);
    if (const std::string gender = lower_case(text.gender); gender == "male" || gender == "female") {
        rule.gender = gender == "male" ? Gender::male : Gender::female;
    } else if (gender != "all") {
        fail(locate(text.gender), fmt::format("the gender {} is not male, female or all", in_quotes(text.gender)));
    }
    rule.min_age = age(text.min_age);
    rule.max_age = age(text.max_age);
    if (rule.min_age > rule.max_age) {
        fail(locate(text.min_age), fmt::format("the age range {}-{} runs backwards", rule.min_age, rule.max_age),
             "put the younger age first");
    }
    rule.ratio = number("allocation ratio", text.ratio, 1, locate).value_or(0);
    m_census.rules.push_back(std::move(rule));
}

void CensusBuilder::check_shares() {
    const auto& male = m_census.male_num_ratio;
    const auto& female = m_census.female_num_ratio;
    const std::string_view given = male ? "male_num_ratio" : "female_num_ratio";
    const double sum = male.value_or(0) + female.value_or(0);
    const bool has_both_keys = m_key_lines.contains("male_num_ratio") && m_key_lines.contains("female_num_ratio");
    if (male && female && sum == 0) {
        fail(line_of(given), "male_num_ratio and female_num_ratio are both 0",
             "leave both out for people of unknown gender");
    } else if (male && female && !is_near_whole(sum)) {
        advise(Severity::note, given, fmt::format("the gender shares sum to {:.10g}, and are scaled to sum to 1", sum));
    } else if (!(male && female) && !has_both_keys && sum > 100) {
        fail(line_of(given), fmt::format("{} {} is a count, but the other gender's is missing", given, sum),
             "give both, or a share from 0 to 1");
    } else if (!(male && female) && !has_both_keys && sum > 1) {
        advise(Severity::note, given, fmt::format("{} {} is read as a percentage", given, sum));
    }

    for (const auto& [name, is_absent] :
         {std::pair{"male_age_ratios", male == 0.0}, std::pair{"female_age_ratios", female == 0.0}}) {
        const auto shares = find_key(name)->get(m_census);
        const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
        if (!shares.empty() && total == 0 && !is_absent) {
            fail(line_of(name), fmt::format("{} are all 0", name), "give at least one band a share");
        } else if (total > 0 && !is_near_whole(total)) {
            advise(Severity::note, name, fmt::format("{} sum to {:.10g}, and are scaled to sum to 1", name, total));
        }
    }
    if (!m_census.male_age_ratios && !m_census.female_age_ratios) {
        advise(Severity::warning, {},
               "there is no male_age_ratios or female_age_ratios, so ages spread evenly from 0 to 79");
    }
    if (const auto rule =
            std::ranges::find_if(m_census.rules, [](const auto& each) { return each.gender.has_value(); });
        !male && !female && rule != m_census.rules.end()) {
        m_remarks.push_back({Severity::warning,
                             {m_file, rule->where.line},
                             "a rule for one gender matches nobody, since everybody's gender is unknown",
                             "give male_num_ratio"});
    }
}

void CensusBuilder::check_town(const Town& town) {
    for (auto& fault : check_rules(m_census, town, std::nullopt, UnknownIds::refuse)) {
        (fault.severity == Severity::error ? m_errors : m_remarks).push_back(std::move(fault));
    }
    if (!m_errors.empty()) {
        return;
    }
    for (const TimeOfDay time : {TimeOfDay{0}, TimeOfDay{12 * 60}}) {
        static_cast<void>(head_count(m_census, town, time));
    }
}

Census CensusBuilder::finish(Reporter& reporter, const MapdataChecks& checks) {
    if (checks.ages != nullptr) {
        m_census.male_num_ratio = checks.ages->male_num_ratio;
        m_census.female_num_ratio = checks.ages->female_num_ratio;
        m_census.male_age_ratios = checks.ages->male_age_ratios;
        m_census.female_age_ratios = checks.ages->female_age_ratios;
    }
    m_census.where = line_of(m_key_lines.contains("civilian_num") ? "civilian_num" : "population_density");
    const bool has_residents = checks.town != nullptr && checks.town->details.residents() > 0;
    if (m_census.where.line == 0 && checks.needs_head_count && !has_residents) {
        fail({m_file, 1}, "neither civilian_num nor population_density is given",
             "add the number of people, or the people per square kilometre; a map with residents needs neither");
    }
    check_shares();
    if (!m_census.interior_ratios) {
        advise(Severity::warning, {}, "there is no interior_ratios, so everybody is indoors");
    }
    if (checks.town != nullptr) {
        check_town(*checks.town);
    }
    if (!m_errors.empty()) {
        std::ranges::stable_sort(m_errors, {}, [](const Diagnostic& error) { return error.where.line; });
        throw Error{std::move(m_errors)};
    }
    for (const auto& remark : m_remarks) {
        reporter.report(remark);
    }
    return std::move(m_census);
}

}  // namespace census

Census read_mapdata(const Source& source, Reporter& reporter, const MapdataChecks& checks) {
    using Form = census::CensusBuilder::Form;
    const Form form = trim(text_of(source)).starts_with('{') ? Form::json : Form::text;
    census::CensusBuilder builder{source.name, form};
    if (form == Form::json) {
        census::read_json(source, builder);
    } else {
        census::read_text(source, builder);
    }
    return builder.finish(reporter, checks);
}

}  // namespace scenario
