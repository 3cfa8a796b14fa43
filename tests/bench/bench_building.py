"""A tall building beside a flat jam, in crowdsim on one thread."""

import json
from pathlib import Path

from measure import figure, measure

PEOPLE = 10_000
LEVELS = 30
SECONDS = 300


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def doors(*middles):
    return {"goals": {"exit": [box(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x, y in middles]}}


def step_cost(layout):
    """CPU nanoseconds for each step of a person on a floor, without the time to read the field."""
    Path("layout.json").write_text(json.dumps({"metres-per-pixel": 1, **layout}))
    measure("pathfield", "layout.json", "-o", "building.field", repeats=1)
    command = ["crowdsim", "building.field", "--fill", f"all={PEOPLE}", "--reaction", 0, "--threads", 1, "--max-time"]
    start, whole = measure(*command, 0, repeats=1), measure(*command, SECONDS, repeats=1)
    return (whole.cpu_seconds - start.cpu_seconds) / json.loads(whole.out)["agent_steps"] * 1e9


def main():
    levels = [{"level": n, "elevation": 3.5 * n, "contour": box(0, 0, 30, 30)} for n in range(LEVELS)]
    levels[0] |= doors((0, 10), (30, 10))
    links = [{"kind": "stairs", "name": f"at {x}", "levels": [n, n + 1], "ends": [[x, 15], [x, 16.5]], "width": 1.2,
              "length": 9} for n in range(LEVELS - 1) for x in (0.3, 29.7)]
    flat = step_cost({"contour": box(0, 0, 80, 80), **doors((0, 40))})
    tall = step_cost({"levels": levels, "links": links})
    figure("10,000 people jam one exit of a hall: ns for each step of a person", flat)
    figure("10,000 people on 30 levels, times that", tall / flat, at_most=2)


if __name__ == "__main__":
    main()
