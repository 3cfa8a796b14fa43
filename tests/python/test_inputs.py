"""Data in place of files, and messages in Python's terms. None of this needs Gymnasium."""

import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import scenario_tools as st
from airport import HAND_DAY
from harness import BUILD, SOURCE, rows, run

pandas = pytest.importorskip("pandas")
pytestmark = pytest.mark.filterwarnings("ignore::scenario_tools.InputWarning")

TOWN = SOURCE / "tests/samples/town"
SHELTERS = {"id": [6, 2], "name": ['Hall, "old"', "École"], "capacity": [5, None]}
HALL = {"metres-per-pixel": 1, "contour": np.array([[0, 0], [9, 0], [9, 4], [0, 4]]),
        "goals": {"east": [[[8, 0], [9, 0], [9, 4], [8, 4]]]}}


@pytest.fixture(scope="module")
def people():
    return st.populate(TOWN, "9:00", refuges=1)


def test_the_package_works_without_gymnasium():
    result = run(sys.executable, "-B", "-c", """if True:
        import sys
        sys.modules["gymnasium"] = None
        from scenario_tools import *
        print(PlanScorer(gate_count=2).gates)
        GateEnv(gate_count=2)""", env={"PYTHONPATH": str(BUILD / "python")}, status=1)
    assert "['1', '2', 'remote']" in result.out and "GateEnv needs Gymnasium" in result.err


@pytest.mark.parametrize("table", [
    SHELTERS, pandas.DataFrame(SHELTERS), pandas.DataFrame(SHELTERS).set_index("id"),
    pandas.DataFrame(SHELTERS).convert_dtypes(), pandas.DataFrame(SHELTERS).to_dict(),
    pandas.DataFrame(SHELTERS).to_dict("records"), {name: np.array(cells) for name, cells in SHELTERS.items()}])
def test_a_table_in_memory_is_its_file(people, table):
    Path("list.csv").write_text('id,name,capacity\n6,"Hall, ""old""",5\n2,École,\n')
    expected = json.loads(run("evacsim", TOWN, "--gisini", people.gisini, "--shelters", "list.csv").out)
    report = st.evacuate(people, shelters=table).report
    assert (report["metrics"], report["shelters"]) == (expected["metrics"], expected["shelters"])
    assert "shelters" in report["inputs"]


def test_a_table_in_memory_follows_the_encoding_and_the_columns(people):
    table = {"id": [6], "name": ["École"], "Plätze": [5]}
    shelters = st.evacuate(people, shelters=table, encoding="CP1252", column={"capacity": "Plätze"}).shelters
    assert (shelters["name"].tolist(), shelters["capacity"].tolist()) == (["École"], [5])


def test_geojson_in_memory_is_a_list_of_shelters(people):
    places = json.loads((TOWN.parent / "town-layers/buildings.geojson").read_text())
    places["features"] = places["features"][:1]
    with pytest.raises(st.Error, match="or column={'capacity': ''} if the table has none"):
        st.evacuate(people, shelters=places)
    shelters = st.evacuate(people, shelters=places, column={"capacity": ""}).shelters
    assert shelters["id"].tolist() == [places["features"][0]["properties"]["id"]]


@pytest.mark.parametrize("times", [
    lambda text: text, lambda text: pandas.to_timedelta(text + ":00"),
    lambda text: pandas.to_datetime("2025-07-28 " + text)], ids=["text", "timedelta", "timestamp"])
def test_the_hand_worked_day_as_a_dataframe(times):
    day = pandas.DataFrame(rows(HAND_DAY))
    scorer = st.PlanScorer(schedule=day.assign(time=times(day["time"])))
    assert scorer.score(scorer.plan)["total_delay"].tolist() == [64]


def test_an_environment_keeps_its_own_copy_of_a_table():
    pytest.importorskip("gymnasium")
    import pickle

    day = pandas.DataFrame(rows(HAND_DAY))
    env = st.GateEnv(schedule=day)
    day["gate"] = "9"
    assert pickle.loads(pickle.dumps(env)).reset()[0]["action_mask"].shape == (4,)


