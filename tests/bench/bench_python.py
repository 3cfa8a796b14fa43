"""Steps a second of GateEnv on the sample terminal, beside the example that talks to gatesim in JSON Lines."""

import os
import sys
import time

from measure import BUILD, SOURCE, figure, measure

sys.path[:0] = [str(BUILD / "python"), str(SOURCE / "examples/environment")]
os.environ["PATH"] = f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"


def steps_per_second(env, gates: int, days: int) -> float:
    """Of the best of three rounds, resets included. The actions go round the gates."""
    best = 0.0
    for _ in range(3):
        steps, start = 0, time.perf_counter()
        for seed in range(days):
            env.reset(seed=seed)
            while not env.step(7 * (steps := steps + 1) % gates)[2]:
                pass
        best = max(best, steps / (time.perf_counter() - start))
    return best


def main() -> None:
    import gate_env
    import scenario_tools

    measure("pathfield", SOURCE / "maps/terminal/layout.json", "-o", "terminal.field", repeats=1)
    env = scenario_tools.GateEnv("terminal.field", model="walk")
    ours = steps_per_second(env, len(env.gates) - 1, 50)
    with gate_env.GateEnv(["terminal.field", "--model", "walk"]) as piped:
        theirs = steps_per_second(piped, len(env.gates) - 1, 3)
    figure("steps a second of GateEnv, under walk", ours, at_least=20_000)
    figure("steps a second of the JSON Lines example", theirs)
    figure("GateEnv beside it", ours / theirs, at_least=50)


if __name__ == "__main__":
    main()
