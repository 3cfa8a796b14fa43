"""flightgen writes the paper's random day."""

from collections import Counter

import pytest
from harness import SOURCE, refused, rows, run, shell
from scipy import stats


def minutes(time):
    hours, rest, *seconds = map(int, time.split(":"))
    return hours * 60 + rest + sum(seconds) / 60


def test_default_day():
    day = rows(run("flightgen", "--gate-count", 29).out)
    assert Counter(flight["type"] for flight in day) == {"arrival": 100, "departure": 100}
    assert len({flight["flight"] for flight in day}) == 200
    times = [minutes(flight["time"]) for flight in day]
    assert times == sorted(times) and 45 <= times[0] and times[-1] < 1440


def test_times_gates_and_passengers_are_uniform():
    day = rows(run("flightgen", "--gate-count", 7, "--flights", 4000, "--length", 3000, "--passengers", "10-14").out)
    assert stats.kstest([minutes(flight["time"]) for flight in day], stats.uniform(45, 2955).cdf).pvalue > 0.01
    for column, values in (("gate", range(1, 8)), ("passengers", range(10, 15))):
        counts = Counter(int(flight[column]) for flight in day)
        assert sorted(counts) == list(values)
        assert stats.chisquare(list(counts.values())).pvalue > 0.01


def test_the_seed_decides_the_day():
    days = [run("flightgen", "--gate-count", 5, "--seed", seed).out for seed in (1, 1, 2)]
    assert days[0] == days[1] != days[2]


def test_gates_come_from_a_field():
    day = rows(shell(f"pathfield --cell 0.5 '{SOURCE}/maps/terminal/layout.json' | flightgen --field -").out)
    assert {flight["gate"] for flight in day} == {str(gate) for gate in range(1, 17)}


def test_first_sample_is_still_read():
    sample = SOURCE / "tests/samples/schedule-1.csv"
    flights = rows(run("gatesim", "--schedule", sample, "--format", "flights").out)
    expected = [(row["flight"], pytest.approx(minutes(row["time"]), abs=1e-3)) for row in rows(sample.read_text())]
    assert [(row["flight"], float(row["scheduled"])) for row in flights] == expected


@pytest.mark.parametrize("flags", ["", "--gate-count 0", "--gate-count 3 --field f", "--gate-count 3 --length 45"])
def test_bad_command_lines(flags):
    assert "--" in refused("flightgen", *flags.split(), status=2)
