#pragma once

#include <scenario/diagnostic.hpp>

#include "libscenario/airport/assignment/program.hpp"
#include "tools/gateopt/deadline.hpp"

namespace scenario::gateopt {

/// Runs CBC in a child process, which is killed when its time is up. Both arguments must outlive the result.
[[nodiscard]] assignment::ProgramSolver cbc_until(const Deadline& deadline, Reporter& reporter);

}  // namespace scenario::gateopt
