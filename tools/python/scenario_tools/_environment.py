"""A day of gatesim as a Gymnasium environment. Only this module needs Gymnasium."""

import operator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _core
from ._airport import COSTS, FLIGHT_FEATURES, GATE_FEATURES, load
from ._inputs import snapshot, snapshots
from ._messages import UsageError

Observation = dict[str, NDArray[Any]]


class GateEnv(gymnasium.Env[Observation, Any]):
    """A day of gatesim, in which each step chooses a flight's gate. The options are gatesim's flags with underscores.

    An action is an index into `gates`, whose last is the remote stand. The rewards of a day add up to minus its `cost`.
    reset(seed=s) starts the first replication of `gatesim --seed s`, and each later reset() the next one.
    Without any seed, the first reset() draws one from entropy. It can be copied and pickled until then.
    """

    def __init__(self, field: object = None, schedule: object = None, *, cost: str | None = None,
                 render_mode: None = None, **options: object) -> None:
        self._inputs: tuple[object, dict[str, object], list[str]] = (
            snapshot("field", field), snapshots({"schedule": schedule, **options}), ["policy", "replications"])
        self._airport, self.gates = load(*self._inputs)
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
        self._airport, _ = load(*self._inputs)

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


gymnasium.register("scenario_tools/GateEnv-v0", entry_point="scenario_tools:GateEnv")
