"""The checkpoint cases of scenario-validation(7)."""

import random

import numpy as np
import pytest
import queue_cases as cases
from airport import table
from harness import long_check
from pytest import approx


@pytest.mark.parametrize("servers, load", cases.ERLANG_CASES)
def test_waits_match_erlang(servers, load):
    assert cases.poisson_queue(servers, load, 24, days=10) == approx(cases.erlang(servers, load, 24), rel=0.03)


def test_simpy_gives_the_same_waits_for_the_same_passengers():
    model = pytest.importorskip("simpy_terminal", reason="SimPy is not installed")
    people = sorted(table("passengers", *cases.two_stages(fixed=True)), key=lambda person: person["spawn"])
    stages = [(roster, seconds, 0) for roster, seconds, _ in cases.STAGES.values()]
    desks, lanes = model.run_day(random.Random(1), [person["spawn"] for person in people], stages)
    # Those who leave the desks at one instant may join the lanes in any order, so the times are compared in order.
    assert max(wait for _, wait in desks) > 5 < max(wait for _, wait in lanes)
    through = sorted(person["spawn"] + person["queue_wait"] + person["service_time"] for person in people)
    assert through == approx([joined + wait + 24 / 60 for joined, wait in lanes], abs=1e-4)


@long_check
def test_simpy_gives_the_same_waits_on_its_own_random_days():
    pytest.importorskip("simpy")
    days = cases.simpy_stages(100)
    error = days.std(axis=0) / np.sqrt(len(days))
    assert (abs(cases.gatesim_stages(1000) - days.mean(axis=0)) < 3.5 * error).all()


def test_tsa_show_up_predicts_the_hourly_counts():
    assert np.corrcoef(cases.hourly_demand("--show-up", "tsa"), cases.screened())[0, 1] >= 0.92
