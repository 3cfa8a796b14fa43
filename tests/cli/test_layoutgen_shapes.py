"""The same shapes come back from flat colours, smoothed edges and JPEG: at Luton, and in made-up terminals."""

import itertools
import json
import random

import pytest
from drawings import COLOURS, FLOOR, bounds, counts, layers, layoutgen, recognised
from harness import SOURCE, data, refused, run
from PIL import Image, ImageDraw, ImageFilter
from shapely.affinity import rotate
from shapely.geometry import Polygon, box
from shapely.ops import unary_union

# From the notes that come with the data.
LUTON = {"gates": 29, "planes": 29, "lines": 45, "checkin": 1, "general": 8, "info": 4, "rest-space": 27,
         "restaurant": 15, "route": 30, "services": 4, "shop": 23, "toilets": 17}
FORMS = ["linear", "pier", "satellite"]


def shapes(layout):
    return [(name, Polygon(outline)) for name, layer in layers(layout).items() for outline in layer["points"]]


def overlap(a, b):
    a, b = Polygon(a).buffer(0), Polygon(b).buffer(0)
    return a.intersection(b).area / a.union(b).area


def assert_same_shapes(found, drawn, pixels):
    assert sorted(name for name, _ in found) == sorted(name for name, _ in drawn)
    for name, shape in drawn:
        apart = min(shape.hausdorff_distance(other) for kind, other in found if kind == name)
        assert apart <= pixels, (name, shape.wkt)


@pytest.mark.parametrize("name", ["luton.png", "luton-q90.jpg"])
def test_luton(name):
    true = json.loads(data("airport/luton-layout.json").read_text())
    layout = layoutgen(data(f"airport/{name}"))
    assert counts(layout) == LUTON
    assert layout["gates"]["ids"] == true["gates"]["ids"]
    for found, gate in zip(layout["gates"]["points"], true["gates"]["points"]):
        assert Polygon(found).hausdorff_distance(Polygon(gate)) <= 3
    assert overlap(layout["contour"], true["contour"]) >= 0.99
    assert sorted(layout["items"]["planes"]["ids"]) == sorted(true["gates"]["ids"])


def test_luton_at_quality_75_however_shifted():
    luton = Image.open(data("airport/luton.png"))
    for x, y in [(0, 0), (3, 6), (8, 11)]:
        found = counts(recognised(luton.crop((x, y, luton.width, luton.height)), name="luton.jpg", quality=75))
        for name, count in LUTON.items():
            assert abs(found[name] - count) <= {"gates": 0, "planes": 0, "lines": 3}.get(name, 1), (name, x, y)


def test_luton_with_a_long_legend():
    unused = [f"{r},{g},{b} unused-{r}-{g}-{b}" for r, g, b in itertools.product(range(20, 255, 32), repeat=3)]
    used = [f"{r},{g},{b} {name}" for name, (r, g, b) in COLOURS.items() if name not in ("lines", "planes", "gates")]
    assert counts(layoutgen(data("airport/luton-q90.jpg"), "--objects", ";".join(used + unused))) == LUTON


def test_the_small_luton_drawing():
    drawing = data("airport/luton-drawing-small.png")
    message = refused("layoutgen", drawing)
    assert "no gates of the colour 204,0,0; the nearest main colour in the picture is 0,0,0" in message
    true = json.loads(data("airport/luton-layout.json").read_text())["contour"]
    scaled = [(x * 1768 / 13511, y * 1768 / 13511) for x, y in true]
    contour = layoutgen(drawing, "--allow-no-gates")["contour"]
    assert overlap(contour, scaled) > 0.9
    # The two drawings differ at the check-in hall on the right, but not where the planes stand.
    assert all(abs(bounds(contour)[side] - bounds(scaled)[side]) < 5 for side in (0, 1, 3))


def scatter(seed):
    """Rectangles, some turned and some against the wall, at least 4 px apart."""
    dice = random.Random(seed)
    hall, placed = box(40, 40, 560, 360), []
    for _ in range(150):
        width, height = dice.randint(10, 90), dice.randint(10, 90)
        x, y = min(max(dice.randint(0, 560), 40), 560 - width), min(max(dice.randint(0, 360), 40), 360 - height)
        shape = rotate(box(x, y, x + width, y + height), dice.choice([0, 0, 0, dice.uniform(0, 90)]))
        if hall.contains(shape) and all(shape.distance(other) >= 5 for _, other in placed):
            placed.append((dice.choice([name for name in COLOURS if name not in ("lines", "planes")]), shape))
    return [("floor", hall), *placed]


def draw(scene, fineness):
    picture = Image.new("RGB", (600 * fineness, 400 * fineness), "white")
    pen = ImageDraw.Draw(picture)

    def paint(shape, colour):
        middle = fineness // 2
        pen.polygon([(x * fineness + middle, y * fineness + middle) for x, y in shape.exterior.coords], colour)

    for name, shape in scene:
        paint(shape, COLOURS.get(name, FLOOR))
        if name == "toilets":
            paint(shape.buffer(-3), FLOOR)
    return picture.reduce(fineness)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "fineness, name, quality, pixels",
    [(1, "flat.png", 0, 2), (4, "smooth.png", 0, 2.5), (1, "good.jpg", 90, 4), (4, "poor.jpg", 75, 6)],
)
def test_scattered_shapes_come_back(seed, fineness, name, quality, pixels):
    scene = scatter(seed)
    layout = recognised(draw(scene, fineness), "--allow-no-gates", name=name, quality=quality)
    assert_same_shapes(shapes(layout), scene[1:], pixels)
    assert overlap(layout["contour"], scene[0][1]) > 0.99 and layout["holes"] == []


