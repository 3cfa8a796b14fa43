"""Turns the real schedules into the tables that the gate benchmarks and tests use."""

import csv
import re
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

WIDE_BODIES = {"332", "333", "33E", "33H", "33L", "773"}
SAN_FRANCISCO = "schedules/sfo-2025-07-28.csv"
SAN_FRANCISCO_BOARD = "schedules/sfo-board-2025-07-28_29.csv"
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


def pudong_transfers(source: Path, folder: Path) -> tuple[Path, Path]:
    """Pudong's transfers, and made-up distances by hall: 300 m within one, 900 m between, 200 or 700 m to a door."""
    pucks = read(source / "pudong-2018-01-20-pucks.csv")
    arrivals = {(row[3].strip(), row[1]): row[0] for row in pucks}
    departures = {(row[8].strip(), row[6]): row[0] for row in pucks}
    transfers = [
        [arrivals[inbound, in_day], departures[outbound, out_day], passengers]
        for _, passengers, inbound, in_day, outbound, out_day in read(source / "pudong-2018-01-20-tickets.csv")
        if (inbound, in_day) in arrivals and (outbound, out_day) in departures
    ]
    halls = {gate: hall for gate, hall, *_ in read(source / "pudong-gates.csv")}
    distances = [["entrance", gate, "200" if hall == "T" else "700"] for gate, hall in halls.items()]
    distances += [[a, b, "300" if halls[a] == halls[b] else "900"] for a in halls for b in halls if a < b]
    return (
        write(folder / "pudong-transfers.csv", "from,to,passengers", transfers),
        write(folder / "pudong-distances.csv", "from,to,metres", distances),
    )


def san_francisco_board(board: Path, folder: Path, days: int) -> tuple[Path, Path]:
    """The board's first day, repeated with tails of its own, and gates whose walk is 30 m times their number."""
    flights = [
        [name, airline, kind, str(datetime.fromisoformat(time) + timedelta(days=day)), *rest, tail and f"{tail}-{day}"]
        for day in range(days)
        for name, airline, kind, time, *rest, tail in read(board)
        if time.startswith("2025-07-28")
    ]
    gates = sorted({row[5] for row in read(board)} - {""})
    walks = [[gate, str(30 * int(re.findall(r"\d+", gate)[0]))] for gate in gates]
    return (
        write(folder / f"board-{days}.csv", "flight,airline,type,time,delay,gate,from,to,aircraft,tail", flights),
        write(folder / "board-gates.csv", "gate,walk", walks),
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
