"""quakesim on a city, beside gisini-gen placing its people; and on a table of points, beside a tenth of it."""

import random
from pathlib import Path

from measure import Cost, figure, measure

measure("mapgen", "--buildings", 10**5, "-o", "city", repeats=1)
Path("city/mapdata.txt").write_text("civilian_num 1000000\n")
placing = measure("gisini-gen", "-starttime", "5:46", "city", "-o", "gisini.txt")
command = ["quakesim", "city", "--gisini", "gisini.txt", "--pga", 0.6, "--threads", 1]
one = measure(*command, "--replications", 1)
many = measure(*command, "--replications", 51, repeats=1)
each = (many.cpu_seconds - one.cpu_seconds) / 50
figure("a replication for 100,000 buildings and a million people, CPU s", each)
figure("  over gisini-gen placing them", each / placing.cpu_seconds, at_most=1)
figure("  a whole run of one, with reading its files, over the same", one.cpu_seconds / placing.cpu_seconds)
figure("  memory, MB", many.megabytes, at_most=500)


def shake_points(count: int, form: str) -> Cost:
    draw = random.Random(1)
    Path("points.csv").write_text("lon,lat,structure,vs30,people,district\n" + "".join(
        f"{draw.uniform(13, 14):.5f},{draw.uniform(42, 42.6):.5f},URML,{draw.randint(200, 800)},2,d{i % 50}\n"
        for i in range(count)))
    return measure("quakesim", "--exposure", "points.csv", "--magnitude", 6.3, "--epicentre", "13.4,42.3", "--format",
                   form,
                   "--threads", 1, repeats=2)


for form in ("report", "districts", "buildings"):
    tenth, whole = (shake_points(count, form) for count in (30_000, 300_000))
    figure(f"100 earthquakes for 300,000 points, as {form}, CPU s", whole.cpu_seconds)
    figure("  over a tenth of the points", whole.cpu_seconds / tenth.cpu_seconds, at_most=12)
    figure("  memory, MB", whole.megabytes)
