#!/usr/bin/env python3
"""Improves a gate plan by hill climbing, with `gatesim --score` as its inner loop.

    search.py plan.csv [--steps N] [--metric NAME] [-- GATESIM-ARGUMENT...] > better.csv

The plan is a plain CSV schedule with a gate for every flight, such as flightgen writes. The search uses those gates.
"""

import argparse
import csv
import json
import random
import subprocess
import sys


class Scorer:
    """One gatesim process, which loads the field once and scores every plan on the same days."""

    def __init__(self, arguments: list[str], metric: str) -> None:
        self.metric = metric
        self.process = subprocess.Popen(
            ["gatesim", "--score", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __call__(self, gates: list[str]) -> float:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(gates), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            sys.exit(1)  # gatesim has said why.
        answer = json.loads(line)
        if answer.get(self.metric, {}).get("mean") is None:
            sys.exit(f"search.py: this model gives no metric {self.metric!r}")
        return float("inf") if answer["violations"] else float(answer[self.metric]["mean"])

    def close(self) -> None:
        self.process.communicate()


def climb(gates: list[str], aircraft: list[list[int]], score: Scorer, steps: int, seed: int) -> list[str]:
    """Moves one aircraft at a time, and keeps each move that does no harm."""
    chance = random.Random(seed)
    choices = sorted(set(gates))
    first = best = score(gates)
    for _ in range(steps):
        rows, gate = chance.choice(aircraft), chance.choice(choices)
        candidate = [gate if row in rows else old for row, old in enumerate(gates)]
        cost = score(candidate)
        if cost <= best:
            gates, best = candidate, cost
    print(f"{score.metric}: {first:.2f} -> {best:.2f}", file=sys.stderr)
    return gates


def main() -> None:
    parser = argparse.ArgumentParser(description="Improves a gate plan by hill climbing.")
    parser.add_argument("plan")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--metric", default="total_delay")
    parser.add_argument("--seed", type=int, default=1)
    own = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:own])

    with open(options.plan, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    if not rows or not all(row.get("gate") for row in rows):
        sys.exit(f"search.py: every row of {options.plan} needs a gate")
    # The two flights of a turnaround move together.
    aircraft: dict[str | int, list[int]] = {}
    for index, row in enumerate(rows):
        aircraft.setdefault(row.get("turnaround") or index, []).append(index)

    score = Scorer(["--schedule", options.plan, *sys.argv[own + 1:]], options.metric)
    gates = climb([row["gate"] for row in rows], list(aircraft.values()), score, options.steps, options.seed)
    score.close()
    writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({**row, "gate": gate} for row, gate in zip(rows, gates))


if __name__ == "__main__":
    main()
