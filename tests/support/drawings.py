"""Drawings of terminals made with Pillow, and how a layout is compared with what was drawn."""

import json

from harness import run
from PIL import Image, ImageDraw
from shapely.geometry import MultiPoint

Image.MAX_IMAGE_PIXELS = None

FLOOR = (255, 242, 204)
COLOURS = {
    "restaurant": (248, 206, 204),
    "shop": (218, 232, 252),
    "general": (213, 232, 212),
    "services": (225, 213, 231),
    "route": (204, 204, 204),
    "checkin": (245, 245, 245),
    "toilets": (204, 0, 204),
    "info": (153, 255, 255),
    "rest-space": (0, 76, 153),
    "lines": (221, 221, 221),
    "planes": (0, 0, 0),
    "gates": (204, 0, 0),
}
HALL = (40, 40, 360, 260)
SHOP = (60, 60, 120, 100)
GATES = [(300, 245, 330, 260), (100, 245, 130, 260), (200, 40, 230, 55)]  # In the order of their numbers.


def terminal(floor=FLOOR):
    """A hall with a shop and three gates, and a pen to draw more."""
    picture = Image.new("RGB", (400, 300), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle(HALL, fill=floor)
    pen.rectangle(SHOP, fill=COLOURS["shop"])
    for gate in GATES:
        pen.rectangle(gate, fill=COLOURS["gates"])
    return picture, pen


def layoutgen(*arguments, **options):
    return json.loads(run("layoutgen", *arguments, **options).out)


def recognised(picture, *arguments, name="drawing.png", **saving):
    picture.save(name, **saving)
    return layoutgen(name, *arguments)


def layers(layout):
    """The layers that have shapes, gates among them."""
    every = {**layout["objects"], **layout["items"], "gates": layout["gates"]}
    return {name: layer for name, layer in every.items() if layer["points"]}


def counts(layout):
    return {name: len(layer["points"]) for name, layer in layers(layout).items()}


def bounds(outline):
    return MultiPoint(outline).bounds


def boxes(layer):
    return [bounds(outline) for outline in layer["points"]]
