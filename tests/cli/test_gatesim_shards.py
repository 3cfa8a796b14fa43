"""--shard and --merge, and the sweep that examples/ builds on them."""

import json
import shutil
from pathlib import Path

import pytest
from airport import HAND_DAY, saved
from harness import SOURCE, refused, run

SWEEP = SOURCE / "examples/sweep"


def study(*more, replications=7):
    gates = saved("gate,walk\n1,100\n2,400\n3,2500\n", "g.csv")
    return ["--schedule", saved(HAND_DAY), "--gate-table", gates, "--replications", replications, *more]


def shards(count, *arguments, name="shard"):
    for number in range(1, count + 1):
        run("gatesim", *arguments, "--shard", f"{number}/{count}", "-o", f"{name}{number}")
    return [f"{name}{number}" for number in range(1, count + 1)]


@pytest.mark.parametrize("form", ["report", "days", "flights", "passengers", "html"])
def test_merged_shards_are_the_bytes_of_one_run(form):
    comparison = [] if form in ("flights", "passengers") else ["--compare-policy", "nearest-free"]
    options = study("--format", form, *comparison)
    assert run("gatesim", "--merge", *reversed(shards(3, *options))).stdout == run("gatesim", *options).stdout


def test_shards_may_be_empty_piped_and_merged_into_another_format():
    options = ["--gate-count", 9, "--replications", 2]
    joined = b"".join(Path(name).read_bytes() for name in shards(4, *options))
    days = run("gatesim", *options, "--format", "days").out
    assert run("gatesim", "--merge", "--format", "days", stdin=joined).out == days
    assert "run them with --format flights" in refused("gatesim", "--merge", "--format", "flights", stdin=joined)


def test_a_missing_repeated_cut_or_damaged_shard_is_refused_by_number():
    one, two, three = shards(3, *study())
    assert "shard 2 of 3 is missing" in refused("gatesim", "--merge", one, three)
    assert "shard 3 is repeated" in refused("gatesim", "--merge", one, two, three, three)
    assert "day.csv:1: error: this is not a shard" in refused("gatesim", "--merge", one, "day.csv")
    refused("gatesim", "--merge", one, two, three, "--seed", 2, status=2)
    whole = Path(two).read_text()
    for text, message in ((whole[:-20], "shard 2 is cut short"), (whole.replace('"metrics"', '"m"'), "shard2:2: error"),
                          (whole.replace('"format-version":3', '"format-version":9'), "format-version 9")):
        assert message in refused("gatesim", "--merge", one, saved(text, two), three)


@pytest.mark.parametrize("change", [["--seed", 2], ["--buffer", 5], ["--policy", "nearest-free"], ["--model", "gates"]])
def test_a_foreign_shard_is_refused_by_number(change):
    _, two, three = shards(3, *study())
    run("gatesim", *study(*change), "--shard", "1/3", "-o", "odd")
    assert "odd:1: error: shard 1 is of another study" in refused("gatesim", "--merge", "odd", two, three)


def test_another_build_is_only_a_warning():
    one, two = shards(2, *study())
    saved(Path(two).read_text().replace('"build":"', '"build":"old '), two)
    merged = run("gatesim", "--merge", one, two)
    assert "warning: shard 2 comes from another build" in merged.err
    assert merged.stdout == run("gatesim", *study()).stdout


@pytest.mark.parametrize("sample", ["gatesim-share.jsonl", "gatesim-shard-2.jsonl"])
def test_the_first_samples_still_merge(sample):
    merged = json.loads(run("gatesim", "--merge", SOURCE / "tests/samples" / sample).out)
    assert merged["metrics"]["total_delay"] == {"mean": 64, "ci95": [64, 64], "range90": [64, 64]}
    assert [gate["gate_wait"]["mean"] for gate in merged["gates"]] == [50, 14, 0]


def test_metrics_are_found_by_name_and_one_that_a_shard_lacks_is_null():
    header, *days, end = map(json.loads, run("gatesim", *study(), "--shard", "1/1").out.splitlines())
    for day in days:
        day["metrics"] = {"unknown": 1, **dict(reversed(day["metrics"].items()))}
        del day["metrics"]["mean_walk"]
    merged = json.loads(run("gatesim", "--merge", stdin="\n".join(map(json.dumps, [header, *days])).encode()
                            + b'\n{"end":true}').out)
    whole = json.loads(run("gatesim", *study()).out)
    assert end == {"end": True}
    assert merged["metrics"] == whole["metrics"] | {"mean_walk": {"mean": None, "ci95": None, "range90": None}}


def test_the_first_columns_of_days_keep_their_places_in_a_comparison():
    first = (SOURCE / "tests/samples/reports/days-1.csv").read_text().splitlines()[0].split(",")
    today = run("gatesim", *study("--format", "days", "--compare-policy", "nearest-free")).out.splitlines()[0]
    assert today.split(",")[:29] == first + [f"difference_{name}" for name in first[1:]]


@pytest.mark.parametrize("command", [
    ["make", "-j", 2, "-f", SWEEP / "Makefile", "SHARDS=3"], [SWEEP / "with-parallel"]], ids=["make", "parallel"])
def test_a_sweep_resumes_where_it_was_killed(command, tmp_path):
    if command[0] != "make" and not shutil.which("parallel"):
        pytest.skip("GNU parallel is not installed")
    settings = {"REPLICATIONS": "10", "SHARDS": "3", "PARALLEL_HOME": str(tmp_path)}
    run(*command, env=settings)
    first, kept = Path("report.json").read_text(), Path("shard-1-of-3.jsonl").stat().st_mtime_ns
    for lost in ("report.json", "shard-2-of-3.jsonl"):
        Path(lost).unlink()
    run(*command, env=settings)
    assert Path("shard-1-of-3.jsonl").stat().st_mtime_ns == kept
    assert Path("report.json").read_text() == first == run(
        "gatesim", "terminal.field", "--schedule", "plan.csv", "--model", "walk", "--replications", 10,
        "--policy", "nearest-free", "--compare-policy", "fixed").out
