"""gatesim in process: its inputs, and a scorer of plans."""

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._messages import UsageError
from ._tools import Columns, arguments

GATE_FEATURES = tuple(_core.GATE_FEATURES)
FLIGHT_FEATURES = tuple(_core.FLIGHT_FEATURES)
COSTS = ("total_delay", "gate_wait", "passenger_wait", "passenger_minutes", "gate_changes")


def load(field: object, options: dict[str, object], unfit: list[str]) -> tuple[_core.Airport, list[str]]:
    # The number of threads belongs to the whole process, where other calls may be running.
    for name in ["threads", *unfit]:
        if name in options:
            raise UsageError(f"the option {name} has no use here")
    with arguments([("field", field)], options) as words:
        airport = _core.Airport(words)
    return airport, [*(name.decode(errors="replace") for name in airport.gates()), "remote"]


class PlanScorer:
    """Scores whole gate plans on all cores. The options are gatesim's, and every plan meets the same days.

    A plan has an index into `gates` for each of `stays`, or -1 for the gate that has been idle longest.
    `plan` is the schedule's own, and `allowed[stay, gate]` says which gates accept a stay.
    """

    def __init__(self, field: object = None, schedule: object = None, **options: object) -> None:
        self._airport, self.gates = load(field, {"schedule": schedule, **options}, ["announce"])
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
