"""layoutgen on the 149-megapixel Luton pictures, beside decoding alone."""

import itertools
import json

from measure import DATA, figure, has_data, measure

LUTON_OBJECTS = (
    "248,206,204 restaurant;218,232,252 shop;213,232,212 general;225,213,231 services;204,204,204 route;"
    "245,245,245 checkin;204,0,204 toilets nofill;153,255,255 info;0,76,153 rest-space nofill"
)
UNUSED = [f"{r},{g},{b} unused-{r}-{g}-{b}" for r, g, b in itertools.product(range(20, 255, 32), repeat=3)]


def main() -> None:
    for name, most in (("luton.png", 1.5), ("luton-q90.jpg", 3)):
        if not has_data(f"airport/{name}"):
            continue
        picture = DATA / "airport" / name
        decoding = measure("decode_picture", picture)
        figure(f"{name}: decoding alone, s", decoding.seconds)
        for extra in (UNUSED[:0], UNUSED):
            cost = measure("layoutgen", picture, "--objects", ";".join([LUTON_OBJECTS, *extra]))
            assert len(json.loads(cost.out)["gates"]["ids"]) == 29
            run = f"{name}, {12 + len(extra)} legend entries"
            figure(f"{run}: whole run, s", cost.seconds)
            figure(f"{run}: time over decoding alone", cost.seconds / decoding.seconds, at_most=most)
            figure(f"{run}: memory, MB", cost.megabytes, at_most=400)


if __name__ == "__main__":
    main()
