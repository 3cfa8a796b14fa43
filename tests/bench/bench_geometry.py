"""The one hand-written box tree, beside GEOS's."""

from measure import figure, measure


def main() -> None:
    results = {(tree, search): (float(seconds), hits)
               for tree, search, seconds, hits in map(str.split, measure("box_tree", repeats=1).out.splitlines())}
    for search, name in (("along", "the first box along a line"), ("nearest", "the 8 nearest boxes")):
        (ours, our_hits), (theirs, their_hits) = results["ours", search], results["geos", search]
        assert our_hits == their_hits
        figure(f"{name}: GEOS's STRtree, times ours", theirs / ours, at_least=1)


if __name__ == "__main__":
    main()
