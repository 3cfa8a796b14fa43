"""usage: plot.py OUT.svg report-HH.json...  Plots when people are safe against the hour of the quake."""

import json
import math
import sys
from pathlib import Path

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 720, 400, 60, 600, 50, 340
SERIES = [("t100", "all safe", "#b2182b"), ("t90", "90% safe", "#e66a00"), ("t50", "50% safe", "#1f63b5")]


def text(x: float, y: float, words: object, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def plot(reports: dict[int, dict[str, float | None]]) -> str:
    longest = max((report[key] or 0) / 60 for report in reports.values() for key, _, _ in SERIES)
    tick = max(1, math.ceil(longest / 8))
    top = tick * (longest // tick + 1)

    def x(hour: float) -> float:
        return LEFT + (RIGHT - LEFT) * hour / 24

    def y(minutes: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * minutes / top

    parts = [text(LEFT, 26, "Minutes until people are in a refuge", "start"), text(x(12), 386, "Hour of the quake")]
    for minutes in range(0, int(top) + 1, tick):
        parts += [f'<path d="M{LEFT} {y(minutes):.1f}H{RIGHT}" stroke="#ddd"/>']
        parts += [text(LEFT - 8, y(minutes) + 5, minutes, "end")]
    parts += [text(x(hour), BOTTOM + 22, f"{hour}:00") for hour in range(0, 25, 3)]
    for rank, (key, label, colour) in enumerate(SERIES):
        # A share that never gets to safety has no time, and no point.
        points = [(x(hour), y(time / 60)) for hour in sorted(reports) if (time := reports[hour][key]) is not None]
        line = " ".join(f"{across:.1f},{down:.1f}" for across, down in points)
        parts += [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>']
        parts += [f'<circle cx="{across:.1f}" cy="{down:.1f}" r="3.5" fill="{colour}"/>' for across, down in points]
        parts += [text(RIGHT + 16, TOP + 20 + 24 * rank, label, "start", colour)]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])


def main() -> None:
    paths = [Path(name) for name in sys.argv[2:]]
    reports = {int(path.stem.removeprefix("report-")): json.loads(path.read_text())["evacuation"] for path in paths}
    Path(sys.argv[1]).write_text(plot(reports))


if __name__ == "__main__":
    main()
