"""A crowd that is stepped and steered from Python."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._tools import arguments


class Crowd:
    """People on a field, or on a layout. The options are crowdsim's seed, preset and force constants.

    Lengths are metres and times are seconds. Every array is a copy, with a row for each person on the floor, by ID.
    """

    def __init__(self, field: object, **options: object) -> None:
        with arguments([("field", field)], options) as words:
            self._crowd = _core.Crowd(words)
        self.goals = [name.decode(errors="replace") for name in self._crowd.goals()]

    def add(self, positions: ArrayLike, goal: str, *, speed: ArrayLike = 1.34, radius: ArrayLike = 0.2,
            wait: bool = False) -> NDArray[np.int64]:
        """Adds a person at each x, y, and gives their IDs. At the goal they leave, or with `wait` they stand."""
        points = np.asarray(positions, dtype=np.float64)
        if points.ndim != 2 or points.shape[1] != 2:
            raise ValueError(f"positions must have the shape (n, 2), not {points.shape}")
        rows = np.empty((len(points), 4))
        rows[:, :2], rows[:, 2], rows[:, 3] = points, speed, radius
        return self._crowd.add(rows, goal, wait) + np.arange(len(points), dtype=np.int64)

    def step(self, steps: int = 1) -> NDArray[np.int64]:
        """Advances so many time steps, and gives the IDs of those who reached their goals."""
        if steps < 0:
            raise ValueError("time cannot go back")
        return np.array(self._crowd.step(steps), dtype=np.int64)

    def redirect(self, ids: ArrayLike, goal: str, *, wait: bool = False) -> None:
        self._steer("redirect", ids, goal, wait)

    def hold(self, ids: ArrayLike) -> None:
        """They stand where they are until they are released or redirected."""
        self._steer("hold", ids)

    def release(self, ids: ArrayLike) -> None:
        self._steer("release", ids)

    def remove(self, ids: ArrayLike) -> None:
        self._steer("remove", ids)

    @property
    def time(self) -> float:
        return self._crowd.state()[0]

    @property
    def ids(self) -> NDArray[np.int64]:
        return self._crowd.state()[2][:, 0].astype(np.int64)

    @property
    def positions(self) -> NDArray[np.float64]:
        return self._crowd.state()[2][:, 1:3].copy()

    @property
    def velocities(self) -> NDArray[np.float64]:
        return self._crowd.state()[2][:, 3:].copy()

    def __len__(self) -> int:
        """Those on the floor, and those who wait for room to appear on it."""
        _, queued, rows = self._crowd.state()
        return queued + len(rows)

    def _steer(self, order: str, ids: ArrayLike, goal: str = "", wait: bool = False) -> None:
        numbers = np.atleast_1d(ids)
        if numbers.ndim != 1 or (numbers.size > 0 and numbers.dtype.kind not in "iu"):
            raise ValueError("ids must be one whole number or a list of them; for a mask, use crowd.ids[mask]")
        self._crowd.steer(order, numbers.tolist(), goal, wait)
