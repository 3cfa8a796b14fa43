#!/usr/bin/env python3
"""Learns a gate policy from rewards alone, by the cross-entropy method, and tests it on days that it has not seen.

    learn.py terminal.field [--flights N] [--length MIN] [--generations N] [--population N] [--test-days N]

The policy gives each gate a weighted sum of four features and takes the lowest. The weights start at random.
The test is against the paper's random gates on the same days, and its result is one line of JSON.
"""

import argparse
import json
import random
import statistics
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "environment"))
from gate_env import GateEnv, Observation  # noqa: E402

FEATURES = ["wait", "walk", "detour", "clash"]
FIRST_TEST_SEED = 1_000_000


def features(state: Observation, gate: dict[str, Any]) -> list[float]:
    """Each is about a number of minutes."""
    flight = state["flight"]
    on_their_way = flight["departing"] > 0 and state["reason"] != "announce"
    clash = sum(
        max(0, min(other["planned_out"], flight["planned_out"]) - max(other["planned_in"], flight["planned_in"]))
        for other in state["upcoming"]
        if other["gate"] == gate["gate"]
    )
    return [gate["wait"], gate["walk"] / 80, (gate["distance"] or 0) / 80 if on_their_way else 0, clash / 10]


def act(state: Observation, weights: list[float]) -> int | None:
    prices = {
        index: sum(weight * value for weight, value in zip(weights, features(state, gate)))
        for index, gate in enumerate(state["gates"])
        if gate["allowed"]
    }
    return min(prices, key=prices.__getitem__) if prices else None


def play(env: GateEnv, weights: list[float] | None, seed: int) -> float:
    """The day's minutes a passenger. Without weights every flight keeps the random gate that it was given."""
    state, info = env.reset(seed=seed)
    total, terminated = 0.0, False
    while not terminated:
        state, reward, terminated, _, info = env.step(None if weights is None else act(state, weights))
        total += reward
    return -total / float(info["metrics"]["passengers"])


def train(env: GateEnv, generations: int, population: int) -> list[float]:
    chance = random.Random(1)
    means, spreads = [0.0] * len(FEATURES), [1.0] * len(FEATURES)
    for generation in range(1, generations + 1):
        candidates = [[chance.gauss(*law) for law in zip(means, spreads)] for _ in range(population)]
        # All candidates meet the same day, so that only their weights differ.
        ranked = sorted((play(env, weights, seed=generation), weights) for weights in candidates)
        columns = list(zip(*(weights for _, weights in ranked[: max(2, population // 4)])))
        means = [statistics.fmean(column) for column in columns]
        spreads = [statistics.pstdev(column) + 0.2 for column in columns]
        print(f"generation {generation}: best {ranked[0][0]:.2f} minutes a passenger", file=sys.stderr)
    return means


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns a gate policy, and tests it against random gates.")
    parser.add_argument("field")
    parser.add_argument("--flights", default="30", help="arrivals a day, and as many departures")
    parser.add_argument("--length", default="480", help="minutes in a day")
    parser.add_argument("--generations", type=int, default=5)
    parser.add_argument("--population", type=int, default=12)
    parser.add_argument("--test-days", type=int, default=20)
    options = parser.parse_args()
    if options.test_days < 2:
        parser.error("a standard error needs two test days or more")

    day = ["--flights", options.flights, "--length", options.length]
    with GateEnv([options.field, "--model", "walk", "--announce", *day]) as env:
        weights = train(env, options.generations, options.population)
        seeds = range(FIRST_TEST_SEED, FIRST_TEST_SEED + options.test_days)
        learned = [play(env, weights, seed) for seed in seeds]
        given = [play(env, None, seed) for seed in seeds]
    gains = [before - after for before, after in zip(given, learned)]
    result = {
        "weights": dict(zip(FEATURES, weights)),
        "random_gates": statistics.fmean(given),
        "learned": statistics.fmean(learned),
        "gain": statistics.fmean(gains),
        "standard_error": statistics.stdev(gains) / len(gains) ** 0.5,
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
