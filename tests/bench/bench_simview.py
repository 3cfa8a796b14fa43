"""What a frame of 10,000 passengers, or of a city, costs the page in Chromium, and what a stream costs the server."""

import json
import math
import random
import subprocess
from pathlib import Path

from measure import BUILD, SOURCE, figure, measure

PEOPLE = 10_000
FRAMES = 60


def write_recording(path: Path) -> None:
    """People circling all over the sample terminal, with every gate occupied and 60 flights on the board."""
    layout = json.loads((SOURCE / "maps/terminal/layout.json").read_text())
    width, height = layout["image-size"]
    gates = [str(gate) for gate in layout["gates"]["ids"]]
    draw = random.Random(1)
    # They stand in groups of 25, so that the crowding layer has work to do.
    groups = [(draw.uniform(0.1, 0.9) * width, draw.uniform(0.1, 0.9) * height) for _ in range(PEOPLE // 25)]
    homes = [(x + draw.gauss(0, 20), y + draw.gauss(0, 20)) for x, y in groups for _ in range(25)]
    flights = [
        {"id": str(i), "flightNum": f"W{i}", "from": "Riga", "dest": "Luton", "gateNum": gates[i % len(gates)],
         "status": "On Time" if i % 4 else "Delayed", "departure": f"2021-01-12T08:{i:02}:00"}
        for i in range(60)
    ]
    with path.open("w") as file:
        print(json.dumps({"format-version": 1, "layout": layout}), file=file)
        for index in range(FRAMES):
            passengers = [
                {"id": str(i), "x": round(x + 9 * math.cos(i + index), 1), "y": round(y + 9 * math.sin(i + index), 1),
                 "state": ("to-gate", "waiting", "to-exit")[i % 3], "flightId": str(i % 60)}
                for i, (x, y) in enumerate(homes)
            ]
            occupants = [{"gateId": gate, "flightId": str(i)} for i, gate in enumerate(gates)]
            frame = {"seconds": 10 * index, "passengers": passengers, "flights": flights, "gates": occupants}
            print(json.dumps(frame, separators=(",", ":")), file=file)


def frame_costs(path: Path, name: str, ratio: int) -> str:
    """Prints them, and gives the number of people that the page showed."""
    command = ["env", f"SCENARIO_BUILD={BUILD}", "node", f"{BUILD}/web/dist-browser/frame_time.js"]
    cost = json.loads(subprocess.check_output([*command, path, str(ratio)]))
    figure(f"frames fetched for each one drawn, at pixel ratio {ratio}", cost["fresh"])
    figure(f"ms of the page's script for {name} at pixel ratio {ratio}", cost["script"], at_most=16)
    figure(f"ms of its whole main thread for {name} at pixel ratio {ratio}", cost["thread"], at_most=16)
    return str(cost["people"])


def main() -> None:
    path = Path("crowded.frames")
    write_recording(path)
    for ratio in (1, 2):
        assert frame_costs(path, f"a frame of {PEOPLE:,}", ratio) == f"{PEOPLE:,}"

    measure("sh", "-c", """mapgen --buildings 100000 -o city && echo civilian_num 1000000 > city/mapdata.txt &&
        gisini-gen -starttime 12:00 city --refuges 1000 -o gisini.txt &&
        evacsim city --gisini gisini.txt --format frames | head -n 61 > city.frames""", repeats=1)
    frame_costs(Path("city.frames"), "a city's frame", 2)

    server = measure("simview", "--check", path)
    megabytes = path.stat().st_size / 1e6
    figure("MB of frames that the server checks and stores in a CPU second", megabytes / server.cpu_seconds)
    figure("MB of memory for that", server.megabytes)


if __name__ == "__main__":
    main()
