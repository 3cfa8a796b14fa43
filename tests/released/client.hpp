#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/field.hpp>

#include <string>

/// Counts and prints what does not hold.
void check(bool holds, const char* what);

/// A floor of 20 m by 4 m with an entrance and an exit at one end, and gate 1 at the other.
scenario::Layout corridor();

void use_towns(const std::string& town_folder, scenario::Reporter& reporter);
void use_floors(scenario::Reporter& reporter);
void use_airports(scenario::Reporter& reporter);
