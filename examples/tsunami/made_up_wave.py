"""Writes a made-up tsunami for the sample town, as an ESRI grid of arrival times: python3 made_up_wave.py FILE.flt

It is no model of water. The sea lies to the west, and the wave runs furthest up a valley in the middle of the town.
"""

import math
import struct
import sys
from pathlib import Path

WEST, SOUTH, SIDE, COLUMNS, ROWS = 200, 200, 5, 140, 100  # In the map's own metres.
AT_SHORE = 840  # Seconds after the quake.
SPEED = 2.0  # Over land, in m/s.
NEVER = -9999


def arrival(x: float, y: float) -> float:
    reach = 620 + 110 * math.exp(-((y - 430) / 90) ** 2)
    return AT_SHORE + (x - WEST) / SPEED if x < reach else NEVER


def main(path: Path) -> None:
    times = [arrival(WEST + SIDE * (column + 0.5), SOUTH + SIDE * (row + 0.5))
             for row in reversed(range(ROWS)) for column in range(COLUMNS)]
    path.with_suffix(".hdr").write_text(f"ncols {COLUMNS}\nnrows {ROWS}\nxllcorner {WEST}\nyllcorner {SOUTH}\n"
                                        f"cellsize {SIDE}\nNODATA_value {NEVER}\nbyteorder LSBFIRST\n")
    path.write_bytes(struct.pack(f"<{len(times)}f", *times))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
