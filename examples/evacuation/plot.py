"""usage: plot.py OUT.svg quake-HH.json... evacuation-HH.json...  Plots means and 95% intervals against the hour."""

import json
import math
import sys
from pathlib import Path
from typing import TypedDict

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 440, 280, 56, 420, 44, 226
# The metric, its title, its unit and its colour.
PANELS = [("dead", "Deaths", 1, "#b2182b"), ("trapped", "People trapped", 1, "#c75b00"),
          ("cut_off", "People cut off from every shelter", 1, "#6a3d9a"),
          ("last_arrival", "Minutes until the last reaches a shelter", 60, "#1f63b5")]


class Estimate(TypedDict):
    mean: float | None
    ci95: list[float] | None


def text(x: float, y: float, words: object, anchor: str = "middle", weight: str = "normal") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-weight="{weight}">{words}</text>'


def panel(estimates: dict[int, Estimate], title: str, unit: float, colour: str) -> list[str]:
    # An hour at which nobody is safe has no time, and no point.
    points = [(hour, [value / unit for value in (mean, *(estimate["ci95"] or [mean, mean]))])
              for hour, estimate in sorted(estimates.items()) if (mean := estimate["mean"]) is not None]
    highest = max([1e-3, *(high for _, (_, _, high) in points)])
    power = 10 ** math.floor(math.log10(highest / 5))
    tick = next(step * power for step in (1, 2, 5, 10) if step * power * 5 >= highest)
    ticks = int(highest / tick) + 1

    def x(hour: float) -> float:
        return LEFT + (RIGHT - LEFT) * hour / 24

    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * max(value, 0) / float(tick * ticks)

    parts = [text(LEFT, 28, title, "start", "bold"), text(x(12), BOTTOM + 42, "Hour of the quake")]
    for value in (tick * count for count in range(ticks + 1)):
        parts += [f'<path d="M{LEFT} {y(value):.1f}H{RIGHT}" stroke="#ddd"/>']
        parts += [text(LEFT - 8, y(value) + 5, f"{value:g}", "end")]
    parts += [text(x(hour), BOTTOM + 20, f"{hour}:00") for hour in range(0, 25, 6)]
    line = " ".join(f"{x(hour):.1f},{y(values[0]):.1f}" for hour, values in points)
    parts += [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>']
    for hour, (middle, low, high) in points:
        parts += [f'<path d="M{x(hour):.1f} {y(low):.1f}V{y(high):.1f}" stroke="{colour}" stroke-width="1.5"/>',
                  f'<circle cx="{x(hour):.1f}" cy="{y(middle):.1f}" r="3" fill="{colour}"/>']
    return parts


def main() -> None:
    metrics: dict[int, dict[str, Estimate]] = {}
    for path in map(Path, sys.argv[2:]):
        metrics.setdefault(int(path.stem.split("-")[-1]), {}).update(json.loads(path.read_text())["metrics"])
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * WIDTH}" height="{2 * HEIGHT + 30}" '
             'font-family="sans-serif" font-size="13" fill="#222">', '<rect width="100%" height="100%" fill="#fff"/>']
    for rank, (key, title, unit, colour) in enumerate(PANELS):
        parts += [f'<g transform="translate({rank % 2 * WIDTH} {rank // 2 * HEIGHT})">',
                  *panel({hour: figures[key] for hour, figures in metrics.items()}, title, unit, colour), "</g>"]
    parts += [text(LEFT, 2 * HEIGHT + 16, "Dots are means over the quakes, and bars are their 95% intervals.", "start")]
    Path(sys.argv[1]).write_text("\n".join([*parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