@pytest.mark.parametrize("picture", ["terminal.png", "terminal.jpg"])
@pytest.mark.parametrize("form, gate_count", [("linear", 1), ("linear", 26), ("pier", 13), ("satellite", 19)])
def test_a_generated_terminal_comes_back(form, gate_count, picture):
    made = layoutgen("--generate", form, "--gate-count", gate_count, "--seed", gate_count, "--picture", picture)
    found = layoutgen(picture)
    del made["objects"]["seating"]  # The default legend takes it as floor.
    assert_same_shapes(shapes(found), shapes(made), 3)
    assert overlap(found["contour"], made["contour"]) > 0.995
    for name in ("gates", "planes"):
        a, b = (dict(zip(layers(layout)[name]["ids"], layers(layout)[name]["points"])) for layout in (found, made))
        assert all(overlap(a[gate], b[gate]) > 0.9 for gate in b)


@pytest.mark.parametrize("gate_count", [1, 2, 25, 137, 500])
@pytest.mark.parametrize("form", FORMS)
def test_generated_terminals_are_sound(form, gate_count):
    layout = layoutgen("--generate", form, "--gate-count", gate_count)
    metres, building = layout["metres-per-pixel"], Polygon(layout["contour"])
    assert building.is_valid and box(0, 0, *layout["image-size"]).contains(building)
    assert counts(layout)["gates"] == counts(layout)["planes"] == gate_count and counts(layout)["shop"] > 0
    goals = [Polygon(layout["goals"][name][0]) for name in ("entrance", "exit")]
    apart = [shape.buffer(2) for _, shape in shapes(layout)] + goals
    assert unary_union(apart).area == pytest.approx(sum(shape.area for shape in apart))
    gates = dict(zip(layout["gates"]["ids"], map(Polygon, layout["gates"]["points"])))
    assert building.contains(unary_union([*gates.values(), *goals]))
    seats = unary_union([Polygon(outline) for outline in layout["objects"]["seating"]["points"]])
    assert building.contains(seats)
    assert all(seats.intersection(gate.buffer(10 / metres)).area * metres**2 > 60 for gate in gates.values())
    rooms = unary_union([shape for name, shape in shapes(layout) if name in layout["objects"]])
    for name in ("check-in-1", "check-in-2", "security", "passport"):
        [area] = map(Polygon, layout["goals"][name])
        assert building.contains(area) and area.intersection(rooms).area == 0
    planes = dict(zip(layout["items"]["planes"]["ids"], map(Polygon, layout["items"]["planes"]["points"])))
    assert building.disjoint(unary_union(list(planes.values())))
    assert all(plane.distance(gates[gate]) * metres < 10 for gate, plane in planes.items())


def test_the_sample_terminal_blurred_turned_or_at_quality_50():
    sample = Image.open(SOURCE / "maps/terminal/terminal.png").convert("RGB")
    true = counts(json.loads((SOURCE / "maps/terminal/layout.json").read_text()))
    del true["seating"]
    assert counts(recognised(sample.filter(ImageFilter.GaussianBlur(1.5)), name="blurred.tif")) == true
    assert counts(recognised(sample.rotate(17, Image.BILINEAR, True, fillcolor="white"), name="turned.jpg")) == true
    assert counts(recognised(sample, name="poor.jpg", quality=50)) == true


def test_the_sample_terminal_is_what_its_makefile_makes():
    sample = SOURCE / "maps/terminal"
    run("make", "-f", sample / "Makefile")
    assert open("layout.json").read() == (sample / "layout.json").read_text()
    assert Image.open("terminal.png").tobytes() == Image.open(sample / "terminal.png").tobytes()


def outlined_hall():
    """Drawn large and shrunk, so that the pale floor rings beside its dark outline."""
    picture = Image.new("RGB", (3000, 1800), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((300, 600, 2700, 1560), fill=(235, 235, 225), outline=(60, 60, 60), width=6)
    pen.rectangle((1200, 900, 1500, 1200), fill="white")
    for x in (450, 2100):
        pen.rectangle((x, 570, x + 72, 630), fill=COLOURS["gates"])
    return picture.resize((1000, 600), Image.LANCZOS)


def test_the_halo_of_an_outline_is_no_hole():
    [courtyard] = recognised(outlined_hall(), name="hall.jpg", quality=85)["holes"]
    assert bounds(courtyard) == pytest.approx((400, 300, 500, 400), abs=3)


def test_the_colours_of_a_jpeg_include_its_small_gates():
    outlined_hall().save("hall.jpg", quality=85)
    listed = [line.split()[0].split(",") for line in run("layoutgen", "hall.jpg", "--colours").out.splitlines()]
    assert any([int(level) for level in colour] == pytest.approx(COLOURS["gates"], abs=12) for colour in listed)
