"""layoutgen's options, legends, picture formats and refusals."""

import json
import re
import struct
import zlib
from pathlib import Path

import jsonschema
import numpy
import pytest
from drawings import COLOURS, FLOOR, GATES, HALL, SHOP, bounds, boxes, counts, layoutgen, recognised, terminal
from harness import SOURCE, refused, run
from osgeo import gdal
from PIL import Image, ImageChops, ImageDraw

SCHEMA = json.loads((SOURCE / "formats/schemas/layout.schema.json").read_text())


@pytest.fixture
def hall():
    terminal()[0].save("hall.png")
    return "hall.png"


def test_flat_colours_give_exact_outlines(hall):
    result = run("layoutgen", hall, "--scale", 0.1, "--entrance", "50,150", "--entrance", "50,200", "--exit", "350,150")
    layout = json.loads(result.out)
    jsonschema.validate(layout, SCHEMA)
    assert (layout["image-size"], layout["metres-per-pixel"]) == ([400, 300], 0.1)
    assert (bounds(layout["contour"]), len(layout["contour"])) == (HALL, 4)
    assert (boxes(layout["gates"]), layout["gates"]["ids"]) == (GATES, ["1", "2", "3"])
    assert boxes(layout["objects"]["shop"]) == [SHOP]
    assert re.fullmatch("[0-9a-f]{32}", layout["objects"]["shop"]["ids"][0])
    assert [bounds(area) for area in layout["goals"]["entrance"]] == [(40, 140, 60, 160), (40, 190, 60, 210)]
    assert "3 gates" in result.err and "shop 1" in result.err


def test_the_schema_takes_the_samples_and_not_a_faulty_layout():
    for path in ("tests/samples/layout-1.json", "maps/terminal/layout.json"):
        jsonschema.validate(json.loads((SOURCE / path).read_text()), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"contour": [[0, 0], [1, 1]]}, SCHEMA)


def test_a_pipe_and_any_thread_count_give_the_same_bytes():
    terminal()[0].save("hall.jpg")
    piped = run("layoutgen", "--threads", 3, "--quiet", stdin=Path("hall.jpg").read_bytes())
    assert (piped.out, piped.err) == (run("layoutgen", "hall.jpg", "--threads", 1).out, "")


def with_black_as_paper(picture):
    levels = numpy.array(picture)
    levels[(levels == 255).all(axis=2)] = 0
    return Image.fromarray(levels)


def with_alpha(picture):
    dark = with_black_as_paper(picture)
    dark.putalpha(dark.convert("L").point(lambda level: 255 if level else 0))
    return dark


def translated(picture, name, *options):
    picture.save("source.png")
    gdal.Translate(name, "source.png", options=list(options))


