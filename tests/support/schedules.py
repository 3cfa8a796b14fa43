"""A small schedule, and runs that show how one was read."""

from pathlib import Path

from harness import rows, run

CLEAN = "flight,type,time,gate\nA1,arrival,8:00,1\nD1,departure,13:30,2\nA2,arrival,25:30,1\n"
EXPECTED = [("A1", "arrival", 480, "1"), ("D1", "departure", 810, "2"), ("A2", "arrival", 1530, "1")]


def simulate(schedule, *flags):
    if isinstance(schedule, str):
        Path("day.csv").write_text(schedule, newline="")
        schedule = "day.csv"
    return run("gatesim", "--schedule", schedule, "--format", "flights", *flags)


def flights(schedule, *flags):
    found = rows(simulate(schedule, *flags).out)
    return [(row["flight"], row["type"], float(row["scheduled"]), row["gate"]) for row in found]


def figures(name, schedule, *flags):
    """One column of figures from the flights."""
    return [float(row[name]) for row in rows(simulate(schedule, *flags).out)]
