"""gatesim in process: a Gymnasium environment, and a scorer of plans."""

import operator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._messages import UsageError
from ._tools import Columns, FilePath, arguments

GATE_FEATURES = tuple(_core.GATE_FEATURES)
FLIGHT_FEATURES = tuple(_core.FLIGHT_FEATURES)
COSTS = ("total_delay", "gate_wait", "passenger_wait", "passenger_minutes", "gate_changes")

Observation = dict[str, NDArray[Any]]


def _load(field: FilePath | None, options: dict[str, object], unfit: list[str]) -> tuple[_core.Airport, list[str]]:
    # The number of threads belongs to the whole process, where other calls may be running.
    for name in ["threads", *unfit]:
        if name in options:
            raise UsageError(f"the option {name} has no use here")
    airport = _core.Airport(arguments([field], options))
    return airport, [*(name.decode(errors="replace") for name in airport.gates()), "remote"]


class GateEnv(gymnasium.Env[Observation, Any]):
    """A day of gatesim, in which each step chooses a flight's gate. The options are gatesim's flags with underscores.

    An action is an index into `gates`, whose last is the remote stand. The rewards of a day add up to minus its `cost`.
    reset(seed=s) starts the first replication of `gatesim --seed s`, and each later reset() the next one.
    Without any seed, the first reset() draws one from entropy. It can be copied and pickled until then.
    """

    def __init__(self, field: FilePath | None = None, schedule: FilePath | None = None, *, cost: str | None = None,
                 render_mode: None = None, **options: object) -> None:
        self._inputs = (field, {"schedule": schedule, **options}, ["policy", "replications"])
        self._airport, self.gates = _load(*self._inputs)
        self.cost = cost or ("total_delay" if self._airport.model() == "gates" else "passenger_minutes")
        if self.cost not in COSTS:
            raise UsageError(f"cost is {cost!r}, not one of {', '.join(COSTS)}")
        count = len(self.gates)
        self.action_space = gymnasium.spaces.Discrete(count)
        self.observation_space = gymnasium.spaces.Dict({
            "action_mask": gymnasium.spaces.MultiBinary(count),
            "flight": gymnasium.spaces.Box(-1e9, 1e9, (len(FLIGHT_FEATURES),), np.float32),
            "gates": gymnasium.spaces.Box(-1e9, 1e9, (count - 1, len(GATE_FEATURES)), np.float32),
        })
        self._cost_index = COSTS.index(self.cost)
        self._seed = None if options.get("seed") is None else self._airport.seed()
        self._day = -1
        self._paid = 0.0
        self._mask: NDArray[np.int8] = np.ones(count, np.int8)

    def __getstate__(self) -> dict[str, Any]:
        if self._day >= 0:
            raise TypeError("a GateEnv can be copied or pickled only before its first reset()")
        return {name: value for name, value in vars(self).items() if name != "_airport"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._airport, _ = _load(*self._inputs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None
              ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._seed, self._day = seed, -1
        elif self._seed is None:
            self._seed = int(self.np_random.integers(2**63))
        self._day += 1
        gates, flight, self._mask, _, _, _ = self._airport.reset(self._seed, self._day)
        self._paid = 0.0
        return {"action_mask": self._mask, "flight": flight, "gates": gates}, {"action_mask": self._mask.copy()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """A masked action takes the remote stand, and sets info["masked"]. The last info has the day's "metrics"."""
        gates, flight, self._mask, costs, masked, metrics = self._airport.step(operator.index(action))
        reward, self._paid = self._paid - costs[self._cost_index], costs[self._cost_index]
        info: dict[str, Any] = {"action_mask": self._mask.copy(), "masked": masked}
        if metrics is not None:
            info["metrics"] = dict(zip(_core.METRICS, metrics))
        observation: Observation = {"action_mask": self._mask, "flight": flight, "gates": gates}
        return observation, float(reward), metrics is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that masked policies of other libraries ask for."""
        return self._mask.astype(np.bool_)


class PlanScorer:
    """Scores whole gate plans on all cores. The options are gatesim's, and every plan meets the same days.

    A plan has an index into `gates` for each of `stays`, or -1 for the gate that has been idle longest.
    `plan` is the schedule's own, and `allowed[stay, gate]` says which gates accept a stay.
    """

    def __init__(self, field: FilePath | None = None, schedule: FilePath | None = None, **options: object) -> None:
        self._airport, self.gates = _load(field, {"schedule": schedule, **options}, ["announce"])
        names, self.plan, self.allowed = self._airport.stays()
        self.stays = [name.decode(errors="replace") for name in names]

    def score(self, plans: ArrayLike) -> Columns:
        """Takes a plan in each row. Gives each metric's mean for each plan, and its stays at gates that refuse them."""
        numbers = np.atleast_2d(np.asarray(plans))
        if numbers.dtype.kind not in "iu":
            raise ValueError("a plan must hold whole numbers")
        numbers = np.ascontiguousarray(numbers, dtype=np.int64)
        scores: Columns = dict(zip(_core.METRICS, self._airport.score(numbers).T))
        scores["violations"] = (~self.allowed[np.arange(len(self.stays)), numbers]).sum(axis=1)
        return scores


gymnasium.register("scenario_tools/GateEnv-v0", entry_point="scenario_tools:GateEnv")
