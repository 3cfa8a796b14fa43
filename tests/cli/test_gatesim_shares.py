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


def shares(count, *arguments, name="share"):
    for number in range(1, count + 1):
        run("gatesim", *arguments, "--shard", f"{number}/{count}", "-o", f"{name}{number}")
    return [f"{name}{number}" for number in range(1, count + 1)]


@pytest.mark.parametrize("form", ["report", "days", "flights", "passengers", "html"])
def test_merged_shares_are_the_bytes_of_one_run(form):
    comparison = [] if form in ("flights", "passengers") else ["--compare-policy", "nearest-free"]
    options = study("--format", form, *comparison)
    assert run("gatesim", "--merge", *reversed(shares(3, *options))).stdout == run("gatesim", *options).stdout


def test_shares_may_be_empty_piped_and_merged_into_another_format():
    options = ["--gate-count", 9, "--replications", 2]
    joined = b"".join(Path(name).read_bytes() for name in shares(4, *options))
    days = run("gatesim", *options, "--format", "days").out
    assert run("gatesim", "--merge", "--format", "days", stdin=joined).out == days
    assert "run them with --format flights" in refused("gatesim", "--merge", "--format", "flights", stdin=joined)


def test_a_missing_repeated_cut_or_damaged_share_is_refused_by_number():
    one, two, three = shares(3, *study())
    assert "share 2 of 3 is missing" in refused("gatesim", "--merge", one, three)
    assert "share 3 is repeated" in refused("gatesim", "--merge", one, two, three, three)
    assert "day.csv:1: error: this is not a share" in refused("gatesim", "--merge", one, "day.csv")
    refused("gatesim", "--merge", one, two, three, "--seed", 2, status=2)
    whole = Path(two).read_text()
    for text, message in ((whole[:-20], "share 2 is cut short"), (whole.replace('"metrics"', '"m"'), "share2:2: error"),
                          (whole.replace('"format-version":1', '"format-version":9'), "format-version 9")):
        assert message in refused("gatesim", "--merge", one, saved(text, two), three)


@pytest.mark.parametrize("change", [["--seed", 2], ["--buffer", 5], ["--policy", "nearest-free"], ["--model", "gates"]])
def test_a_foreign_share_is_refused_by_number(change):
    _, two, three = shares(3, *study())
    run("gatesim", *study(*change), "--shard", "1/3", "-o", "odd")
    assert "odd:1: error: share 1 is of another study" in refused("gatesim", "--merge", "odd", two, three)


def test_another_build_is_only_a_warning():
    one, two = shares(2, *study())
    saved(Path(two).read_text().replace('"build":"', '"build":"old '), two)
    merged = run("gatesim", "--merge", one, two)
    assert "warning: share 2 comes from another build" in merged.err
    assert merged.stdout == run("gatesim", *study()).stdout


def test_the_first_sample_still_merges():
    merged = json.loads(run("gatesim", "--merge", SOURCE / "tests/samples/gatesim-share.jsonl").out)
    assert merged["metrics"]["total_delay"] == {"mean": 64, "ci95": [64, 64]}


@pytest.mark.parametrize("command", [
    ["make", "-j", 2, "-f", SWEEP / "Makefile", "SHARES=3"], [SWEEP / "with-parallel"]], ids=["make", "parallel"])
def test_a_sweep_resumes_where_it_was_killed(command, tmp_path):
    if command[0] != "make" and not shutil.which("parallel"):
        pytest.skip("GNU parallel is not installed")
    settings = {"REPLICATIONS": "10", "SHARES": "3", "PARALLEL_HOME": str(tmp_path)}
    run(*command, env=settings)
    first, kept = Path("report.json").read_text(), Path("share-1-of-3.jsonl").stat().st_mtime_ns
    for lost in ("report.json", "share-2-of-3.jsonl"):
        Path(lost).unlink()
    run(*command, env=settings)
    assert Path("share-1-of-3.jsonl").stat().st_mtime_ns == kept
    assert Path("report.json").read_text() == first == run(
        "gatesim", "terminal.field", "--schedule", "plan.csv", "--model", "walk", "--replications", 10,
        "--policy", "nearest-free", "--compare-policy", "fixed").out
