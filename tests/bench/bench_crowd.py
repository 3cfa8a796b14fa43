"""The crowd engine: beside SciPy's neighbour search, on two threads, and with a million agents."""

import json
import timeit
from pathlib import Path

import numpy as np
from measure import figure, measure
from scipy.spatial import cKDTree

AGENTS = 10_000
MILLION = 1_000_000


def rate(agents, density, threads, steps, *more, repeats=3):
    """Agent-steps a second."""
    command = ["crowd_steps", agents, density, threads, steps, *more]
    return max(float(measure(*command, repeats=1).out) for _ in range(repeats))


def scipy_rate(points):
    """Agents a second, for finding the pairs within 2 m and nothing else."""
    search = lambda: cKDTree(points).query_pairs(2.0, output_type="ndarray")  # noqa: E731
    return len(points) / min(timeit.repeat(search, number=10, repeat=15)) * 10


def bytes_each():
    """What crowdsim's peak memory grows by for each of a million agents, reading and reporting included."""
    layout = {
        "contour": [[0, 0], [1020, 0], [1020, 1000], [0, 1000]],
        "goals": {"end": [[[1019, 0], [1020, 0], [1020, 1000], [1019, 1000]]]},
        "metres-per-pixel": 1,
    }
    Path("open.json").write_text(json.dumps(layout))
    measure("pathfield", "open.json", "--cell", 0.5, "-o", "open.field", repeats=1)
    peaks = []
    for count in (1, MILLION):
        lines = (f"{i},{i % 1000}.5,{i // 1000}.5,end\n" for i in range(count))
        Path("agents.csv").write_text("id,x,y,goal\n" + "".join(lines))
        peaks.append(measure("crowdsim", "open.field", "--agents", "agents.csv", "--max-time", 1, repeats=1).megabytes)
    return (peaks[1] - peaks[0]) * 1e6 / MILLION


def main():
    one = rate(AGENTS, 1, 1, 40, "points.txt")
    peer = scipy_rate(np.loadtxt("points.txt"))
    figure("10,000 agents at 1/m², one thread: million agent-steps/s", one / 1e6)
    figure("SciPy's cKDTree.query_pairs on the same points: million agents/s", peer / 1e6)
    figure("times SciPy's rate", one / peer, at_least=5)
    figure("two threads, times one", rate(AGENTS, 1, 2, 40) / one, at_least=1.7)
    figure("10,000 agents at 4/m²: million agent-steps/s", rate(AGENTS, 4, 1, 20) / 1e6)
    figure("300 agents at 0.01/m²: million agent-steps/s", rate(300, 0.01, 1, 400) / 1e6)
    figure("the crowd's index of walls, times the speed of the field's", float(measure("wall_lookups").out), at_least=2)
    million = rate(MILLION, 1, 1, 2, repeats=2)
    figure("a million agents: cost of an agent-step, times 10,000's", one / million, at_most=1.5)
    figure("a million agents: bytes each in crowdsim", bytes_each(), at_most=300)


if __name__ == "__main__":
    main()
