"""What gateopt gains on Luton under Midway's delays, and the table in its manual."""

import json
import re
from pathlib import Path
from statistics import mean

import pytest
import real_schedules
from harness import SOURCE, data, long_check, run


@pytest.fixture(scope="module")
def luton(tmp_path_factory):
    """The field, and the flags for the delays."""
    field = tmp_path_factory.mktemp("luton") / "luton.field"
    run("pathfield", data(real_schedules.LUTON), *real_schedules.LUTON_FLAGS, "-o", field)
    return field, "--delays", data(real_schedules.MIDWAY), "--airport", "MDW"


def passenger_time(luton, plan, *flags):
    report = run("gatesim", *luton, "--schedule", "-", "--seed", 99, *flags, stdin=plan).out
    return json.loads(report)["metrics"]["passenger_time"]["mean"]


@pytest.mark.parametrize("count", [2, pytest.param(10, marks=long_check)])
def test_default_days(luton, count):
    days = []
    for seed in range(1, count + 1):
        day = run("flightgen", "--field", luton[0], "--seed", seed).out

        def planned(*flags):
            return run("gateopt", *luton, "--schedule", "-", "--replications", 0, *flags, stdin=day).out

        plans = {
            "gateopt": planned(),
            "random": day,
            "idle": re.sub(r"^((?:[^,]*,){3})[^,]*,", r"\1", day, flags=re.M),
            "15": planned("--objective", "walk", "--buffer", 15, "--exact", "--steps", 20000),
            "45": planned("--objective", "walk", "--buffer", 45, "--exact", "--steps", 20000),
        }
        walk = ("--model", "walk", "--replications", 100)
        days.append({name: passenger_time(luton, plan, *walk) for name, plan in plans.items()})
    gains = {name: [1 - day["gateopt"] / day[name] for day in days] for name in ("random", "idle", "15", "45")}
    print({name: (mean(shares), min(shares)) for name, shares in gains.items()})
    assert mean(gains["random"]) >= 0.30 and min(gains["random"]) >= 0.27
    assert mean(gains["idle"]) >= 0.20
    assert mean(gains["15"]) >= 0.05
    assert mean(gains["45"]) >= 0


def test_the_gain_holds_in_a_crowd(luton):
    """On a quarter of a day, as busy as the whole."""
    day = run("flightgen", "--field", luton[0], "--flights", 25, "--length", 394).out
    plan = run("gateopt", *luton, "--schedule", "-", "--replications", 0, stdin=day).out
    crowd = ("--model", "crowd", "--replications", 2)
    assert passenger_time(luton, plan, *crowd) <= 0.73 * passenger_time(luton, day, *crowd)


def table_rows(text):
    return {
        title: [float(cell.split()[0]) for cell in cells.split("|")]
        for title, cells in re.findall(r"^\| ([^|]+) \| (\d.* ± .*) \|$", text, re.M)
    }


def test_make_gives_the_table_of_the_manual():
    made = table_rows(run("make", "-C", SOURCE / "examples/plans", f"OUT={Path.cwd()}").out)
    printed = table_rows((SOURCE / "man/gateopt.1.md").read_text())
    assert len(made) == 6 and list(made) == list(printed)
    for title, (walk, wait, time, changing, _) in printed.items():
        assert made[title][0] == pytest.approx(walk, rel=0.05)
        assert made[title][1] == pytest.approx(wait, rel=0.3, abs=1)
        assert made[title][2] == pytest.approx(time, rel=0.1)
        assert made[title][3] == pytest.approx(changing, rel=0.1)
    assert min(made, key=lambda title: made[title][2]) == "Least passenger time"
