#!/usr/bin/env python3
"""Learns a gate policy from rewards alone, by the cross-entropy method, and tests it on days that it has not seen.

    learn.py terminal.field [--flights N] [--length MIN] [--generations N] [--population N] [--test-days N]

It needs the package scenario_tools. The policy gives each gate a weighted sum of four features and takes the lowest.
The weights start at random. The test is against the given random gates and against gatesim's policy nearest-free, on
the same days. Its result is one line of JSON, in minutes a passenger.
"""

import argparse
import json
import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scenario_tools import FLIGHT_FEATURES, GATE_FEATURES, GateEnv, PlanScorer

Numbers = NDArray[np.float64]
Observation = dict[str, NDArray[np.float32]]

FEATURES = ["wait", "walk", "distance", "clash"]
COLUMNS = [GATE_FEATURES.index(name) for name in FEATURES]
REASON, DEPARTING = FLIGHT_FEATURES.index("reason"), FLIGHT_FEATURES.index("departing")
ANNOUNCE = 0
FIRST_TEST_SEED = 1_000_000


def act(state: Observation, weights: Numbers) -> int:
    on_their_way = state["flight"][DEPARTING] > 0 and state["flight"][REASON] != ANNOUNCE
    # These make each feature about a number of minutes.
    scales = np.array([1, 1 / 80, 1 / 80 if on_their_way else 0, 1 / 10])
    prices = state["gates"][:, COLUMNS] @ (weights * scales)
    return int(np.argmin(np.where(state["action_mask"][:-1], prices, np.inf)))


def play(env: GateEnv, weights: Numbers, seed: int) -> float:
    """The day's minutes a passenger."""
    state, info = env.reset(seed=seed)
    total, terminated = 0.0, False
    while not terminated:
        state, reward, terminated, _, info = env.step(act(state, weights))
        total += reward
    return -total / float(info["metrics"]["passengers"])


def train(env: GateEnv, generations: int, population: int) -> Numbers:
    chance = np.random.default_rng(1)
    means, spreads = np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    for generation in range(1, generations + 1):
        candidates = chance.normal(means, spreads, (population, len(FEATURES)))
        # All candidates meet the same day, so that only their weights differ.
        costs = [play(env, weights, seed=generation) for weights in candidates]
        best = candidates[np.argsort(costs)[: max(2, population // 4)]]
        means, spreads = best.mean(axis=0), best.std(axis=0) + 0.1
        print(f"generation {generation}: best {min(costs):.2f} minutes a passenger", file=sys.stderr)
    return means


def estimate(values: Numbers) -> dict[str, object]:
    """The mean, with its 95% interval by the bootstrap."""
    means = np.random.default_rng(1).choice(values, (10_000, len(values))).mean(axis=1)
    return {"mean": values.mean(), "ci95": np.percentile(means, [2.5, 97.5]).tolist()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns a gate policy, and tests it against nearest-free.")
    parser.add_argument("field")
    parser.add_argument("--flights", default="30", help="arrivals a day, and as many departures")
    parser.add_argument("--length", default="480", help="minutes in a day")
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--population", type=int, default=24)
    parser.add_argument("--test-days", type=int, default=50)
    options = parser.parse_args()
    if options.test_days < 2:
        parser.error("an interval needs two test days or more")

    day = {"model": "walk", "flights": options.flights, "length": options.length}
    env = GateEnv(options.field, announce=True, **day)
    weights = train(env, options.generations, options.population)

    def on_fresh_days(cost: Callable[[int], float]) -> Numbers:
        return np.array([cost(FIRST_TEST_SEED + index) for index in range(options.test_days)])

    def built_in(policy: str, seed: int) -> float:
        scorer = PlanScorer(options.field, policy=policy, seed=seed, **day)
        return float(scorer.score(scorer.plan)["passenger_time"][0])

    learned = on_fresh_days(lambda seed: play(env, weights, seed))
    given = on_fresh_days(lambda seed: built_in("fixed", seed))
    nearest_free = on_fresh_days(lambda seed: built_in("nearest-free", seed))
    gains = given - learned
    print(json.dumps({
        "weights": dict(zip(FEATURES, weights)),
        "random_gates": given.mean(),
        "nearest_free": nearest_free.mean(),
        "learned": learned.mean(),
        "gain": gains.mean(),
        "standard_error": gains.std(ddof=1) / len(gains) ** 0.5,
        "gain_over_nearest_free": estimate(nearest_free - learned),
    }))


if __name__ == "__main__":
    main()
