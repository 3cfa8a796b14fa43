"""The paper's default day on Luton: the crowd model beside crowdsim's dense benchmark, and the walk model beside it."""

import csv
import io
import json
from pathlib import Path

from measure import DATA, figure, has_data, measure

LUTON = ["--scale", 0.076, "--entrance", "12482,6260", "--exit", "12006,6260"]


def gatesim(*arguments, repeats=3):
    return measure("gatesim", "--threads", 1, *arguments, repeats=repeats)


def seconds_a_day(days, *arguments):
    """Loading aside: what each further replication adds."""
    many = gatesim(*arguments, "--replications", days + 1, repeats=5).seconds
    return (many - gatesim(*arguments, repeats=5).seconds) / days


def write_gate_tables():
    """Luton's gates with their walks, once and ten times over."""
    distances = measure("pathfield", "luton.json", *LUTON, "--format", "distances", "--cell", 0.5, repeats=1).out
    rows = csv.DictReader(io.StringIO(distances))
    walks = [row["metres"] for row in rows if row["from"] == "entrance" and row["to"].startswith("gate:")]
    for path, copies in (("gates.csv", 1), ("many-gates.csv", 10)):
        Path(path).write_text("gate,walk\n" + "".join(f"{gate},{walk}\n" for gate, walk in enumerate(walks * copies)))


def main():
    if not has_data("airport/luton-layout.json"):
        return
    Path("luton.json").symlink_to(DATA / "airport/luton-layout.json")
    measure("pathfield", "luton.json", *LUTON, "-o", "luton.field", repeats=1)

    loading = gatesim("luton.field", "--flights", 1, "--passengers", 0).seconds
    crowd = gatesim("luton.field", repeats=2)
    crowd_seconds = crowd.seconds - loading
    steps_a_second = json.loads(crowd.out)["agent_steps"] / crowd_seconds
    dense = max(float(measure("crowd_steps", 10_000, 1, 1, 40, repeats=1).out) for _ in range(3))
    figure("a crowd day on Luton, one thread: seconds", crowd_seconds, at_most=10)
    figure("its memory: MB", crowd.megabytes, at_most=400)
    figure("its million agent-steps/s", steps_a_second / 1e6)
    figure("times crowdsim's dense benchmark", steps_a_second / dense, at_least=1)
    few = ["luton.field", "--flights", 2]
    idle = gatesim(*few, "--length", 1_440_000).seconds / gatesim(*few).seconds
    figure("four flights over 1,000 days: time, times those flights in one day", idle, at_most=2)

    walk_seconds = seconds_a_day(1000, "luton.field", "--model", "walk")
    figure("a walk day on Luton: milliseconds", walk_seconds * 1000)
    figure("times cheaper than a crowd day", crowd_seconds / walk_seconds, at_least=2000)
    write_gate_tables()
    small = seconds_a_day(1000, "--gate-table", "gates.csv")
    large = seconds_a_day(100, "--gate-table", "many-gates.csv", "--flights", 1000)
    figure("ten times the flights on ten times the gates: times the cost", large / small, at_most=12)


if __name__ == "__main__":
    main()
