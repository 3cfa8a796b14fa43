"""Checks that includes run one way: tools, formats, libscenario, and within the library as USES says."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# A room may include those listed beside it, and whatever they may.
USES: dict[str, list[str]] = {
    "core": [],
    "study": ["core"],
    "geometry": ["core"],
    "layout": ["geometry"],
    "recognition": ["layout"],
    "field": ["layout"],
    "crowd": ["field", "study"],
    "journey": ["crowd"],
    "schedule": ["core"],
    "day": ["schedule", "journey"],
    "checkpoints": ["day"],
    "assignment": ["day"],
    "map": ["geometry"],
    "population": ["map", "study"],
    "quake": ["population"],
    "conversion": ["map"],
    "evacuation": ["quake", "journey"],
}
# The installed headers that are not named after their room.
ROOM_OF_HEADER = {
    "diagnostic": "core", "random": "core", "threads": "core", "statistics": "study", "town": "map", "airport": "day",
    "checkpoints": "day", "roster": "journey",
}
# Each heavy library stays where it belongs.
HOMES = {
    r"opencv2/": ("libscenario/pedestrian/recognition/",),
    r"(gdal|ogr|cpl)\w*\.h": ("formats/",),
    r"expat\.h": ("formats/io/xml/",),
    r"geos_c\.h": ("libscenario/base/geometry/",),
    r"(oneapi/)?tbb/": ("libscenario/base/core/",),
    r"(coin(-or)?/)?(Cbc|Osi|Clp|Coin)": ("libscenario/airport/assignment/cbc/",),
    r"(fstream|iostream|filesystem|cstdio|unistd\.h)$": ("formats/", "tools/"),
}


def room_of(path: str) -> str:
    """The room of a file of the library, or else `formats` or `tools`."""
    parts = Path(path).parts
    if parts[0] != "libscenario":
        return parts[0]
    if parts[1] != "include":
        return parts[2]
    name = Path(parts[3]).stem  # Of a header, or of a folder of them.
    return ROOM_OF_HEADER.get(name, name)


def allowed(room: str) -> set[str]:
    if room in USES:
        return {room}.union(*map(allowed, USES[room]))
    return {*USES, "formats", room}


def fault(path: str, header: str) -> str | None:
    if "/include/" in path and not re.fullmatch(r"scenario/.*|\w+", header):
        return "an installed header includes only other installed ones and the standard library"
    if header.startswith("scenario/"):
        header = ("formats" if header.startswith("scenario/formats/") else "libscenario") + "/include/" + header
    if (ROOT / header).is_file():
        return None if room_of(header) in allowed(room_of(path)) else f"{room_of(path)} may not use it"
    for pattern, homes in HOMES.items():
        if re.match(pattern, header) and not path.startswith(homes):
            return "it belongs in " + " or ".join(homes)
    return None


def main() -> int:
    faults = []
    for file in sorted(file for top in ("libscenario", "formats", "tools") for file in (ROOT / top).rglob("*.[ch]pp")):
        path = file.relative_to(ROOT).as_posix()
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if (match := re.match(r'#include [<"](.*?)[>"]', line)) and (reason := fault(path, match[1])):
                faults.append(f"{path}:{number}: error: includes {match[1]}, but {reason}")
    print("\n".join(faults) or "includes run one way")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
