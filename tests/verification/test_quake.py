"""The earthquake figures of scenario-validation(7). Run this file to print them."""

import json
from collections import Counter, defaultdict

from harness import SOURCE, data, rows, run
from rescue import load

REPLICATIONS = 20
SHAKINGS = {"0.3 g": ["--pga", 0.3], "0.5 g": ["--pga", 0.5], "its own, 0.87 to 0.97 g": []}
# The least and the most metres of width, and the slope and the intercept of Tokyo's regression.
STREET_CLASSES = [(3.5, 5.5, 0.3514, 13.189), (5.5, 13, 0.2229, -1.5026)]


def quake(*options):
    kobe = data("maps/Kobe")
    census = json.loads(run("mapdata-parse", kobe / "mapdata.txt").out) | {"civilian_reduction_ratio": 1}
    scenario = run("gisini-gen", "-starttime", "5:00", kobe, "--mapdata", "-", stdin=json.dumps(census)).out
    places = [int(line[9:].split(",")[0]) for line in scenario.splitlines() if line.startswith("Civilian=")]
    table = run("quakesim", kobe, "--gisini", "-", "--format", "damage", "--replications", REPLICATIONS, *options,
                stdin=scenario).out
    return places, rows(table)


def links(roads):
    """The map's roads, joined into runs from one crossing to the next."""
    at_node = defaultdict(list)
    for ident, road in roads.items():
        at_node[road["head"]].append(ident)
        at_node[road["tail"]].append(ident)
    run_of = {ident: frozenset([ident]) for ident in roads}
    for meeting in at_node.values():
        if len(meeting) == 2:
            joined = run_of[meeting[0]] | run_of[meeting[1]]
            run_of.update(dict.fromkeys(joined, joined))
    return set(run_of.values())


def street_rows():
    _, roads, buildings = load(data("maps/Kobe"))
    for name, options in SHAKINGS.items():
        table = quake(*options)[1]
        states = Counter(row["state"] for row in table if row["kind"] == "building")
        damage = 100 * (states["collapsed"] + states["moderate"] / 2) / len(buildings) / REPLICATIONS
        tight = {(int(row["replication"]), int(row["id"])) for row in table if float(row["width"] or "inf") <= 3}
        cells = [name, f"{damage:.0f}"]
        for least, most, slope, intercept in STREET_CLASSES:
            runs = [link for link in links(roads) if least <= min(roads[i]["width"] for i in link) / 1000 < most]
            lost = sum(any((r + 1, i) in tight for i in link) for link in runs for r in range(REPLICATIONS))
            cells += [f"{100 * lost / len(runs) / REPLICATIONS:.0f}", f"{slope * damage + intercept:.0f}"]
        yield cells


def death_rows():
    wooden = {ident for ident, building in load(data("maps/Kobe"))[2].items() if building["code"] == 0}
    for name in ("kobe", "hazus"):
        places, table = quake("--fragility", name)
        destroyed = sum(row["state"] in ("complete", "collapsed") and int(row["id"]) in wooden for row in table)
        dead = sum(row["state"] == "dead" and places[int(row["id"]) - 1] in wooden for row in table)
        occupants = sum(place in wooden for place in places) / len(wooden)
        yield [f"`{name}`", f"{occupants:.2f}", f"{dead / destroyed:.3f}", f"{dead / destroyed * 2.5 / occupants:.3f}"]


def table_lines():
    return [f"| {' | '.join(cells)} |" for cells in (*street_rows(), *death_rows())]


def test_the_validation_page_has_todays_figures():
    page = (SOURCE / "man/scenario-validation.7.md").read_text().splitlines()
    assert [line for line in table_lines() if line not in page] == []


def test_blocked_links_are_within_eight_points_of_tokyos():
    gaps = [abs(int(cells[column]) - int(cells[column + 1])) for cells in street_rows() for column in (2, 4)]
    assert sum(gaps) / len(gaps) <= 8


if __name__ == "__main__":
    print("\n".join(table_lines()))
