#pragma once

#include "libscenario/airport/assignment/program.hpp"

namespace scenario::assignment {

/// Solves with CBC on this thread. CBC may overrun `seconds` by far, print to standard output and take over SIGINT,
/// so a tool calls this in a child process.
void solve_with_cbc(const IntegerProgram& program, double seconds, const ProgramListener& listener);

}  // namespace scenario::assignment
