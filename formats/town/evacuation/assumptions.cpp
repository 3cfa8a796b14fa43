#include "formats/town/evacuation/assumptions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scenario::evacuation {
namespace {

std::string refuges_sentence(std::span<const Shelter> shelters) {
    const auto made_up = static_cast<std::size_t>(std::ranges::count(shelters, true, &Shelter::made_up));
    std::string text = "The shelters are the scenario's refuges, and each holds any number.";
    if (made_up > 0) {
        text += fmt::format(" {} made up: drawn at random, and not the town's real shelters.",
                            made_up == shelters.size()
                                ? "They are"
                                : fmt::format("{} of them {}", made_up, made_up == 1 ? "is" : "are"));
    }
    return text;
}

}  // namespace

Json assumptions_json(const Assumed& assumed) {
    Json items = Json::object();
    items["who"] = assumed.options.who == Who::all
                       ? "Everybody who can walk sets off."
                       : "Only those whom the quake displaces set off: everybody in a destroyed building, and half of "
                         "those in one with moderate or extensive damage. The others stay, as do all who are outdoors.";
    items["people"] = placement_sentence(assumed.setting.thinning);
    if (assumed.refuges) {
        items["shelters"] = refuges_sentence(assumed.shelters);
    }
    if (!assumed.left_out.empty()) {
        items["left_out"] = fmt::format("Nobody goes to these shelters of the list: {}.", assumed.left_out);
    }
    const auto unlimited = std::ranges::count_if(assumed.shelters, [](const Shelter& each) { return !each.capacity; });
    if (!assumed.refuges && unlimited > 0) {
        items["capacity"] =
            fmt::format("A shelter holds any number if the list gives it no capacity. That is so for {} of {}.",
                        unlimited, assumed.shelters.size());
    }
    if (assumed.reaction) {
        items["reaction"] = fmt::format("People set off {} to {} s after the quake.",
                                        assumed.options.least_reaction_seconds, assumed.options.most_reaction_seconds);
    }
    if (assumed.stairs) {
        items["stairs"] = fmt::format("Going down one floor takes {} s, and longer for slow walkers.",
                                      assumed.options.storey_seconds);
    }
    items["damage"] = assumed.no_damage
                          ? "Nothing is damaged and nobody is hurt."
                          : "People who are trapped, seriously injured or dead do not walk, and nobody stops to help "
                            "them. A destroyed building is no shelter, and everybody knows which streets are blocked.";
    items["speeds"] = "Walking speeds depend on age and gender, after IMO MSC.1/Circ.1533.";
    items["children"] = "A child under 10 goes with an adult of the same building, and one under 4 is carried.";
    items["routes"] =
        "Everybody takes the shortest way to the nearest shelter, even through a jam. Whoever finds it full walks on "
        "to the nearest that has room at that moment. There are no cars. A building that the scenario sets on fire is "
        "no shelter, unless that fire was drawn at random. Fire does no other harm.";
    return items;
}

}  // namespace scenario::evacuation
