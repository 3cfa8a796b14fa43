"""Fits constants of the `brisk` preset to the laboratory runs, and prints the error and the constants after each round.

    python3 fit.py ROUNDS CONSTANT=START:SPREAD...
    python3 fit.py 5 tau=0.4:0.08 alpha=6:1 time-gap=0.74:0.06 headway-width=0.23:0.02 pressing=0.7:0.05

It needs the real data, and the build target bench_crowd_trials. A round takes about ten seconds. Keep the trials, a few
spreads to either side, within the range of each constant.
"""

import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import replay  # noqa: E402
from harness import BUILD, DATA  # noqa: E402

SEEDS = 8
DAMPING = 0.03
# An error in flow counts double.
WEIGHTS = 2, 1


class Trials:
    """One process that runs every crowd."""

    def __init__(self) -> None:
        self.process = subprocess.Popen([BUILD / "bench/crowd_trials"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def tracks(self, floor: Path, agents: Path, seed: int, limit: float, preset: str, constants: dict) -> np.ndarray:
        words = [floor, agents, seed, limit, preset, *(word for pair in constants.items() for word in pair)]
        self.process.stdin.write(f"{' '.join(map(str, words))}\n".encode())
        self.process.stdin.flush()
        rows = int(np.frombuffer(self.process.stdout.read(4), np.float32)[0])
        return np.frombuffer(self.process.stdout.read(16 * rows), np.float32).reshape(-1, 4)

    def errors(self, runs: list[replay.Run], seed: int, constants: dict, preset: str = "brisk") -> np.ndarray:
        """For each run, the relative errors of flow and transit time."""
        return np.array([
            run.measure(self.tracks(run.field(), run.agents_file(seed), seed, run.starts[:, 0].max() + 120, preset,
                                    constants)) / run.real - 1
            for run in runs
        ])


def least_squares(residuals: Callable[[dict, int], np.ndarray], settings: list[str], rounds: int) -> dict:
    """Damped Gauss-Newton steps. The errors are noisy, so their slopes come from a regression over random trials."""
    names = [setting.split("=")[0] for setting in settings]
    values, spreads = np.array([setting.split("=")[1].split(":") for setting in settings], float).T
    draw = np.random.default_rng(1)
    trials, results = [], []
    for _ in range(rounds):
        count = len(names) + 8
        for step in draw.normal(size=(count, len(names))) * 0.6:
            trials.append(np.maximum(values + step * spreads, 0))
            results.append(np.clip(residuals(dict(zip(names, trials[-1])), len(trials) % SEEDS + 1), -1, 1))
        steps = (np.array(trials[-3 * count:]) - values) / spreads
        design = np.c_[np.ones(len(steps)), steps]
        ridge = np.diag([0] + [0.3] * len(names))
        solution = np.linalg.solve(design.T @ design + ridge, design.T @ np.array(results[-3 * count:]))
        errors, slopes = solution[0], solution[1:]
        step = np.linalg.solve(slopes @ slopes.T + DAMPING * np.eye(len(names)), -slopes @ errors)
        values = np.maximum(values + step * min(1, 1.2 / np.abs(step).max()) * spreads, 0)
        print(f"{np.sqrt(np.mean(errors**2)):.4f}", *(f"{n}={v:.3f}" for n, v in zip(names, values)), flush=True)
    return dict(zip(names, values))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        runs, trials = replay.runs(DATA / "crowd/runs"), Trials()
        least_squares(lambda constants, seed: (trials.errors(runs, seed, constants) * WEIGHTS).ravel(),
                      sys.argv[2:], int(sys.argv[1]))


if __name__ == "__main__":
    main()
