"""Prints a Markdown table from gatesim's reports: table.py REPORT..."""

import json
import sys
from pathlib import Path

TITLES = {
    "random": "Random gates",
    "longest-idle": "The gate idle longest, on the day",
    "walk-0": "Least walking",
    "walk-15": "Least walking, 15 min buffer",
    "walk-45": "Least walking, 45 min buffer",
    "passenger-time": "Least passenger time",
}
COLUMNS = {"mean_walk": ("Walk, m", 0), "gate_wait": ("Gate wait, min a day", 0), "passenger_time": ("Time, min", 2)}


def cell(mean: float, ci95: list[float] | None, decimals: int) -> str:
    margin = f" ± {ci95[1] - mean:.{decimals}f}" if ci95 else ""
    return f"{mean:.{decimals}f}{margin}"


def main() -> None:
    print("| Plan | " + " | ".join(title for title, _ in COLUMNS.values()) + " |")
    print("| --- |" + " ---: |" * len(COLUMNS))
    for report in map(Path, sys.argv[1:]):
        metrics = json.loads(report.read_text())["metrics"]
        cells = [cell(metrics[key]["mean"], metrics[key]["ci95"], decimals) for key, (_, decimals) in COLUMNS.items()]
        print(f"| {TITLES.get(report.stem, report.stem)} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
