"""The cases of scenario-validation(7) with stairs and exits. Run by itself, it prints their figures."""

import contextlib
import io
import json
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from buildings import Building, area, line, point, tower  # noqa: E402
from cases import arrivals, fill, simulate  # noqa: E402
from harness import DATA, rows  # noqa: E402

# The SFPE hydraulic model, for steps of 280 by 180 mm.
SFPE_K = 51.8 / 60 * (280 / 180) ** 0.5
SFPE_SPEED = SFPE_K * (1 - 0.266 * 0.54)
SFPE_FLOW = SFPE_K / (4 * 0.266)
DRILL_T50, DRILL_T90 = 215, 304


def room_and_stair(upward, width=2.0, length=5.0, corridor=0):
    """A room of 10 by 10 m, any corridor 2 m wide, a stair, and an open floor with the goal `out`."""
    start, end = ("0", "1") if upward else ("1", "0")
    near, far = [10 + corridor, 5], [14 + corridor, 5]
    features = [area("floor", 0, 0, 10, 10, level=start), area("floor", far[0], 0, far[0] + 6, 10, level=end)]
    features += [area("floor", 10, 4, 10 + corridor, 6, level=start)] if corridor else []
    features += [area("goal", far[0] + 4, 0, far[0] + 6, 10, level=end, name="out")]
    ends = (near, far) if upward else (far, near)
    return Building(*features, line("stairs", *ends, level="0;1", width=width, length=length, rise=3)), start


def crowd_in_room(building, level, people, seed):
    return [building.agent(a["x"], a["y"], level, "out") for a in fill(people, (0, 0, 9, 10), "out", seed)]


def heights(building, agents, *options):
    """Rows of id, frame, x, y and z."""
    text = simulate(building.field, agents, "--format", "trajectories", *options).out
    return np.loadtxt(io.StringIO(text), ndmin=2)


def lone_stair_time(upward, speed=1.34):
    """IMO 2 and 3: the seconds that one person is on a stair 10 m long."""
    building, level = room_and_stair(upward, length=10)
    z = heights(building, [building.agent(5, 5, level, "out", speed=speed)])[:, 4]
    return np.count_nonzero((z > 0) & (z < 3)) / 10


def stair_times(upward, seed, *options, width=2.0):
    """RiMEA 13: when each of 100 people is beyond a stair 5 m long."""
    building, level = room_and_stair(upward, width)
    return arrivals(building.field, crowd_in_room(building, level, 100, seed), "--seed", seed, *options)


def stair_flow(upward, width, seed, *options):
    early, late = np.percentile(stair_times(upward, seed, *options, width=width), [10, 90])
    return 0.8 * 99 / (late - early)


def queues_before_stair(seed, *options):
    """IMO 11: the most people who stand within 3 m of the room's door, and of the foot of the stair."""
    building, level = room_and_stair(True, corridor=12)
    points = heights(building, crowd_in_room(building, level, 150, seed), "--seed", seed, "--fps", 0.5, *options)
    points = points[np.lexsort((points[:, 1], points[:, 0]))]
    is_slow = (np.diff(points[:, 0]) == 0) & (np.hypot(*np.diff(points[:, 2:4], axis=0).T) < 2 * 0.5)
    slow = points[:-1][is_slow & (points[:-1, 4] == 0)]
    ends = [building.agent(x, 0, level)["x"] for x in (10, 22)]
    near = [slow[(slow[:, 2] > end - 3) & (slow[:, 2] < end), 1].astype(int) for end in ends]
    return [int(np.bincount(frames, minlength=1).max()) for frames in near]


def nine_floors(seed, *options):
    """SFPE's example: 300 people on each of eight upper floors share two stairs."""
    fillings = [word for level in range(1, 9) for word in ("--fill", f"level:{level}=300")]
    return tower(9, side=30).report(*fillings, "--reaction", 0, "--seed", seed, *options)


def drill(entries, seed, *options):
    """The report of VTT's drill in Helsinki. Each person appears at their landing's door when they really did."""
    people = rows(entries.read_text())
    # A storey has two flights with a run of 3.25 m, and a turn on the half landing.
    length = 2 * np.hypot(3.25, 3.5 / 2) + np.pi * 1.5 / 2
    building = Building(
        area("floor", 0, 0, 2.75, 3.25, level="2;3;4;5;6"),
        area("floor", 0, -8.5, 2.75, 3.25, level="1"),
        line("stairs", [0.625, 3.25], [2.125, 3.25], level="1;2;3;4;5;6", width=1.25, rise=17.5, length=5 * length),
        point("exit", 1.375, -8.5, level="1", width=1.07),
    )
    agents = [building.agent(0.3 if person["door"] == "left" else 2.45, 0.8, person["floor"], start=person["time_s"])
              for person in people]
    return json.loads(simulate(building.field, agents, "--seed", seed, *options).out)


def main():
    def median(measure):
        return statistics.median(measure(seed) for seed in range(1, 6))

    print("IMO 2 and 3, up and down:", lone_stair_time(True), lone_stair_time(False))
    for preset in ("design", "brisk"):
        options = ["--preset", preset]
        print(preset, "IMO 11:", queues_before_stair(1, *options))
        print("RiMEA 13:", [median(lambda seed: max(stair_times(up, seed, *options))) for up in (True, False)])
        print("SFPE flow:", [median(lambda seed: stair_flow(False, width, seed, *options)) for width in (1.2, 2)])
        print("nine floors:", nine_floors(1, *options)["t100"])
        reports = [drill(DATA / "floors/drill-entries.csv", seed, *options) for seed in range(1, 6)]
        print("drill:", [statistics.median(report[time] for report in reports) for time in ("t50", "t90", "t100")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main()
