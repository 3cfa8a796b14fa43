#include "formats/io/gdal/drawing.hpp"
#include "libscenario/pedestrian/layout/terminal.hpp"
#include "tools/layoutgen/source.hpp"

namespace scenario::layoutgen {

LayoutSource generated_source(cli::Tool& tool) {
    using layout::TerminalForm;
    const auto& form = tool.optional(
        {"generate", "linear|pier|satellite", "generate a terminal of this form"},
        cli::one_of<TerminalForm>(
            {{"linear", TerminalForm::linear}, {"pier", TerminalForm::pier}, {"satellite", TerminalForm::satellite}}));
    const auto& gate_count =
        tool.option({"gate-count", "N", "how many gates it has"}, "20", cli::integer(1, layout::most_generated_gates));
    const auto& path = tool.optional({"picture", "FILE", "also draw it, as .png, .jpg or .tif"}, cli::picture_file());
    const auto& seed = tool.seed();

    return {"generate", {"gate-count", "picture"}, [&] {
                Layout layout = generate_terminal(*form, gate_count, seed);
                if (path) {
                    std::ostream& out = tool.outputs().open(*path, Content::binary);
                    Picture picture{static_cast<int>(layout.image_size->width),
                                    static_cast<int>(layout.image_size->height), white, Picture::Storage::palette};
                    draw_layout(picture, layout);
                    write_picture(out, picture, picture_format_of(*path));
                }
                return layout;
            }};
}

}  // namespace scenario::layoutgen
