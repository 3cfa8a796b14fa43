#!/usr/bin/env python3
"""A gate policy: each aircraft takes the gate that costs its own passengers the least time.

    gatesim terminal.field --model walk --policy examples/policy/least_time.py

The types below are the whole protocol of gatesim-policy(5), so this file is a start for a policy of your own.
"""

import json
import sys
from typing import Literal, NotRequired, TypedDict

METRES_A_MINUTE = 80


class Flight(TypedDict):
    index: int
    name: str
    type: Literal["arrival", "departure", "turnaround"]
    gate: str
    scheduled: float
    planned_in: float
    planned_out: float
    arriving: int
    departing: int


class Gate(TypedDict):
    gate: str
    allowed: bool
    free: bool
    wait: float
    occupant: str | None
    queue: int
    walk: float | None
    distance: float | None


class Cost(TypedDict):
    total_delay: float
    gate_wait: float
    passenger_wait: float
    passenger_minutes: float
    gate_changes: int


class Decision(TypedDict):
    replication: int
    compared: bool
    time: float
    reason: Literal["announce", "request", "freed"]
    flight: Flight
    gates: list[Gate]
    upcoming: list[Flight]
    cost: Cost
    last_day: NotRequired[dict[str, float | None]]


def minutes_lost(decision: Decision, gate: Gate) -> float:
    """Roughly what one passenger would spend waiting and walking."""
    on_their_way = decision["flight"]["departing"] > 0 and decision["reason"] != "announce"
    metres = gate["distance"] if on_their_way else gate["walk"]
    return gate["wait"] + (metres or 0) / METRES_A_MINUTE


def choose(decision: Decision) -> str:
    present = decision["flight"]["gate"]
    allowed = [gate for gate in decision["gates"] if gate["allowed"]]
    if present == "remote" or not allowed:
        return present
    return min(allowed, key=lambda gate: (minutes_lost(decision, gate), gate["gate"] != present))["gate"]


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"gate": choose(json.loads(line))}), flush=True)
