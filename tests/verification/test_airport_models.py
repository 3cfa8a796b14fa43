"""Where the walk and crowd models must agree, and where they must not."""

import json

from airport import means, saved
from harness import data, run
from pytest import approx


def test_the_default_day_on_luton():
    run("pathfield", data("airport/luton-layout.json"), "--scale", 0.076, "--entrance", "12482,6260",
        "--exit", "12006,6260", "-o", "luton.field")
    crowd, walk = (means("luton.field", "--model", model) for model in ("crowd", "walk"))
    assert crowd["passengers_done"] == crowd["passengers"] == walk["passengers"] == approx(10_000, rel=0.05)
    assert walk["mean_walk"] == approx(crowd["mean_walk"], rel=0.05)
    assert walk["passenger_time"] == approx(crowd["passenger_time"], rel=0.05)


def test_walk_cannot_see_a_jam():
    """Twenty arrivals of 70 leave a hall of 21 by 10 m, with ten gates on each long side, by a pier of 1 by 50 m."""
    corners = [(1 + 2 * gate, y) for y in (0, 9) for gate in range(10)]
    lobby = [[[72, 3], [74, 3], [74, 7], [72, 7]]]
    layout = {
        "metres-per-pixel": 1,
        "contour": [[0, 0], [21, 0], [21, 4.5], [71, 4.5], [71, 2], [75, 2], [75, 8], [71, 8], [71, 5.5], [21, 5.5],
                    [21, 10], [0, 10]],
        "gates": {"points": [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]] for x, y in corners],
                  "ids": list(range(1, 21))},
        "goals": {"entrance": lobby, "exit": lobby},
    }
    run("pathfield", "-o", "pier.field", stdin=json.dumps(layout))
    arrivals = "".join(f"A{gate},arrival,1:00,{gate},70\n" for gate in range(1, 21))
    schedule = saved("flight,type,time,gate,passengers\n" + arrivals)
    crowd, walk = (means("pier.field", "--schedule", schedule, "--model", model) for model in ("crowd", "walk"))
    assert crowd["passengers_done"] == 1400
    assert crowd["passenger_time"] >= 3 * walk["passenger_time"]
