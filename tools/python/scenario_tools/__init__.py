"""Put people on maps and move them: gate policies, crowds, earthquakes and evacuations. See scenario-python(7)."""

from ._airport import COSTS, FLIGHT_FEATURES, GATE_FEATURES, PlanScorer
from ._crowd import Crowd
from ._messages import Error, InputWarning, UsageError
from ._tools import Columns, run
from ._town import Evacuation, Population, Quake, evacuate, populate, shake

try:
    from ._environment import GateEnv
except ModuleNotFoundError as missing:
    if missing.name != "gymnasium":
        raise

    class GateEnv:  # type: ignore[no-redef]
        """It needs Gymnasium, which is not installed."""

        def __init__(self, *_: object, **__: object) -> None:
            raise ModuleNotFoundError("GateEnv needs Gymnasium: pip install gymnasium", name="gymnasium")

__all__ = [
    "COSTS", "Columns", "Crowd", "Error", "Evacuation", "FLIGHT_FEATURES", "GATE_FEATURES", "GateEnv", "InputWarning",
    "PlanScorer", "Population", "Quake", "UsageError", "evacuate", "populate", "run", "shake",
]