SIXTEEN_BITS = ["-ot", "UInt16", "-scale", "0", "255", "0", "65535"]
ENCODINGS = {
    "palette.png": lambda picture, name: picture.quantize().save(name),
    "palette.tif": lambda picture, name: picture.quantize().save(name),
    "alpha.png": lambda picture, name: with_alpha(picture).save(name),
    "alpha.tif": lambda picture, name: with_alpha(picture).save(name, compression="tiff_lzw"),
    "clear-colour.png": lambda picture, name: with_black_as_paper(picture).save(name, transparency=(0, 0, 0)),
    "clear-palette.png": lambda picture, name: with_alpha(picture).quantize().save(name),
    "deep.png": lambda picture, name: translated(with_alpha(picture), name, *SIXTEEN_BITS),
    "tiled.tif": lambda picture, name: translated(picture, name, *SIXTEEN_BITS, "-co", "TILED=YES"),
    "cmyk.jpg": lambda picture, name: picture.convert("CMYK").save(name, quality=95),
    "progressive.jpg": lambda picture, name: picture.save(name, progressive=True, quality=90),
    "misnamed.jpg": lambda picture, name: picture.save(name, "PNG"),
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_encoding_reads_alike(name):
    ENCODINGS[name](terminal()[0], name)
    layout = layoutgen(name)
    assert counts(layout) == {"shop": 1, "gates": 3}
    assert bounds(layout["contour"]) == pytest.approx(HALL, abs=name.endswith("jpg") * 1)
    assert boxes(layout["gates"]) == GATES


@pytest.mark.parametrize("mode", ["L", "LA", "I;16"])
def test_grey_pictures(mode):
    grey = terminal()[0].convert("L")
    deep = Image.fromarray(numpy.array(grey).astype("uint16") * 257)
    layout = recognised(deep if mode == "I;16" else grey.convert(mode), "--gates", "61,61,61")
    assert (bounds(layout["contour"]), boxes(layout["gates"])) == (HALL, GATES)


@pytest.mark.parametrize("name", ["drawing.png", "drawing.tif"])
def test_one_bit_pictures(name):
    picture = terminal("black")[0].convert("L").point(lambda level: 255 * (level == 255)).convert("1")
    assert bounds(recognised(picture, "--allow-no-gates", name=name)["contour"]) == HALL


def test_courtyards_are_holes_and_small_ones_are_filled():
    picture, pen = terminal()
    pen.rectangle((150, 120, 250, 180), fill="white")
    pen.rectangle((180, 140, 200, 150), fill=FLOOR)
    pen.rectangle((280, 120, 289, 129), fill="white")
    holes = recognised(picture, "--objects-eps", 0.001)["holes"]
    assert [bounds(hole) for hole in holes] == [(150, 120, 250, 180)]


@pytest.mark.parametrize("name", ["drawing.png", "drawing.jpg"])
def test_a_frame_a_label_and_a_plane_are_not_the_building(name):
    picture, pen = terminal()
    pen.rectangle((2, 2, 397, 297), outline="black", width=9)
    pen.text((60, 20), "TERMINAL 1", fill="black")
    pen.polygon([(240, 39), (270, 39), (255, 16)], fill="black")
    layout = recognised(picture, "--items", "0,0,0 planes nofill 300 1000", name=name, quality=90)
    assert bounds(layout["contour"]) == pytest.approx(HALL, abs=1)
    assert layout["items"]["planes"]["ids"] == ["3"]


def test_a_building_round_a_large_courtyard_is_no_frame():
    picture = Image.new("RGB", (400, 300), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((5, 5, 394, 294), outline=FLOOR, width=18)
    pen.rectangle((100, 8, 130, 18), fill=COLOURS["gates"])
    pen.rectangle((150, 100, 200, 150), fill="black")
    layout = recognised(picture)
    assert (bounds(layout["contour"]), len(layout["holes"])) == ((5, 5, 394, 294), 1)


@pytest.mark.parametrize("width", [1, 2, 6])
def test_an_outlined_shape_is_one_shape(width):
    picture, pen = terminal()
    pen.rectangle((200, 100, 280, 160), fill="white", outline=COLOURS["toilets"], width=width)
    layout = recognised(picture)
    assert (boxes(layout["objects"]["toilets"]), layout["holes"]) == ([(200, 100, 280, 160)], [])


def test_specks_and_writing_on_a_gate_are_no_gates():
    picture, pen = terminal()
    pen.rectangle((150, 150, 152, 152), fill=COLOURS["gates"])
    pen.rectangle((305, 248, 316, 257), outline="white", width=2)
    assert boxes(recognised(picture)["gates"]) == GATES


@pytest.mark.parametrize("name", ["drawing.png", "drawing.jpg"])
@pytest.mark.parametrize("floor", [(236, 236, 236), (90, 90, 90), (230, 200, 200)])
def test_colours_outside_the_legend_are_floor(floor, name):
    picture, pen = terminal(floor)
    pen.rectangle((200, 120, 240, 160), fill=(230, 40, 30))
    pen.rectangle((280, 120, 289, 129), fill=(20, 110, 200))
    layout = recognised(picture, name=name, quality=90)
    assert counts(layout) == {"shop": 1, "gates": 3}
    assert bounds(layout["contour"]) == pytest.approx(HALL, abs=1)


@pytest.mark.parametrize(
    "options, found",
    [
        (["--objects-eps", 0.02], 1),  # The shop is 61 x 41 = 2501 px, or 0.0208 of the picture.
        (["--objects-eps", 0.021], 0),
        (["--objects-eps", 0.021, "--objects", "218,232,252 shop fill 2500"], 1),
        (["--objects", "218,232,252 shop none 2500"], 0),
        (["--items", "218,232,252 shop"], 0),
        (["--items", "218,232,252 shop", "--objects-eps", 0.021], 1),
        (["--items", "218,232,252 shop", "--objects-eps", 0.03, "--items-eps", 0.021], 0),
    ],
)
def test_sizes(hall, options, found):
    assert counts(layoutgen(hall, *options)).get("shop", 0) == found


def test_flags_beat_the_file_and_that_the_environment(hall):
    Path("legend").write_bytes(b"\xef\xbb\xbf# Ours\r\nObjects:\r\n218, 232, 252 Filed NoFill\r\n\r\nitems:\r\n")
    env = {"OBJECT_COLORS": "218,232,252 inherited", "GATE_IDS": "A,B,C"}
    assert list(layoutgen(hall, env=env)["objects"]) == ["inherited"]
    filed = layoutgen(hall, "--legend", "legend", env=env)
    assert (filed["objects"]["Filed"]["fill"], filed["items"], filed["gates"]["ids"]) == (False, {}, ["A", "B", "C"])
    typed = layoutgen(hall, "--legend", "legend", "--objects", "218,232,252 typed", "--gate-ids", "7, 8, 9", env=env)
    assert (list(typed["objects"]), typed["gates"]["ids"]) == (["typed"], ["7", "8", "9"])


def test_entrance_and_exit_may_be_colours():
    picture, pen = terminal()
    pen.rectangle((40, 150, 50, 170), fill=(0, 200, 0))
    pen.rectangle((350, 150, 360, 170), fill=(255, 128, 0))
    layout = recognised(picture, "--objects", "0,200,0 entrance;255,128,0 Exit", "--objects-eps", 0.1)
    assert {name: bounds(areas[0]) for name, areas in layout["goals"].items()} == {
        "entrance": (40, 150, 50, 170),
        "exit": (350, 150, 360, 170),
    }
    assert layout["objects"] == {}


def test_gate_names(hall):
    Path("names.csv").write_text("Gate;X;Y\nB1;215;20\nA2;110;250\n")
    assert layoutgen(hall, "--gate-names", "names.csv")["gates"]["ids"] == ["1", "A2", "B1"]
    Path("names.csv").write_bytes("gate,x,y\nSüd,215,20\n".encode("cp1252"))
    assert layoutgen(hall, "--gate-names", "names.csv", "--encoding", "CP1252")["gates"]["ids"] == ["1", "2", "Süd"]
    faults = {"A,215,20\nB,216,20": "both nearest", "A,215,20\nA,110,250": "two gates", "A,1,2\nB,,2": "lacks"}
    for rows, fault in faults.items():
        Path("names.csv").write_text(f"gate,x,y\n{rows}\n")
        assert re.search(f"names.csv:3: .*{fault}", refused("layoutgen", hall, "--gate-names", "names.csv"))


def test_the_colour_list_is_a_legend(hall):
    listing = run("layoutgen", hall, "--colours").out
    shares = {line.split()[0]: float(line.split()[-1].rstrip("%")) for line in listing.splitlines()}
    assert list(shares) == ["255,242,204", "255,255,255", "218,232,252", "204,0,0"]
    assert shares["218,232,252"] == pytest.approx(100 * 61 * 41 / (400 * 300), abs=0.001)
    Path("legend").write_text(listing)
    assert counts(layoutgen(hall, "--legend", "legend")) == {"shop": 1, "gates": 3}


def test_an_entry_that_matches_nothing_names_the_nearest_colour(hall):
    assert re.search("warning: .*'shop'.*218,232,252", run("layoutgen", hall, "--objects", "200,220,255 shop").err)


def test_the_overlay_marks_what_was_found(hall):
    run("layoutgen", hall, "--overlay", "1.png")
    run("layoutgen", hall, "--overlay", "2.png", "--gate-ids", "1,2,9")
    first, second = Image.open("1.png"), Image.open("2.png")
    left, top, right, bottom = ImageChops.difference(first, second).getbbox()
    assert first.size == (400, 300)
    assert 195 < left < right < 235 and 30 < top < bottom < 65


@pytest.mark.parametrize(
    "options, status, fault",
    [
        (["--objects", "1,2 shop"], 2, "'1,2 shop'"),
        (["--objects", "1,2,256 shop"], 2, "0 to 255"),
        (["--objects", "1,2,3"], 2, "no name"),
        (["--items", "1,2,3 coffee shop"], 2, "'shop' where"),
        (["--items", "1,2,3 seat 9 5"], 2, "min_size"),
        (["--objects", "1,2,3 a", "--items", "1,2,3 b"], 1, "'a' and 'b' have the same colour"),
        (["--objects", "204,0,0 a"], 1, "'gates' and 'a' have the same colour"),
        (["--gate-ids", "1,2"], 1, "3 gates, but the list has 2"),
        (["--gate-ids", "1,2,1"], 2, "repeated"),
        (["--objects-eps", "5"], 2, "from 0 to 1"),
        (["--gates", "180,30,30"], 1, "no gates .* nearest main colour in the picture is 204,0,0"),
        (["--exit", "500,10"], 1, "outside the picture"),
        (["--gate-count", "3"], 2, "needs --generate"),
        (["--generate", "pier"], 2, "reads no picture"),
    ],
)
def test_bad_options_are_refused(hall, options, status, fault):
    Path("layout.json").write_text("kept")
    assert re.search(fault, refused("layoutgen", hall, *options, "-o", "layout.json", status=status))
    assert Path("layout.json").read_text() == "kept"


def test_legend_faults_name_their_place(hall):
    Path("legend").write_text("1,2,3 a\n\n1,2 b\n")
    assert refused("layoutgen", hall, "--legend", "legend").startswith("legend:3: error")
    assert "SMALL_ITEMS" in refused("layoutgen", hall, env={"SMALL_ITEMS": "lines"})


def test_what_is_no_drawing_is_refused():
    Image.new("RGB", (300, 200), "white").save("blank.jpg")
    assert "blank" in refused("layoutgen", "blank.jpg", "--allow-no-gates")
    assert "not a PNG, JPEG or TIFF" in refused("layoutgen", stdin="gate,x,y\n")
    assert "empty" in refused("layoutgen")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
@pytest.mark.parametrize("kept", [0.01, 0.6, 0.95])
def test_a_damaged_picture_is_refused_by_its_format(kind, kept):
    terminal()[0].save("whole", kind)
    whole = Path("whole").read_bytes()
    assert re.search(f"{kind} picture is damaged", refused("layoutgen", stdin=whole[: int(kept * len(whole))]))


def test_a_header_over_the_limit_is_refused(hall):
    png = bytearray(Path(hall).read_bytes())
    png[16:24] = struct.pack(">II", 40000, 25001)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    assert "40000 x 25001 pixels; the limit is 1,000 million" in refused("layoutgen", stdin=bytes(png))
