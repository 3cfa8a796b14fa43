"""Turns the real schedules into the tables that the gate benchmarks and tests use."""

import csv
import re
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

WIDE_BODIES = {"332", "333", "33E", "33H", "33L", "773"}
SAN_FRANCISCO = "schedules/sfo-2025-07-28.csv"
MIDWAY = "schedules/midway-southwest-2008-06-03_04.csv"
LUTON = "airport/luton-layout.json"
LUTON_FLAGS = ("--scale", "0.076", "--entrance", "12482,6260", "--exit", "12006,6260")


def read(path: Path) -> list[list[str]]:
    """The rows below the header."""
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def write(path: Path, header: str, rows: list[list[str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def pudong(source: Path, folder: Path) -> tuple[Path, Path]:
    """Pudong's turnarounds and its gate table. Dates and times stay as they are spelt."""
    pucks = read(source / "pudong-2018-01-20-pucks.csv")
    flights = [
        [puck, f"{in_day} {in_time}", f"{out_day} {out_time}", inbound, outbound, "W" if model in WIDE_BODIES else "N"]
        for puck, in_day, in_time, _, inbound, model, out_day, out_time, _, outbound, _, _ in pucks
    ]
    gates = [
        [gate, inbound.replace(", ", "|"), outbound.replace(", ", "|"), body]
        for gate, _, _, inbound, outbound, body in read(source / "pudong-gates.csv")
    ]
    return (
        write(folder / "pudong.csv", "flight,arrival_time,departure_time,arrives_as,departs_as,body", flights),
        write(folder / "pudong-gates.csv", "gate,arrives_as,departs_as,body", gates),
    )


def san_francisco_gates(schedule: Path, folder: Path, walks: bool = False) -> Path:
    """Keeps each airline to the gates that it used. With `walks`, a gate's walk is its number, and remote is 1000."""
    airlines = defaultdict(set)
    for _, airline, _, _, _, gate, *_ in read(schedule):
        airlines[gate].add(airline)
    gates = [[gate, "|".join(sorted(names))] for gate, names in sorted(airlines.items())]
    if not walks:
        return write(folder / "sfo-gates.csv", "gate,airline", gates)
    rows = [[gate, names, "".join(re.findall(r"\d+", gate)[:1]) or "0"] for gate, names in gates]
    return write(folder / "sfo-walks.csv", "gate,airline,walk", [*rows, ["remote", "", "1000"]])


def san_francisco_days(schedule: Path, folder: Path, days: int) -> Path:
    """The day, repeated, with no gates."""
    flights = [
        [number, kind, str(datetime.strptime(time, "%Y/%m/%d %I:%M:%S %p") + timedelta(days=day)), airline, "1"]
        for day in range(days)
        for time, airline, number, kind, *_ in read(schedule)
    ]
    return write(folder / f"sfo-{days}.csv", "flight,type,time,airline,passengers", flights)
