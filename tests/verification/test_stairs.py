"""The cases of scenario-validation(7) with stairs and exits."""

import pytest
import stair_cases as stairs
from cases import median
from harness import data


@pytest.mark.parametrize("speed", [1.0, 1.34])
@pytest.mark.parametrize("upward, share", [(False, 1), (True, 0.50 / 0.65)])
def test_one_person_takes_a_stair_at_their_stair_speed(upward, share, speed):
    expected = 10 / (stairs.SFPE_SPEED * share * speed / 1.34)
    assert stairs.lone_stair_time(upward, speed) == pytest.approx(expected, rel=0.02)


def test_queues_form_at_the_door_and_at_the_foot_of_the_stair():
    door, foot = stairs.queues_before_stair(1)
    assert door >= 20 and foot >= 5


def test_a_crowd_is_slower_up_than_down():
    up, down = (median(lambda seed: max(stairs.stair_times(upward, seed)), 3) for upward in (True, False))
    assert up > down


@pytest.mark.parametrize("preset", ["design", "brisk"])
@pytest.mark.parametrize("upward, width", [(False, 0.9), (False, 1.2), (True, 1.2), (False, 2), (True, 3)])
def test_a_stair_passes_the_sfpe_flow(upward, width, preset):
    flow = stairs.stair_flow(upward, width, 1, "--preset", preset)
    assert flow == pytest.approx(stairs.SFPE_FLOW * (width - 0.3), rel=0.1)


def test_nine_floors_clear_in_sfpes_time():
    report = stairs.nine_floors(1)
    assert report["arrived"] == 2400 and report["t100"] == pytest.approx(1520, rel=0.2)


def test_design_matches_the_helsinki_drill():
    report = stairs.drill(data("floors/drill-entries.csv"), 1)
    assert report["arrived"] == 280
    assert [report["t50"], report["t90"]] == pytest.approx([stairs.DRILL_T50, stairs.DRILL_T90], rel=0.12)
