"""gisini-gen beside gzip, and how its time grows with people, buildings and rules."""

import json
from pathlib import Path

from measure import DATA, SOURCE, figure, has_data, measure

TOWN = SOURCE / "maps" / "town"
CENSUS = (TOWN / "mapdata.txt").read_text()
CENSUS = CENSUS[:CENSUS.index("\nset_allocation")].replace("reduction_ratio 0.5", "reduction_ratio 1")


def generate(town, people, rules=0):
    lines = [f"0:00-0:00 Building:{1 + i % 50} all {i % 80}-{i % 80 + 9} {1 / rules}" for i in range(rules)]
    block = "\n".join(["set_allocation", *lines, "end_set_allocation"])
    Path("mapdata.txt").write_text(f"{CENSUS}\ncivilian_num {people}\n{block}\n")
    return measure("gisini-gen", "-starttime", "5:46", town, "--mapdata", "mapdata.txt", "-o", "gisini.txt")


million = generate(TOWN, 10**6)
figure("a million civilians, s", million.seconds)
figure("  over gzip -1 on the result", million.seconds / measure("gzip", "-1kf", "gisini.txt").seconds, at_most=1)
figure("  memory, MB", million.megabytes, at_most=100)
# Linear growth gives 10; the rest allows for data that outgrows the caches.
figure("time for ten times the people (10 million)", generate(TOWN, 10**7).seconds / million.seconds, at_most=13)
for size in (10**4, 10**5):
    measure("mapgen", "--buildings", size, "-o", size, repeats=1)
growth = generate(10**5, 1000).seconds / generate(10**4, 1000).seconds
figure("time for ten times the buildings (100,000)", growth, at_most=13)
by_floor_space = generate(10**4, 10**6).cpu_seconds
header, *homes = Path("10000/buildings.csv").read_text().splitlines()
Path("10000/buildings.csv").write_text("\n".join([f"{header},residents", *(f"{row},{len(row)}" for row in homes)]))
figure("a million by residents, over by floor space", generate(10**4, 10**6).cpu_seconds / by_floor_space, at_most=1.1)
growth = generate(10**4, 10**5, 10**5).seconds / generate(10**4, 10**5, 10**4).seconds
figure("time for ten times the rules (100,000)", growth, at_most=13)
if has_data("maps/Kobe"):
    command = f"gisini-gen -starttime 5:46 '{DATA}/maps/Kobe'"
    measure("hyperfine", "-N", "--runs", 200, "--export-json", "kobe.json", command, repeats=1)
    figure("Kobe, median ms", json.loads(Path("kobe.json").read_text())["results"][0]["median"] * 1000)
