"""Prints the crowd tables of scenario-validation(7) and draws its plots in man/pictures. It takes about a minute."""

import contextlib
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import cases  # noqa: E402
import replay  # noqa: E402
from harness import DATA, SOURCE  # noqa: E402

PRESETS = {"design": "tab:blue", "brisk": "tab:orange"}
SEEDS = 5


def row(name, measure):
    print(f"| {name} | " + " | ".join(measure("--preset", preset) for preset in PRESETS) + " |", flush=True)


def medians(form, measure, settings, seeds=SEEDS):
    """A table cell with the median over the seeds for each setting."""
    return lambda *options: ", ".join(
        form.format(cases.median(lambda seed: measure(seed, setting, options), seeds)) for setting in settings
    )


def print_table():
    doors = {
        "door, cells of 0.25 and 0.1 m": [{}, {"cell": 0.1}],
        "door, walls 0.2 and 2 m thick": [{"depth": 0.2}, {"depth": 2}],
    }
    for name, settings in doors.items():
        row(name, medians("{:.2f}", lambda seed, door, options: cases.door_flow(seed, *options, **door), settings))
    opposing = [0, 10, 50, 100]
    row("counter-flow", medians("{:.0f}", lambda seed, n, options: cases.counterflow_time(n, seed, *options), opposing))
    row("four and two exits", medians("{:.0f}", lambda seed, n, options: cases.hall_time(n, seed, *options), [4, 2], 1))

    def passage(seed, shape, options):
        times = cases.passage_times(seed, *options, **shape)
        return cases.flow(times) if "width" in shape else max(times)

    row("passage widths", medians("{:.2f}", passage, [{"width": width} for width in (0.8, 1.0, 1.2)], 3))
    row("passage lengths", medians("{:.0f}", passage, [{"length": length} for length in (0.2, 5)], 3))
    row("two bottlenecks", lambda *options: str(cases.bottleneck_queues(1, *options)))
    row("three routes", lambda *options: str(cases.route_times(1, *options)))
    row("farther exit", medians("{:.0f}", lambda seed, _, options: cases.far_exit_users(seed, *options)[0], [None], 3))
    row("one way, two ways", medians("{:.2f}", lambda seed, both, options: cases.corridor_flow(
        seed, *options, both_ways=both), [False, True], 3))
    row("a room on the grid", medians("{:.0f}", lambda seed, place, options: cases.turned_room_time(
        seed, *options, width=0.5, depth=0.02, **place), [{}, {"shift": 0.125}, {"degrees": 17}, {"degrees": 45}], 3))
    print("40 m:", cases.corridor_time(1.33), cases.corridor_time(1), "speed error:", cases.worst_speed_error())


def plot_speeds(axes):
    densities = [0.5, 1, 1.5, 2, 3, 4, 5, 6]
    curve = np.linspace(0.3, 5.4, 100)
    speeds = np.array([cases.weidmann(density) for density in curve])
    axes.plot(curve, speeds, "k", label="Weidmann")
    axes.fill_between(curve, speeds - 0.15, speeds + 0.15, where=curve <= 4, color="0.9", label="within 0.15 m/s")
    for preset, colour in PRESETS.items():
        measured = [cases.corridor_speed(density, 1, "--preset", preset) for density in densities]
        print(f"| {preset} | " + " | ".join(f"{speed:.2f}" for speed in measured) + " |")
        axes.plot(densities, measured, "o", color=colour, label=preset)
    axes.set(xlabel="density, persons/m²", ylabel="speed, m/s", title="Corridor")


def plot_doors(axes):
    widths = [0.6, 0.8, 1.0, 1.2, 1.6, 2.0]
    axes.plot([0.8, 1.0, 1.2], [1.61 * 0.8, 1.90, 1.97 * 1.2], "ks", label="Seyfried et al. 2009")
    axes.plot(widths, [1.33 * width for width in widths], "k--", label="1.33 persons/(m s)")
    for preset, colour in PRESETS.items():
        flows = [cases.median(lambda seed: cases.door_flow(seed, "--preset", preset, width=w), 3) for w in widths]
        axes.plot(widths, flows, "o-", color=colour, label=preset)
    axes.set(xlabel="width, m", ylabel="flow, persons/s", title="Door")


def plot_runs(folder, picture=None):
    runs = replay.runs(DATA / "crowd" / folder)
    real = np.array([run.real for run in runs])
    figure, panels = plt.subplots(1, 2, figsize=(9, 4.5), layout="tight")
    for preset, colour in PRESETS.items():
        simulated = np.array([run.simulated("--preset", preset) for run in runs])
        errors = np.abs(simulated / real - 1)
        print(f"| {folder} | {preset} | " + " | ".join(f"{e.mean():.1%} | {e.max():.0%}" for e in errors.T) + " |")
        for column, axes in enumerate(panels):
            axes.loglog(real[:, column], simulated[:, column], "o", color=colour, label=preset, ms=5)
    titles = {"Flow, persons/s": [1, 2, 5, 10, 15], "Transit time, s": [5, 10, 20, 30]}
    for axes, (title, ticks) in zip(panels, titles.items()):
        ends = np.array([ticks[0], ticks[-1]])
        axes.fill_between(ends, 0.9 * ends, 1.1 * ends, color="0.85", label="within 10%")
        axes.minorticks_off()
        axes.set(title=title, xlabel="real", ylabel="simulated", xticks=ticks, yticks=ticks, xticklabels=ticks,
                 yticklabels=ticks)
        axes.legend()
    if picture:
        figure.savefig(SOURCE / "man/pictures" / picture, dpi=90)


def main():
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        plot_runs("validation", "validation-replay.png")
        plot_runs("runs")
        print_table()
        for name, plot in {"speed": plot_speeds, "door": plot_doors}.items():
            figure, axes = plt.subplots(figsize=(6, 3.8), layout="tight")
            plot(axes)
            axes.legend()
            figure.savefig(SOURCE / f"man/pictures/validation-{name}.png", dpi=90)


if __name__ == "__main__":
    main()
