"""Prints a Markdown table from gatesim's reports: table.py REPORT...

Beside each NAME.json lies NAME.changing.json, the same plan with gate changes on the day.
"""

import json
import sys
from pathlib import Path
from typing import Any

TITLES = {
    "random": "Random gates",
    "longest-idle": "The gate idle longest, on the day",
    "walk-0": "Least walking",
    "walk-15": "Least walking, 15 min buffer",
    "walk-45": "Least walking, 45 min buffer",
    "passenger-time": "Least passenger time",
}
# The report's ending, its metric, a heading and the decimals.
COLUMNS = [
    (".json", "mean_walk", "Walk, m", 0),
    (".json", "gate_wait", "Gate wait, min", 0),
    (".json", "passenger_time", "Time with fixed gates, min", 2),
    (".changing.json", "passenger_time", "Time with changes, min", 2),
    (".changing.json", "gate_changes", "Changes", 1),
]


def cell(metric: dict[str, Any], decimals: int) -> str:
    mean, ci95 = metric["mean"], metric["ci95"]
    margin = f" ± {ci95[1] - mean:.{decimals}f}" if ci95 else ""
    return f"{mean:.{decimals}f}{margin}"


def main() -> None:
    print("| Plan | " + " | ".join(title for _, _, title, _ in COLUMNS) + " |")
    print("| --- |" + " ---: |" * len(COLUMNS))
    for report in map(Path, sys.argv[1:]):
        cells = [
            cell(json.loads(report.with_suffix(ending).read_text())["metrics"][key], decimals)
            for ending, key, _, decimals in COLUMNS
        ]
        print(f"| {TITLES.get(report.stem, report.stem)} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
