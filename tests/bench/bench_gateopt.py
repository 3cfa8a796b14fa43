"""gateopt's local search on San Francisco, beside CBC alone on the same problem."""

import json
import sys
import tempfile
from pathlib import Path

from measure import DATA, SOURCE, Cost, figure, has_data, measure

sys.path.append(str(SOURCE / "tests" / "support"))
import real_schedules  # noqa: E402

CBC_SECONDS = 45


def search(schedule: Path, gates: Path, *flags: object) -> tuple[Cost, float]:
    """The whole command, with its start and its reading, and the objective that it reaches."""
    cost = measure(
        *("gateopt", "--schedule", schedule, "--gate-table", gates, "--objective", "walk", "--replications", 0),
        *("-o", schedule.with_suffix(".plan"), "--report", "-", *flags),
    )
    return cost, float(json.loads(cost.out)["objective"])


def main(folder: Path) -> None:
    source = DATA / real_schedules.SAN_FRANCISCO
    gates = real_schedules.san_francisco_gates(source, folder, walks=True)
    day, ten_days = (real_schedules.san_francisco_days(source, folder, days) for days in (1, 10))
    bound, _, cbc_seconds = map(float, measure("cbc_alone", day, gates, CBC_SECONDS, repeats=1).out.split())
    figure("CBC alone: seconds to a plan within 1% of its bound", cbc_seconds)

    steps = 25_000
    while (short := search(day, gates, "--steps", steps, "--threads", 1))[1] > 1.01 * bound and steps < 10**7:
        steps *= 2
    figure(f"gateopt --steps {steps} --threads 1: percent above that bound", 100 * (short[1] / bound - 1), at_most=1)
    figure("  seconds", short[0].seconds)
    figure("  share of CBC's time", short[0].seconds / cbc_seconds, at_most=0.1)

    default, objective = search(day, gates)
    figure("gateopt with its default effort: percent above that bound", 100 * (objective / bound - 1), at_most=1)
    figure("  seconds", default.seconds)
    figure("  share of CBC's time", default.seconds / cbc_seconds)

    longer, objective = search(ten_days, gates)
    figure("ten days: times the CPU time of one", longer.cpu_seconds / default.cpu_seconds, at_most=15)
    figure("  percent above ten times the bound of one", 100 * (objective / bound / 10 - 1))
    figure("  megabytes", longer.megabytes)


if __name__ == "__main__" and has_data(real_schedules.SAN_FRANCISCO):
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
