#include <scenario/quake/damage.hpp>
namespace scenario::quake {

std::string_view to_string(BuildingState state) {
    return building_state_names.at(static_cast<std::size_t>(state));
}

std::string_view to_string(Injury injury) {
    return injury_names.at(static_cast<std::size_t>(injury));
}

}  // namespace scenario::quake
