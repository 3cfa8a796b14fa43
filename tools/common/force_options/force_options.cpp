#include "tools/common/force_options/force_options.hpp"

#include <algorithm>

#include "libscenario/pedestrian/crowd/model/constants.hpp"

namespace scenario::cli {

ForceOptions::ForceOptions(Tool& tool)
    : m_tool{tool},
      m_preset{tool.choice<Preset>("preset", {{"design", Preset::design}, {"brisk", Preset::brisk}},
                                   "door flows of design codes, or of laboratories")},
      m_paper{tool.choice<bool>("forces", {{"full", false}, {"paper", true}},
                                "the calibrated model, or the paper's three forces")} {
    for (const crowd::ForceConstant& constant : crowd::force_constants()) {
        const std::string name{constant.name};
        m_constants.push_back(
            &tool.optional<double>({name, "X", "see the manual"}, number(constant.min, constant.max)));
        tool.hide({name});
    }
}

Forces ForceOptions::forces() const {
    if (m_paper) {
        m_tool.refuse({"preset"}, "does not apply to --forces paper");
    }
    Forces forces = m_paper ? paper_forces() : preset_forces(m_preset);
    for (std::size_t i = 0; i < m_constants.size(); ++i) {
        double& value = forces.*crowd::force_constants()[i].member;
        value = m_constants[i]->value_or(value);
    }
    try {
        crowd::check_forces(forces);
    } catch (const Error& error) {
        throw UsageError{error.diagnostics()};
    }
    return forces;
}

std::optional<std::string_view> ForceOptions::any_given() const {
    std::vector<std::string_view> names{"preset", "forces"};
    for (const crowd::ForceConstant& constant : crowd::force_constants()) {
        names.push_back(constant.name);
    }
    const auto found = std::ranges::find_if(names, [&](std::string_view name) { return m_tool.given(name); });
    return found == names.end() ? std::nullopt : std::optional{*found};
}

}  // namespace scenario::cli
