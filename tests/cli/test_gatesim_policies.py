"""Gates that change during the day, and the examples that build on --policy and --score."""

import json
import sys
import time
from pathlib import Path

import jsonschema
import pytest
from airport import HAND_DAY, corridor_field, flights, means, report, saved, table
from harness import SOURCE, refused, run
from pytest import approx

EXAMPLES = SOURCE / "examples"


@pytest.fixture(scope="module")
def corridor(tmp_path_factory):
    return corridor_field(tmp_path_factory.mktemp("field"), length=1000)


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    path = tmp_path_factory.mktemp("field") / "terminal.field"
    run("pathfield", SOURCE / "maps/terminal/layout.json", "--cell", 0.5, "-o", path)
    return path


def always(answer):
    """A policy that keeps what it is told in seen.jsonl."""
    return f"""while read -r line; do printf '%s\\n' "$line" >> seen.jsonl; echo '{answer}'; done"""


def seen():
    return [json.loads(line) for line in Path("seen.jsonl").read_text().splitlines()]


def test_nearest_free_moves_only_those_who_would_wait():
    gates = saved("gate,walk\n1,100\n2,900\n3,200\n4,5000\n", "g.csv")
    schedule = "flight,type,time,gate,pinned\n" + "".join(
        f"{name},arrival,1:0{index},1,{'yes' if name == 'P' else ''}\n" for index, name in enumerate("ABCDPE"))
    day = flights(schedule, "--gate-table", gates, "--policy", "nearest-free")
    assert [(day[name]["gate"], day[name]["gate_in"]) for name in "ABCDPE"] == [
        ("1", 60), ("3", 61), ("2", 62), ("4", 63), ("1", 85), ("3", 86)]
    result = report("--schedule", "day.csv", "--gate-table", gates, "--policy", "nearest-free",
                    "--compare-policy", "fixed")
    assert result["difference"]["gate_changes"]["mean"] == 4
    assert result["difference"]["gate_wait"]["mean"] == 21 + 21 - (24 + 48 + 72 + 96 + 120)


def test_a_policy_gets_the_state_and_the_cost_so_far():
    found = means("--schedule", saved(HAND_DAY), "--policy", always("null"), "--replications", 2)
    assert (found["total_delay"], found["gate_changes"]) == (64, 0)
    schema = json.loads((SOURCE / "formats/schemas/gatesim-decision.schema.json").read_text())
    for decision in [*seen(), json.loads((SOURCE / "tests/samples/gatesim-decision.json").read_text())]:
        jsonschema.validate(decision, schema)
    requests = [line for line in seen() if line["replication"] == 1 and line["reason"] == "request"]
    assert [(line["flight"]["name"], line["time"], line["cost"]["gate_wait"]) for line in requests] == [
        ("D3", 15, 0), ("A1", 60, 0), ("D1", 70, 0), ("A2", 80, 10), ("A3", 90, 25), ("D2", 101, 36)]
    assert [(gate["free"], gate["wait"], gate["occupant"], gate["queue"]) for gate in requests[3]["gates"]] == [
        (False, 35, "A1", 1), (True, 0, None, 0), (True, 0, None, 0)]
    assert [line["last_day"]["total_delay"] for line in seen() if "last_day" in line] == [64]


@pytest.mark.parametrize("answer", ['{"gate": "3"}', '{"gate": 3}', '"3"', "3"])
def test_a_policy_answers_with_a_gate(answer):
    assert {row["gate"] for row in flights(HAND_DAY, "--policy", always(answer)).values()} == {"3"}


@pytest.mark.parametrize("model", ["walk", "crowd"])
def test_passengers_already_walking_turn_round(corridor, model):
    """At 1:30 the gate changes from x = 1000 to x = 250."""
    schedule = saved("flight,type,time,gate,passengers\nD,departure,2:00,4,30\n")
    options = [corridor, "--schedule", schedule, "--model", model, "--policy", always(1)]
    people = table("passengers", *options)
    reached = [min(997, max(0, 90 - row["spawn"]) * 60 * row["speed"]) for row in people]
    assert min(reached) == 0 and max(reached) == 997 and any(300 < metres < 900 for metres in reached)
    expected = [max(247, 2 * metres - 249) for metres in reached]
    assert [row["walk"] for row in people] == approx(expected, rel=0.04)
    assert means(*options)["extra_walk"] == approx(sum(expected) - 247 * 30, rel=0.04)
    assert means(*options, "--announce")["extra_walk"] == 0


@pytest.mark.parametrize("model", ["walk", "crowd"])
def test_a_policy_may_send_people_to_and_from_the_bus(corridor, model):
    schedule = saved("flight,type,time,gate,passengers\nD,departure,2:00,1,9\nE,departure,2:00,remote,9\n")
    policy = "read -r line; echo remote; read -r line; echo 1"
    people = table("passengers", corridor, "--schedule", schedule, "--model", model, "--policy", policy)
    for row in people:
        journey = 20 if row["flight"] == "D" else 247 / row["speed"] / 60
        assert row["done"] == approx(max(90, row["spawn"]) + journey, abs=0.3)


@pytest.mark.parametrize("policy, message", [
    ("exit 3", "exited with status 3 before it answered decision 1 (flight 'D3' at 0:15)"),
    ("no-such-policy", "exited with status 127"),
    ("read -r line; echo 1; kill -9 $$", "killed by signal 9 before it answered decision 2"),
    ("sleep 100 & sleep 100", "did not answer decision 1"),
    (always('{"gate": "99"}'), "<policy>:1: error"),
    (always("thinking..."), "the answer 'thinking...' names no gate"),
    (always('{"gate": true}'), "not a gate")])
def test_a_failing_policy_ends_the_run(policy, message):
    start = time.monotonic()
    assert message in refused("gatesim", "--schedule", saved(HAND_DAY), "--policy", policy, "--policy-timeout", 2)
    assert time.monotonic() - start < 30


def test_a_policy_may_not_break_a_gates_rules():
    error = refused("gatesim", "--schedule", saved("flight,type,time,gate,size\nA,arrival,1:00,1,W\n"),
                    "--gate-table", saved("gate,size\n1,W\n2,N\n", "g.csv"), "--policy", always(2))
    assert "gate '2' for flight 'A', but that gate does not accept size 'W'" in error


def test_the_example_policy_beats_a_fixed_plan(terminal):
    result = report(terminal, "--model", "walk", "--replications", 4, "--compare-policy", "fixed",
                    "--policy", f"{sys.executable} {EXAMPLES / 'policy/least_time.py'}")
    assert result["difference"]["passenger_time"]["ci95"][1] < 0


def test_the_example_search_finds_the_plan_without_delay():
    better = run(sys.executable, EXAMPLES / "search/search.py", saved(HAND_DAY), "--steps", 200).out
    assert means("--schedule", saved(better))["total_delay"] == 0


def test_the_rewards_of_the_environment_add_up_to_the_days_cost(terminal):
    episode = json.loads(run(sys.executable, EXAMPLES / "environment/gate_env.py", terminal, "--model", "walk").out)
    assert episode["return"] == approx(-episode["metrics"]["passenger_time"] * episode["metrics"]["passengers"])
    assert episode["metrics"]["gate_changes"] > 150
