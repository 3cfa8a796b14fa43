#!/usr/bin/env python3
"""gatesim as a reset/step environment in Gymnasium's manner. It needs only the standard library.

An episode is a day. An observation is a decision of gatesim-policy(5), and an action is an index into its `gates`,
or None to keep the present gate. Run as a program, this plays one day with random actions:

    gate_env.py terminal.field --model walk
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

Observation = dict[str, Any]
Info = dict[str, Any]


class GateEnv:
    """The rewards of an episode add up to minus its cost: passenger_minutes, total_delay, gate_wait and so on."""

    def __init__(self, arguments: list[str], cost: str = "passenger_minutes") -> None:
        self._arguments = arguments
        self._cost = cost
        self._folder = tempfile.TemporaryDirectory()
        self._report = Path(self._folder.name) / "report.json"
        self._process: subprocess.Popen[str] | None = None
        self._observation: Observation = {}
        self._seed = 0
        self._paid = 0.0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts the day of `seed`, or else of the seed after the last."""
        self._stop()
        self._seed = self._seed + 1 if seed is None else seed
        self._paid = 0.0
        command = ["gatesim", *self._arguments, "--seed", str(self._seed), "--quiet", "-o", str(self._report)]
        self._process = subprocess.Popen(
            [*command, "--policy", "-", "--policy-timeout", "0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        if not self._next_decision():
            raise RuntimeError("this day has no decision to make")
        return self._observation, self._info()

    def step(self, action: int | None) -> tuple[Observation, float, bool, bool, Info]:
        """Gives observation, reward, terminated, truncated and info. The last info has the day's `metrics`."""
        if self._process is None or self._process.stdin is None:
            raise RuntimeError("call reset() first")
        gate = None if action is None else self._observation["gates"][action]["gate"]
        print(json.dumps({"gate": gate}), file=self._process.stdin, flush=True)
        terminated = not self._next_decision()
        info = self._info()
        cost = self._observation["cost"]
        if terminated:
            means = {name: value["mean"] for name, value in json.loads(self._report.read_text())["metrics"].items()}
            cost = {**means, "passenger_minutes": (means["passenger_time"] or 0) * means["passengers"]}
            info["metrics"] = means
        reward, self._paid = self._paid - cost[self._cost], cost[self._cost]
        return self._observation, reward, terminated, False, info

    def close(self) -> None:
        self._stop()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _info(self) -> Info:
        return {"action_mask": [gate["allowed"] for gate in self._observation["gates"]]}

    def _next_decision(self) -> bool:
        assert self._process and self._process.stdout
        if line := self._process.stdout.readline():
            self._observation = json.loads(line)
            return True
        status = self._process.wait()
        self._stop()
        if status != 0:
            raise RuntimeError(f"gatesim failed with status {status}; its message is above")
        return False

    def _stop(self) -> None:
        if self._process is not None:
            self._process.terminate()
            self._process.wait()
            self._process.communicate()
            self._process = None


def main() -> None:
    chance = random.Random(1)
    with GateEnv(sys.argv[1:]) as env:
        _, info = env.reset(seed=1)
        total, terminated = 0.0, False
        while not terminated:
            allowed = [index for index, ok in enumerate(info["action_mask"]) if ok]
            _, reward, terminated, _, info = env.step(chance.choice(allowed) if allowed else None)
            total += reward
    print(json.dumps({"return": total, "metrics": info["metrics"]}))


if __name__ == "__main__":
    main()
