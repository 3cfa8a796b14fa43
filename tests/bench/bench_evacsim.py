"""evacsim on one thread, beside gisini-gen, and how its time grows with the city."""

import json
from array import array
from pathlib import Path

from measure import DATA, SOURCE, figure, has_data, measure

CENSUS = (SOURCE / "maps/town/mapdata.txt").read_text()
CENSUS = CENSUS[CENSUS.index("# Percentages for ages"):CENSUS.index("\nset_allocation")]


def populate(town, people, *options):
    Path("mapdata.txt").write_text(f"{CENSUS}\ncivilian_num {people}\n")
    return measure("gisini-gen", "-starttime", "12:00", town, "--mapdata", "mapdata.txt", "-o", "gisini.txt", *options)


def evacuate(town, *options, repeats=1):
    return measure("evacsim", town, "--gisini", "gisini.txt", "--threads", 1, *options, repeats=repeats)


def write_wave(report):
    """In cells of 10 m. It enters from the west after 2 minutes, at 5 m/s, and covers a third of the city."""
    xs, ys = ([shelter[axis] for shelter in report["shelters"]] for axis in "xy")
    west, south, side = min(xs) - 500, min(ys) - 500, int(max(max(xs) - min(xs), max(ys) - min(ys)) / 10) + 100
    row = array("f", (20 + 2 * i if i < 50 + (side - 100) / 3 else -9999 for i in range(side)))
    Path("wave.flt").write_bytes((row * side).tobytes())
    Path("wave.hdr").write_text(f"ncols {side}\nnrows {side}\nxllcorner {west}\nyllcorner {south}\ncellsize 10\n"
                                "NODATA_value -9999\nbyteorder LSBFIRST\n")


# A shelter takes in 1,000 people on average, so with 800 places each they all fill, and a fifth find no room.
CAPACITIES = {"no capacities": "", "20% spare places": 1200, "20% too few places": 800}
costs = {}
for size in (10**4, 10**5):
    measure("mapgen", "--buildings", size, "-o", size, repeats=1)
    placing = populate(size, 10 * size, "--refuges", size // 100)
    with open("gisini.txt") as lines:
        refuges = [line.strip().removeprefix("Refuge=") for line in lines if line.startswith("Refuge=")]
    for name, capacity in CAPACITIES.items():
        Path("shelters.csv").write_text("id,capacity\n" + "".join(f"{refuge},{capacity}\n" for refuge in refuges))
        costs[name, size] = evacuate(size, "--shelters", "shelters.csv", repeats=3 if size < 10**5 else 1)
for name in CAPACITIES:
    city = costs[name, 10**5]
    figure(f"a million people, 100,000 buildings, 1,000 shelters, {name}, s", city.cpu_seconds)
    figure("  over gisini-gen placing them", city.cpu_seconds / placing.cpu_seconds, at_most=15)
    figure("  over a tenth of the city", city.cpu_seconds / costs[name, 10**4].cpu_seconds, at_most=15)
    figure("  memory, MB", city.megabytes, at_most=1000)

Path("shelters.csv").write_text("id,vertical\n" + "".join(f"{refuge},yes\n" for refuge in refuges))
same_walk = ["--shelters", "shelters.csv", "--who", "all", "--reaction", "30-120"]
calm = evacuate(10**5, *same_walk, repeats=2)
write_wave(json.loads(calm.out))
for name, options in {"the same people and shelters": same_walk, "its own defaults": []}.items():
    city = evacuate(10**5, "--hazard", "wave.flt", *options, repeats=2)
    figure(f"with a hazard and {name}, over no hazard", city.cpu_seconds / calm.cpu_seconds, at_most=4 / 3)
    figure("  people caught", json.loads(city.out)["metrics"]["caught"]["mean"])

if has_data("maps/Kobe_4"):
    kobe = DATA / "maps/Kobe_4"
    populate(kobe, 20_000, "--refuges", 5)
    command = f"evacsim '{kobe}' --gisini gisini.txt --threads 1"
    measure("hyperfine", "-N", "--runs", 10, "--export-json", "kobe.json", command, repeats=1)
    [timing] = json.loads(Path("kobe.json").read_text())["results"]
    seconds = timing["user"] + timing["system"]
    figure("Kobe_4 with 20,000 people, CPU ms", seconds * 1000)
