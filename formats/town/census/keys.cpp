#include <algorithm>
#include <type_traits>

#include "formats/town/census/builder.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::census {
namespace {

template <auto Member>
Key key(std::string_view name, double largest) {
    using Value = typename std::remove_reference_t<decltype(Census{}.*Member)>::value_type;
    if constexpr (std::is_arithmetic_v<Value>) {
        return {name, 1, largest,
                [](const Census& census) {
                    return std::vector<double>(census.*Member ? 1 : 0,
                                               static_cast<double>((census.*Member).value_or(0)));
                },
                [](Census& census, const std::vector<double>& values) {
                    census.*Member = static_cast<Value>(values.front());
                }};
    } else {
        return {name, std::tuple_size_v<Value>, largest,
                [](const Census& census) {
                    const auto& list = census.*Member;
                    return list ? std::vector<double>(list->begin(), list->end()) : std::vector<double>{};
                },
                [](Census& census, const std::vector<double>& values) {
                    std::ranges::copy(values, (census.*Member).emplace().begin());
                }};
    }
}

}  // namespace

const std::vector<Key>& keys() {
    constexpr double any = 1e15;
    static const std::vector<Key> all{
        key<&Census::civilian_num>("civilian_num", any),
        key<&Census::population_density>("population_density", any),
        key<&Census::map_dimension>("map_dimension", any),
        key<&Census::civilian_reduction_ratio>("civilian_reduction_ratio", 1),
        key<&Census::daytime_population_ratio>("daytime_population_ratio", any),
        key<&Census::commuter_ages>("commuter_ages", 120),
        key<&Census::male_num_ratio>("male_num_ratio", any),
        key<&Census::male_age_ratios>("male_age_ratios", any),
        key<&Census::female_num_ratio>("female_num_ratio", any),
        key<&Census::female_age_ratios>("female_age_ratios", any),
        key<&Census::interior_ratios>("interior_ratios", 100),
        key<&Census::home_ratios>("home_ratios", 100),
    };
    return all;
}

const Key* find_key(std::string_view name) {
    const auto found = std::ranges::find(keys(), lower_case(name), &Key::name);
    return found == keys().end() ? nullptr : &*found;
}

bool could_be_thousands(const Key& key, std::string_view text) {
    return is_grouped(text, '.') &&
           (key.name == "civilian_num" || (key.name == "population_density" && text.find('.') < 3));
}

}  // namespace scenario::census
