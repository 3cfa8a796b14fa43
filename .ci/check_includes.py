"""Checks that includes run one way: tools, formats, libscenario, and within the library as USES says."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# A module may include those listed beside it, and whatever they may.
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
    "airport": ["schedule", "journey"],
    "assignment": ["airport"],
    "cbc": ["assignment"],
    "town": ["geometry"],
    "population": ["town", "study"],
    "damage": ["population"],
    "conversion": ["town"],
    "evacuation": ["damage", "journey"],
}
# The installed headers that are not named after their module.
MODULE_OF_HEADER = {"diagnostic": "core", "random": "core", "threads": "core", "statistics": "study"}
# Each heavy library stays where it belongs.
HOMES = {
    r"opencv2/": ("libscenario/recognition/",),
    r"(gdal|ogr|cpl)\w*\.h": ("formats/",),
    r"expat\.h": ("formats/xml/",),
    r"geos_c\.h": ("libscenario/geometry/",),
    r"(oneapi/)?tbb/": ("libscenario/core/",),
    r"(coin(-or)?/)?(Cbc|Osi|Clp|Coin)": ("libscenario/cbc/",),
    r"(fstream|iostream|filesystem|cstdio|unistd\.h)$": ("formats/", "tools/"),
}


def module_of(path: str) -> str:
    """The module of a file of the library, or else `formats` or `tools`."""
    parts = Path(path).parts
    if parts[0] != "libscenario":
        return parts[0]
    if parts[1] != "include":
        return parts[1]
    name = Path(parts[3]).stem  # Of a header, or of a folder of them.
    return MODULE_OF_HEADER.get(name, name)


def allowed(module: str) -> set[str]:
    if module in USES:
        return {module}.union(*map(allowed, USES[module]))
    return {*USES, "formats", module}


def fault(path: str, header: str) -> str | None:
    if "/include/" in path and not re.fullmatch(r"scenario/.*|\w+", header):
        return "an installed header includes only other installed ones and the standard library"
    if header.startswith("scenario/"):
        header = ("formats" if header.startswith("scenario/formats/") else "libscenario") + "/include/" + header
    if (ROOT / header).is_file():
        return None if module_of(header) in allowed(module_of(path)) else f"{module_of(path)} may not use it"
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
