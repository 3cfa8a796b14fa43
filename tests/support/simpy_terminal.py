"""A terminal's queues in SimPy, which shares no code and no random numbers with gatesim. Times are minutes."""

import csv
import random
import sys
from datetime import datetime

import simpy


class Stage:
    """Servers that are off duty are held by requests that go ahead of all passengers."""

    def __init__(self, env, roster, seconds, cv):
        self.env, self.minutes, self.cv, self.waits = env, seconds / 60, cv, []
        most = max(servers for _, servers in roster)
        if len(roster) == 1:
            self.desks = simpy.Resource(env, most)
            self.request = self.desks.request
        else:
            self.desks = simpy.PriorityResource(env, most)
            self.request = lambda: self.desks.request(priority=1)
            env.process(self.follow(roster, most))

    def follow(self, roster, most):
        off_duty = []
        for start, servers in roster:
            yield self.env.timeout(max(0, start - self.env.now))
            while len(off_duty) < most - servers:
                off_duty.append(self.desks.request(priority=0))
            while len(off_duty) > most - servers:
                request = off_duty.pop()
                self.desks.release(request) if request.triggered else request.cancel()


def passenger(env, rng, start, stages, metres):
    yield env.timeout(start - env.now)
    for stage in stages:
        joined = env.now
        with stage.request() as turn:
            yield turn
            stage.waits.append((joined, env.now - joined))
            yield env.timeout(stage.minutes * (rng.gammavariate(stage.cv**-2, stage.cv**2) if stage.cv else 1))
    yield env.timeout(metres / 60 / min(2, max(0.7, rng.gauss(1.34, 0.26))))


def run_day(rng, departing, stages, arriving=(), metres=0):
    """`stages` are (roster, seconds, cv), and a roster is (from, servers) rows. Gives each stage's (joined, wait)."""
    env = simpy.Environment(initial_time=min(departing) - 1)
    made = [Stage(env, *stage) for stage in stages]
    for starts, route in ((departing, made), (arriving, [])):
        for start in starts:
            env.process(passenger(env, rng, max(start, env.now), route, metres))
    env.run()
    return [stage.waits for stage in made]


def show_up(rng, time, passengers, shares):
    """`shares` are of each ten minutes before the departure."""
    return [time - 10 * (period + rng.random()) for period in rng.choices(range(len(shares)), shares, k=passengers)]


def san_francisco_day(schedule, curve):
    """The benchmark's day: 150 passengers a flight, and two stages."""
    rng = random.Random(1)
    with open(curve) as file:
        shares = [float(row["domestic"]) for row in csv.DictReader(file)]
    departing, arriving = [], []
    with open(schedule) as file:
        for row in csv.DictReader(file):
            time = datetime.strptime(row["TIME"], "%Y/%m/%d %I:%M:%S %p")
            minutes = 60 * time.hour + time.minute
            if row["TRANSACTION"] == "DEP":
                departing += show_up(rng, minutes, 150, shares)
            else:
                arriving += [minutes + rng.uniform(5, 20) for _ in range(150)]
    waits = run_day(rng, departing, [([(0, 140)], 100, 0.5), ([(0, 33)], 24, 0.5)], arriving, 300)
    print(sum(wait for stage in waits for _, wait in stage) / len(departing))


if __name__ == "__main__":
    san_francisco_day(*sys.argv[1:])
