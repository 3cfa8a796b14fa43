#pragma once

#include <scenario/checkpoints.hpp>

#include <optional>
#include <string>
#include <vector>

#include "libscenario/airport/checkpoints/service.hpp"
#include "libscenario/airport/day/checkpoints.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::gatesim {

/// Declares what waits are judged by: --size-for, --no-pool-days and --levels.
class QueueOptions {
public:
    explicit QueueOptions(cli::Tool& tool);

    /// For each checkpoint, the waits between its levels of service. Without an option they
    /// are those of its standard, if `places` has it. Throws for an unknown stage.
    [[nodiscard]] std::vector<std::vector<Minutes>> levels(const Checkpoints& checkpoints,
                                                           const std::vector<airport::RatedPlace>& places) const;

    const std::optional<airport::WaitTarget>& target;
    const bool& no_pool_days;

private:
    struct Levels {
        std::string stage;  ///< Empty for all.
        std::vector<Minutes> bounds;
    };

    [[nodiscard]] static Levels parse_levels(std::string_view typed);

    const std::vector<Levels>& m_levels;
};

}  // namespace scenario::gatesim
