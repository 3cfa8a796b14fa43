#pragma once

#include "formats/airport/assignment/findings.hpp"
#include "tools/common/cli/terminal.hpp"

namespace scenario::gateopt {

/// Warns of each stay that no gate could take and of each violation that remains, and sums up the rest.
void tell_findings(cli::Terminal& terminal, const assignment::Findings& findings);

}  // namespace scenario::gateopt
