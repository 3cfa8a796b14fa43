"""quakesim against the survey after L'Aquila, for scenario-validation(7). Run this file to print the table, and to
draw the plot."""

import json
import sys
from pathlib import Path

import numpy
import pytest
from shapely.geometry import Point, Polygon

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from harness import SOURCE, data, rows, run  # noqa: E402


def quake(form):
    return run("quakesim", "--exposure", data("earthquake/laquila-buildings.csv"), "--rupture",
               data("earthquake/laquila-rupture.json"), "--mechanism", "normal", "--format", form).out


def survey():
    buildings = rows(data("earthquake/laquila-buildings.csv").read_text())
    return buildings, numpy.array([int(row["survey_grade"]) >= 4 for row in buildings])


def municipalities():
    """The number of buildings in each, and the percentages that were destroyed and that are expected to be."""
    buildings, destroyed = survey()
    names = numpy.array([row["district"] for row in buildings])
    found = [(names == row["district"], float(row["destroyed"])) for row in rows(quake("districts"))]
    return numpy.array([(own.sum(), 100 * destroyed[own].mean(), 100 * mean / own.sum()) for own, mean in found]).T


def distance_lines():
    buildings, destroyed = survey()
    expected = numpy.array([float(row["p_destroyed"]) for row in rows(quake("buildings"))])

    def in_km(lon, lat, *_):
        return 111.195 * (float(lon) - 13.4) * numpy.cos(numpy.radians(float(lat))), 111.195 * float(lat)

    rupture = json.loads(data("earthquake/laquila-rupture.json").read_text())
    ring = rupture["features"][0]["geometry"]["coordinates"][0][0]
    fault = Polygon([in_km(*corner) for corner in ring])
    band = numpy.searchsorted([0, 5, 10, 20],
                              [fault.distance(Point(in_km(row["lon"], row["lat"]))) for row in buildings])
    cells = {"Buildings": [f"{(band == i).sum():,}" for i in range(5)]}
    for name, values in {"Destroyed in the survey, %": destroyed, "Expected, %": expected}.items():
        cells[name] = [f"{100 * values[band == i].mean():.1f}" for i in range(5)]
    return [f"| {name} | {' | '.join(line)} |" for name, line in cells.items()]


def test_the_total_is_the_formulas_and_the_surveys_lies_in_its_range():
    found = json.loads(quake("report"))["metrics"]["destroyed"]
    assert found["mean"] == pytest.approx(6751, rel=0.05)
    assert found["range90"][0] < survey()[1].sum() == 5793 < found["range90"][1]


def test_the_municipalities_correlate():
    _, surveyed, expected = municipalities()
    assert numpy.corrcoef(surveyed, expected)[0, 1] >= 0.7


def test_the_validation_page_has_todays_table():
    page = (SOURCE / "man/scenario-validation.7.md").read_text().splitlines()
    assert [line for line in distance_lines() if line not in page] == []


def main():
    import matplotlib.pyplot as plt

    print(*distance_lines(), json.loads(quake("report"))["metrics"]["destroyed"], sep="\n")
    sizes, surveyed, expected = municipalities()
    print("correlation of the percentages", numpy.corrcoef(surveyed, expected)[0, 1], "and of the counts",
          numpy.corrcoef(sizes * surveyed, sizes * expected)[0, 1])
    plt.switch_backend("agg")
    figure, axes = plt.subplots(figsize=(5.5, 5), layout="tight")
    top = 1.1 * max(surveyed.max(), expected.max())
    axes.plot([0, top], [0, top], "k--", lw=1, label="equal")
    axes.scatter(expected, surveyed, s=sizes / 15, alpha=0.6, clip_on=False)
    axes.scatter([], [], s=1000 / 15, alpha=0.6, color="tab:blue", label="a municipality of 1,000 buildings")
    axes.set(xlabel="expected to be destroyed, %", ylabel="destroyed in the survey, %", title="L'Aquila, 2009",
             xlim=(0, top), ylim=(0, top))
    axes.legend(loc="upper left")
    figure.savefig(SOURCE / "man/pictures/validation-laquila.png", dpi=90)


if __name__ == "__main__":
    main()
