#include <scenario/formats/layout.hpp>

#include "formats/pedestrian/plan/reader.hpp"
#include "tests/fuzz/targets/readers.hpp"

namespace scenario::fuzz {

void floor_plan(const Source& input) {
    // With no bytes, a source stands for a folder.
    if (input.bytes.empty() || !scenario::layout::is_plan(input)) {
        throw Error{"this is no plan"};
    }
    const Layout made = layout_of(scenario::layout::read_plan(input, {}, silence()), 5, silence());
    const Source copy = written([&](std::ostream& out) { write_layout(out, made); });
    must_accept([&] { static_cast<void>(read_layout(copy, silence())); });
}

}  // namespace scenario::fuzz