def test_a_layout_and_a_tools_output_need_no_file():
    field = st.run("pathfield", HALL)
    assert st.Crowd(HALL).goals == st.Crowd(field).goals == ["east"]
    assert json.loads(st.run("crowdsim", field, agents={"x": [1], "y": [2], "goal": ["east"]}))["arrived"] == 1
    assert os.listdir() == []


def test_an_earlier_result_stands_for_its_files(people):
    evening = st.populate(people, "20:00", refuges=1, seed=4)
    quake = st.shake(people, pga=1.5, replications=5, baseline=st.shake(evening, pga=1.5, replications=5))
    assert quake.report["difference"] == st.shake(people, pga=1.5, replications=5, compare=evening).report["difference"]
    assert 0 < quake.replications["destroyed"].mean() == pytest.approx(quake.means["destroyed"])

    few = st.evacuate(quake, shelters={"id": [6], "capacity": [2]})
    compared = st.evacuate(people, damage=quake, compare_shelters=few).report["difference"]
    for baseline in few, few.replications, pandas.DataFrame(few.replications):
        assert st.evacuate(quake, baseline=baseline).report["difference"] == compared
    assert st.evacuate(people, damage=quake.damage).means == st.evacuate(quake).means
    with pytest.raises(st.UsageError, match="damage cannot be taken from this Population"):
        st.evacuate(people, damage=people)


def test_the_tables_of_an_evacuation_come_from_its_one_run():
    town = shutil.copytree(TOWN, "town")
    evacuation = st.evacuate(st.populate(town, "9:00", refuges=1), replications=3, suggest=1, who="all")
    assert len(st.evacuate(evacuation.population, shelters=evacuation).shelters["id"]) == 2
    shutil.rmtree(town)
    safe = evacuation.means["safe"]
    assert (evacuation.arrivals["outcome"] == "safe").sum() == evacuation.replications["safe"].sum() == 3 * safe > 0
    assert evacuation.shelters["people"].tolist() == [safe] and len(evacuation.roads["id"]) == 22


def test_messages_name_pythons_arguments(people):
    day = pandas.DataFrame(rows(HAND_DAY))
    for call, words in {
        lambda: st.evacuate(people, new_capacity=5): "new_capacity needs suggest=K",
        lambda: st.evacuate(people, compare_shelter="x"): "no option 'compare_shelter=x'",
        lambda: st.shake(people, pga=60): "pga: 60 g is over the limit",
        lambda: st.evacuate(people, shelters={"id": [6, 2], "capacity": [5, "x"]}): "shelters, row 1: error: capacity",
        lambda: st.evacuate(people, shelters={"id": 6}): "shelters['id'] is one value",
        lambda: st.evacuate(people, shelters={"id": [6], "name": []}): "the columns of shelters differ in length",
        lambda: st.PlanScorer(gate_count=2, model="walk"): "model='walk' needs a field",
        lambda: st.PlanScorer(schedule=day.rename(columns={"time": "x"})): "schedule: error: ",
    }.items():
        with pytest.raises(st.Error) as raised:
            call()
        assert words in str(raised.value) and not any(mark in str(raised.value) for mark in ("--", "`", "scenario-a"))
    with pytest.warns(st.InputWarning, match="warning: board_rate has no effect") as heard:
        st.PlanScorer(gate_count=2, model="gates", board_rate=9)
        st.populate(TOWN, "9:00")
    assert {warning.filename for warning in heard} == {__file__}


def test_a_series_is_a_table_and_numpys_truth_a_flag(people):
    result = st.evacuate(people, shelters=pandas.Series([6, 2], name="id"), as_placed=np.True_, quiet=np.False_)
    assert list(result.shelters["id"]) == [6, 2]


def test_a_wrong_start_or_a_useless_option_is_named(people):
    with pytest.raises(st.UsageError, match=r"population must be the result of populate\(\), not of the type str"):
        st.shake(str(TOWN), pga=1)
    with pytest.raises(st.UsageError, match=r"start must be the result of populate\(\) or shake\(\)"):
        st.evacuate(st.evacuate(people))
    for option in {"output": "report.json"}, {"shard": "1/1"}:
        with pytest.raises(st.UsageError, match=f"the option {next(iter(option))} has no use here"):
            st.shake(people, pga=1, **option)
