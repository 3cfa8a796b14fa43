#!/usr/bin/env python3
"""What would it gain to strengthen the worst houses of a town, and to widen its worst alleys?

    retrofit.py MAPDIR [--houses 100] [--alleys 5] [QUAKE...]

QUAKE is any of quakesim's options, such as --shaking grid.xml; the default is --pga 0.6. The houses and the alleys are
chosen on one set of earthquakes and judged on another, so that luck in the choice does not count as a gain. Both towns
have Hazus's curves: as built with no seismic code, and once strengthened with the highest.
"""

import argparse
import csv
import io
import json
import subprocess
from collections import Counter
from pathlib import Path

CHOOSING = ["--seed", "1"]
JUDGING = ["--seed", "2"]
# Hazus has no high code for bare masonry, so a house of it gets concrete walls.
STRONGER_STRUCTURE = {"URM": "C2", "URML": "C2L", "URMM": "C2M"}


def run(*command: object, stdin: str | None = None) -> str:
    words = [str(word) for word in command]
    result = subprocess.run([*words, "--quiet"], input=stdin, stdout=subprocess.PIPE, encoding="utf-8")
    if result.returncode != 0:
        raise SystemExit(result.returncode)
    return result.stdout


def rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


class Study:
    def __init__(self, options: argparse.Namespace, quake: list[str]) -> None:
        self.options = options
        self.out: Path = options.out
        self.out.mkdir(parents=True, exist_ok=True)
        gisini = self.out / "gisini.txt"
        run("gisini-gen", options.map, "-starttime", options.time, "--refuges", 8, "--fires", 0, "-o", gisini)
        self.town = [options.map, "--gisini", gisini]
        self.quakesim = ["quakesim", *self.town, "--fragility", "hazus", "--code", "pre", *(quake or ["--pga", "0.6"])]

    def evacuate(self, damage: str, *more: object) -> str:
        return run("evacsim", *self.town, "--damage", "-", *more, stdin=damage)

    def choose_houses(self) -> Path:
        """Those in which most people die. Deaths are rare, so the ranking needs many replications."""
        houses = rows(run(*self.quakesim, *CHOOSING, "--replications", 2000, "--format", "buildings"))
        houses.sort(key=lambda house: [float(house[key]) for key in ("dead", "trapped", "p_destroyed")], reverse=True)
        details = Path(self.options.map, "buildings.csv")
        known = rows(details.read_text(encoding="utf-8-sig")) if details.exists() else []
        stronger = {row["id"]: STRONGER_STRUCTURE.get(row.get("structure", "").upper(), "") for row in known}
        chosen = [house["id"] for house in houses[:self.options.houses]]
        table = self.out / "strengthened.csv"
        table.write_text("id,structure,code\n" + "".join(f"{ident},{stronger.get(ident, '')},high\n"
                                                         for ident in chosen))
        return table

    def choose_alleys(self, houses: Path) -> Path:
        """Those that most people would walk along and that are most often blocked, once the houses are strengthened."""
        walkers = {road["id"]: float(road["people"]) for road in rows(run("evacsim", *self.town, "--format", "roads"))}
        changes = ["--buildings", houses]

        def blocked(*more: object) -> Counter[str]:
            damage = run(*self.quakesim, *CHOOSING, *changes, *more, "--replications", 200, "--format", "damage")
            return Counter(row["id"] for row in rows(damage) if row["state"] == "blocked")

        table = self.out / "widened.csv"

        def widen(roads: list[str]) -> None:
            table.write_text("id,width\n" + "".join(f"{road},{self.options.width}\n" for road in roads))

        # A trial with all of them widened shows which are helped at all.
        before = blocked()
        widen(list(before))
        helped = before - blocked("--roads", table)
        widen(sorted(helped, key=lambda road: helped[road] * walkers[road], reverse=True)[:self.options.alleys])
        return table

    def judge(self, changes: list[object]) -> None:
        quakes = [*self.quakesim, *JUDGING, "--replications", self.options.replications]
        today = self.out / "today.csv"
        run(*quakes, "--format", "replications", "-o", today)
        show("Lives saved", run(*quakes, *changes, "--baseline", today), "dead")
        today = self.out / "evacuation-today.csv"
        self.evacuate(run(*quakes, "--format", "damage"), *JUDGING, "--format", "replications", "-o", today)
        report = self.evacuate(run(*quakes, *changes, "--format", "damage"), *JUDGING, *changes, "--baseline", today)
        show("People no longer cut off", report, "cut_off")


def show(label: str, report: str, metric: str) -> None:
    found = json.loads(report)
    difference = found["difference"][metric]
    gain, high, low = (0 - value for value in (difference["mean"], *difference["ci95"]))
    today = found["metrics"][metric]["mean"] + gain
    print(f"{label}: {gain:.1f} of {today:.1f} (95% interval {low:.1f} to {high:.1f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     allow_abbrev=False)
    parser.add_argument("map", nargs="?", default=Path(__file__).resolve().parents[2] / "maps/town")
    parser.add_argument("--houses", type=int, default=100, help="how many to strengthen")
    parser.add_argument("--alleys", type=int, default=5, help="how many to widen")
    parser.add_argument("--width", type=float, default=12, help="to how many metres")
    parser.add_argument("--time", default="5:46", help="when the earthquake strikes")
    parser.add_argument("--replications", type=int, default=200, help="how many earthquakes judge the gain")
    parser.add_argument("--out", type=Path, default=Path("out"), help="the folder for the tables of changes")
    study = Study(*parser.parse_known_args())
    houses = study.choose_houses()
    alleys = study.choose_alleys(houses)
    for verb, table in (("Strengthened", houses), ("Widened", alleys)):
        print(f"{verb}: {len(rows(table.read_text()))}, listed in {table}")
    study.judge(["--buildings", houses, "--roads", alleys])


if __name__ == "__main__":
    main()
