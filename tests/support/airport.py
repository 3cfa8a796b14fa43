"""Schedules and runs that gatesim's tests share."""

import json
from pathlib import Path

from harness import rows, run

# A day worked by hand: three gates, and 64 minutes of delay.
HAND_DAY = """flight,type,time,gate
A1,arrival,1:00,1
D1,departure,1:40,1
A2,arrival,1:20,1
A3,arrival,1:30,2
D2,departure,2:11,2
D3,departure,0:45,3
"""


def saved(text, name="day.csv"):
    Path(name).write_text(text)
    return name


def report(*arguments, **options):
    return json.loads(run("gatesim", *arguments, **options).out)


def means(*arguments, **options):
    return {name: figure["mean"] for name, figure in report(*arguments, **options)["metrics"].items()}


def number_or_text(name, cell):
    is_text = name in ("flight", "type", "gate", "connection", "outcome", "checkpoint")
    return cell if is_text or not cell else float(cell)


def table(form, *arguments):
    """The rows of a CSV format, with numbers as numbers."""
    text = run("gatesim", *arguments, "--format", form).out
    return [{name: number_or_text(name, cell) for name, cell in row.items()} for row in rows(text)]


def queues(*arguments):
    return table("queues", *arguments)


def flights(schedule, *arguments):
    """Each flight's row by its name."""
    return {row["flight"]: row for row in table("flights", "--schedule", saved(schedule), *arguments)}


def corridor_field(folder, length=200):
    """A straight pier 8 m wide. Its entrance and exit are at x = 2, and gate N is at x = N * length / 4."""

    def square(x, y):
        return [[x - 1, y - 1], [x + 1, y - 1], [x + 1, y + 1], [x - 1, y + 1]]

    layout = {
        "metres-per-pixel": 1,
        "contour": [[0, 0], [length + 10, 0], [length + 10, 8], [0, 8]],
        "gates": {"points": [square(gate * length / 4, 1) for gate in range(1, 5)], "ids": [1, 2, 3, 4]},
        "goals": {"entrance": [square(2, 2)], "exit": [square(2, 6)]},
    }
    run("pathfield", "-o", folder / "corridor.field", stdin=json.dumps(layout))
    return folder / "corridor.field"
