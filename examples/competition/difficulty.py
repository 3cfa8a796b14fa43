"""Prints a row of CSV for each summary of gisini-gen that is named."""

import json
import sys
from pathlib import Path

COLUMNS = ["seed", "civilians", "rescuers", "beds", "buried", "buried_per_rescuer", "buried_per_bed"]

print(*COLUMNS, sep=",")
for name in sys.argv[1:]:
    summary = json.loads(Path(name).read_text())
    if summary["difficulty"] is None:
        sys.exit(f"{name} has no difficulty, since there is no config folder beside the map")
    values = summary | summary["difficulty"]
    print(*("" if values[column] is None else round(values[column], 2) for column in COLUMNS), sep=",")
