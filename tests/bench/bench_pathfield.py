"""Path fields on Luton at the default cell, beside scikit-fmm and Boost.Graph on the same cells."""

import json
import tempfile
import time
from pathlib import Path

import numpy
import skfmm
from measure import DATA, figure, has_data, measure

LUTON = "airport/luton-layout.json"
SCALE = 0.076
GOALS = 31


def write_luton(path):
    layout = json.loads((DATA / LUTON).read_text())
    half = 1 / SCALE
    layout["metres-per-pixel"] = SCALE
    layout["goals"] = {
        name: [[[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]]]
        for name, (x, y) in {"entrance": (12482, 6260), "exit": (12006, 6260)}.items()
    }
    path.write_text(json.dumps(layout))


def scikit_fmm_seconds(speeds):
    """First order, as ours is, and the faster of its two."""
    front = numpy.ma.MaskedArray(numpy.where(speeds < 0, -1.0, 1.0), speeds == 0)
    speed = numpy.where(speeds > 0, speeds, 1).astype(float)
    times = []
    for _ in range(3):
        start = time.process_time()
        skfmm.travel_time(front, speed, dx=0.25, order=1)
        times.append(time.process_time() - start)
    return min(times)


def main(folder):
    layout, problem, field = folder / "luton.json", folder / "problem", folder / "luton.field"
    write_luton(layout)
    one = json.loads(measure("field", layout, problem, repeats=1).out)
    peer = scikit_fmm_seconds(numpy.fromfile(problem, numpy.float32).reshape(-1, one["columns"]))
    for name, seconds in [("default", one["default"]), ("scikit-fmm", peer), ("paper", one["paper"]),
                          ("Boost.Graph", one["boost"])]:
        figure(f"one field, {name}, million cells/s", one["cells"] / seconds / 1e6)
    figure("scikit-fmm's time over a default field's", peer / one["default"], at_least=5)
    figure("Boost.Graph's time over a paper field's", one["boost"] / one["paper"], at_least=3)
    figure("largest relative difference from Boost.Graph's costs", one["difference"], at_most=1e-6)

    whole = measure("pathfield", layout, "--threads", 1, "-o", field)
    parallel = measure("pathfield", layout, "-o", field)
    figure(f"all {GOALS} fields with set-up, one thread, CPU s", whole.cpu_seconds)
    figure(f"all {GOALS} fields with set-up, all threads, s", parallel.seconds)
    figure(f"scikit-fmm's time for {GOALS} over the whole run's", GOALS * peer / whole.cpu_seconds, at_least=4)
    figure("field file, MB", field.stat().st_size / 1e6, at_most=128)
    figure("peak memory on all threads, MB", parallel.megabytes, at_most=600)


if __name__ == "__main__" and has_data(LUTON):
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
