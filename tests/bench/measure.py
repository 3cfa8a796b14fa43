"""What every benchmark shares: timing a command, and printing a figure beside its target."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SCENARIO_BUILD", SOURCE / "build"))
DATA = Path(os.environ.get("SCENARIO_DATA", SOURCE.parent / "shared" / "data")).resolve()


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    out: str


def measure(*command: object, repeats: int = 3) -> Cost:
    """The fastest of several runs of a command. The built tools and benchmark programs come first on PATH."""
    path = os.pathsep.join([str(BUILD / "bin"), str(BUILD / "bench"), os.environ["PATH"]])
    costs = []
    for _ in range(repeats):
        # GNU time reports the peak memory: a child of this process would start with the peak of its parent.
        with tempfile.NamedTemporaryFile("r") as usage:
            start = time.perf_counter()
            result = subprocess.run(
                ["time", "-f", "%U %S %M", "-o", usage.name, *map(str, command)],
                env={**os.environ, "PATH": path},
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
            seconds = time.perf_counter() - start
            if result.returncode != 0:
                sys.exit(f"{command} failed:\n{result.stderr.decode(errors='replace')}")
            user, system, kilobytes = map(float, usage.read().split())
        costs.append(Cost(seconds, user + system, kilobytes * 1024 / 1e6, result.stdout.decode(errors="replace")))
    return min(costs, key=lambda cost: cost.seconds)


def figure(name: str, value: float, at_most: float | None = None, at_least: float | None = None) -> None:
    """Prints one row of the results. The name says the unit."""
    target = ""
    if at_most is not None:
        target = f"at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"  {name:<72} {value:>10.4g}  {target}".rstrip(), flush=True)


def has_data(name: str) -> bool:
    """Whether the real data has this file. Reports a skip if not."""
    if not (DATA / name).exists():
        print(f"  skipped: the real data has no {name}", flush=True)
    return (DATA / name).exists()
