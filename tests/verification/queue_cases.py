"""Checkpoints against Erlang's formula, SimPy and TSA's counts. As a program it prints and plots the figures."""

import contextlib
import math
import random
import sys
import tempfile
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from airport import queues, report, saved  # noqa: E402
from harness import SOURCE, data, rows  # noqa: E402

ERLANG_CASES = [(1, 0.7), (5, 0.8), (20, 0.9)]
SHOW_UP = [0, 0, 1, 3, 6, 9, 9, 6, 4, 2]
FLIGHT_TIMES = [360 + 10 * flight for flight in range(6)] + [420 + 4 * flight for flight in range(14)]
STAGES = {"desks": ([(0, 8), (330, 18), (360, 24), (421, 14)], 90, 0.5),
          "lanes": ([(0, 2), (330, 4), (375, 0), (380, 7), (421, 3)], 24, 1)}


def erlang(servers, load, seconds):
    """The mean and the 95th percentile of the wait in M/M/c, in minutes."""
    traffic = servers * load
    busy = traffic**servers / math.factorial(servers) / (1 - load)
    waits = busy / (busy + sum(traffic**n / math.factorial(n) for n in range(servers)))
    rate = servers * (1 - load) * 60 / seconds
    return waits / rate, math.log(waits / 0.05) / rate


def poisson_queue(servers, load, seconds, days):
    """200,000 passengers a day, each at a uniform random time, which is nearly a Poisson stream."""
    flights = "".join(f"D{gate},departure,0:00,{gate},2000\n" for gate in range(1, 101))
    figures = report(
        "--schedule", saved("flight,type,time,gate,passengers\n" + flights), "--replications", days,
        "--show-up", saved(f"minutes,share\n{200_000 * seconds / 60 / servers / load},1\n", "flat.csv"),
        "--checkpoints", saved(f"checkpoint,stage,servers,service,cv\nlane,security,{servers},{seconds},1\n", "c.csv"))
    return [figures["checkpoints"][0][name]["mean"] for name in ("mean_wait", "p95_wait")]


def two_stages(fixed=False):
    """gatesim's options for a morning of 2,000 passengers, with a roster that closes the lanes for five minutes."""
    flights = "".join(f"D{n},departure,{time // 60}:{time % 60:02},{n},100\n" for n, time in enumerate(FLIGHT_TIMES, 1))
    table = "".join(f"{name},{name},1,{seconds},{0 if fixed else cv}\n" for name, (_, seconds, cv) in STAGES.items())
    roster = "".join(f"{name},{start},{servers}\n" for name, stage in STAGES.items() for start, servers in stage[0])
    curve = "".join(f"{10 * period},{share / 40}\n" for period, share in enumerate(SHOW_UP, 1))
    return ["--schedule", saved("flight,type,time,gate,passengers\n" + flights),
            "--checkpoints", saved("checkpoint,stage,servers,service,cv\n" + table, "c.csv"),
            "--roster", saved("checkpoint,from,servers\n" + roster, "r.csv"),
            "--show-up", saved("minutes,share\n" + curve, "s.csv")]


def simpy_stages(days):
    """By day and stage, the mean and the 95th percentile of the waits."""
    from simpy_terminal import run_day, show_up

    rng = random.Random(1)
    figures = []
    for _ in range(days):
        starts = [start for time in FLIGHT_TIMES for start in show_up(rng, time, 100, SHOW_UP)]
        waits = [[wait for _, wait in stage] for stage in run_day(rng, starts, STAGES.values())]
        figures.append([(np.mean(stage), np.percentile(stage, 95)) for stage in waits])
    return np.array(figures)


def gatesim_stages(days):
    found = report(*two_stages(), "--replications", days)["checkpoints"]
    return np.array([[stage[name]["mean"] for name in ("mean_wait", "p95_wait")] for stage in found])


def screened():
    """The file has no row for an hour in which nobody was screened."""
    counts = np.zeros(24)
    for row in rows(data("schedules/sfo-screened-2022-06-08.csv").read_text()):
        counts[int(row["hour"])] = int(row["passengers"])
    return counts


def hourly_demand(*options):
    """At San Francisco's security lines on 8 June 2022, with 150 passengers on every flight."""
    lanes = saved("checkpoint,stage,servers,service\nlanes,security,100,24\n", "c.csv")
    demand = np.zeros(24)
    for row in queues("--schedule", data("schedules/sfo-departures-2022-06-08.csv"), "--gate-count", 120,
                      "--passengers", 150, "--checkpoints", lanes, *options):
        if 0 <= row["from"] < 1440:
            demand[int(row["from"] // 60)] += row["passengers"]
    return demand


def main():
    import matplotlib.pyplot as plt

    for servers, load in ERLANG_CASES:
        print(servers, load, erlang(servers, load, 24), poisson_queue(servers, load, 24, 10))
    print("SimPy", simpy_stages(100).mean(axis=0), "gatesim", gatesim_stages(1000))
    plt.switch_backend("agg")
    figure, axes = plt.subplots(figsize=(6, 3.8), layout="tight")
    axes.stairs(screened(), range(25), fill=True, color="0.85", label="screened by TSA")
    for label, procedures in (("--show-up tsa", "real"), ("20 to 60 minutes ahead", "paper")):
        demand = hourly_demand("--procedures", procedures)
        print(label, np.corrcoef(demand, screened())[0, 1], demand.sum(), screened().sum())
        axes.plot(np.arange(24) + 0.5, demand, "o-", markersize=3, label=label)
    axes.set(xlabel="hour", ylabel="passengers", title="San Francisco, 8 June 2022", xticks=range(0, 25, 3))
    axes.legend()
    figure.savefig(SOURCE / "man/pictures/validation-demand.png", dpi=90)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main()
