#include "libscenario/airport/schedule/aircraft_types.hpp"

#include <array>
#include <map>
#include <string>

#include "libscenario/airport/schedule/names.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

// ICAO Annex 14 gives the letter B from a wingspan of 15 m, C from 24, D from 36, E from 52 and F from 65. The spans
// are those of the FAA's Aircraft Characteristics Database, with winglets. It lacks B3XM, which has the wing of B39M.
// A name for a whole family, such as 777 or B777, stands with a common member of it.
constexpr auto aircraft_types = std::to_array<AircraftType>({
    // Seats from OpenAP (Sun, Hoekstra and Ellerbroek, TU Delft): the lower of its two usual layouts, or its only one.
    {"A19N 31N", 'C', 120},
    {"A20N 32N", 'C', 150},
    {"A21N 32Q", 'C', 180},
    {"A318 318 32C", 'C', 107},
    {"A319 319 31W 32D", 'C', 110},
    {"A320 320 32A 32S", 'C', 140},
    {"A321 321 32B", 'C', 170},
    {"A332 332", 'E', 220},
    {"A333 333 330 A330", 'E', 250},
    {"A339 339", 'E', 260},
    {"A343 343 340 A340", 'E', 250},
    {"A359 359 350 A350", 'E', 300},
    {"A35K 351", 'E', 350},
    {"A388 388 380 A380", 'F', 410},
    {"B37M 7M7", 'C', 138},
    {"B38M 7M8", 'C', 162},
    {"B39M 7M9", 'C', 178},
    {"B3XM 7MJ", 'C', 188},
    {"B712 717", 'C', 106},
    {"B733 733 73C", 'C', 128},
    {"B734 734", 'C', 145},
    {"B737 73G 73W", 'C', 130},
    {"B738 738 73H 7S8 737", 'C', 162},
    {"B739 739 73J", 'C', 170},
    {"B744 744 747 B747", 'E', 520},
    {"B748 74H 748", 'F', 460},
    {"B752 752 75W 757 B757", 'D', 200},
    {"B753 753 75T", 'D', 243},
    {"B763 763 76W 767 B767", 'D', 210},
    {"B764 764", 'D', 245},
    {"B772 772 777 B777", 'E', 300},
    {"B773 773", 'E', 360},
    {"B77L 77L", 'E', 301},
    {"B77W 77W", 'E', 365},
    {"B788 788", 'E', 220},
    {"B789 789 787 B787", 'E', 260},
    {"B78X 781 78J", 'E', 336},
    {"BCS1 221 CS1", 'C', 100},
    {"BCS3 223 CS3 220 A220", 'C', 120},
    {"CRJ2 CR2 CRJ1 CR1", 'B', 50},
    {"CRJ7 CR7", 'B', 70},
    {"CRJ9 CR9 CRA", 'C', 64},
    {"DH8D DH4 DH8", 'C', 78},
    {"E145 E45X ER4 ERJ", 'B', 50},
    {"E170 E70", 'C', 60},
    {"E190 E90 EMJ", 'C', 88},
    {"E195 E95", 'C', 88},
    {"E75L E7W E75 E175", 'C', 64},
    // Assumed seats.
    {"A306 A30B AB3 AB4 AB6", 'D', 250},
    {"A310 310 312 313", 'D', 200},
    {"A338 338", 'E', 220},
    {"A342 342", 'E', 240},
    {"A345 345 A346 346", 'E', 300},
    {"AT43 AT4", 'C', 48},
    {"AT45 AT46 AT5", 'C', 48},
    {"AT72 AT75 AT76 AT7 ATR", 'C', 70},
    {"B190 BE1 BEH BES DHC6 DHT", 'B', 19},
    {"B732 732 B735 735 73E", 'C', 110},
    {"B736 736", 'C', 110},
    {"B762 762", 'D', 180},
    {"DH8A DH8B DH1 DH2", 'C', 37},
    {"DH8C DH3", 'C', 50},
    {"E120 EM2 D328 D38 J328 FRJ JS41 J41", 'B', 30},
    {"E135 ER3 ERD", 'B', 37},
    {"E290 290", 'C', 106},
    {"E295 295", 'C', 132},
    {"E75S", 'C', 64},
    {"MD81 MD82 MD83 MD88 MD90 M80 M81 M82 M83 M88 M90", 'C', 150},
    {"B462 142 146 RJ85 AR8 RJ1H AR1 ARJ", 'C', 90},
    {"SB20 S20", 'C', 50},
    {"SF34 SF3", 'B', 34},
    {"SU95 SU9", 'C', 87},
    // Freighters, which only IATA tells from airliners.
    {"32F 32X 73F 73P 73X 73Y ATF ATZ", 'C', 0},
    {"31F 31X 31Y 75F 76F 76V 76X 76Y ABF ABX ABY M1F", 'D', 0},
    {"33F 33X 74F 74X 74Y 77F 77X", 'E', 0},
    {"74N", 'F', 0},
});

}  // namespace

const AircraftType* find_aircraft_type(std::string_view code) {
    static const auto by_code = [] {
        std::map<std::string, const AircraftType*> types;
        for (const AircraftType& type : aircraft_types) {
            for (const std::string_view own : split(type.codes, " ")) {
                types[loose_name(own)] = &type;
            }
        }
        return types;
    }();
    const auto found = by_code.find(loose_name(code));
    return found == by_code.end() ? nullptr : found->second;
}

}  // namespace scenario
