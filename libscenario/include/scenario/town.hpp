#pragma once

// Both kinds of map, their places and their people. Each part can also be included alone.

#include <scenario/town/details.hpp>
#include <scenario/town/generate.hpp>
#include <scenario/town/legacy_map.hpp>
#include <scenario/town/modern_map.hpp>
#include <scenario/town/people.hpp>
#include <scenario/town/places.hpp>
