"""layoutgen --map on a generated town, and on one ten times as large."""

from measure import figure, measure


def cpu_seconds(buildings):
    town = f"town{buildings}"
    measure("mapgen", "--buildings", buildings, "-o", town, repeats=1)
    with open(f"{town}/shelters.csv", "w") as shelters, open(f"{town}/buildings.csv") as table:
        print("id", *(line.split(",")[0] for line in list(table)[1::100]), sep="\n", file=shelters)
    command = ["layoutgen", "--map", town, "--shelters", shelters.name, "-o", "streets.json"]
    return measure(*command, repeats=1).cpu_seconds


def main():
    small, large = cpu_seconds(4_000), cpu_seconds(40_000)
    figure("the streets of 40,000 buildings with 400 shelters: CPU seconds", large)
    figure("times those of a town a tenth the size", large / small, at_most=12)


if __name__ == "__main__":
    main()
