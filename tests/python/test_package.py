"""The Python package, beside the tools that it shares its models with."""

import copy
import gc
import json
import pickle
import shutil
import sys
import threading
import warnings
from pathlib import Path

import numpy as np
import pytest
from harness import BUILD, SOURCE, rows, run, shell
from rescue import census

gymnasium = pytest.importorskip("gymnasium")
import scenario_tools as st  # noqa: E402

DAY = {"model": "walk", "flights": 12, "length": 180}
FLAGS = ["--model", "walk", "--flights", 12, "--length", 180]
HALL = {"metres-per-pixel": 1, "contour": [[0, 0], [30, 0], [30, 6], [0, 6]],
        "goals": {"east": [[[29, 0], [30, 0], [30, 6], [29, 6]]], "west": [[[0, 0], [1, 0], [1, 6], [0, 6]]]}}


def python(*arguments):
    return run(sys.executable, "-B", *arguments, env={"PYTHONPATH": str(BUILD / "python")})


def play(env, choose, seed=None):
    """The rewards' sum, the gates that were chosen, and the metrics."""
    (state, info), total, chosen, terminated = env.reset(seed=seed), 0, [], False
    while not terminated:
        chosen.append(choose(state))
        state, reward, terminated, _, info = env.step(chosen[-1])
        total += reward
    return total, [env.gates[action] for action in chosen], info["metrics"]


def keep(state):
    return state["gates"][:, st.GATE_FEATURES.index("current")].argmax()


@pytest.fixture
def crowd():
    Path("hall.json").write_text(json.dumps(HALL))
    return st.Crowd("hall.json", seed=2)


def test_gymnasium_accepts_the_environment(terminal):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("scenario_tools/GateEnv-v0", field=terminal, **DAY).unwrapped)

    def recorded():
        return gymnasium.wrappers.RecordEpisodeStatistics(st.GateEnv(field=terminal, **DAY))

    envs = gymnasium.vector.SyncVectorEnv([recorded, recorded])
    envs.reset(seed=1)
    infos = [envs.step(np.array([0, 1]))[4] for _ in range(200)]
    ended = [info for info in infos if "episode" in info]
    assert len(ended) >= 2
    for info in ended:
        which = info["_episode"]
        minutes = info["metrics"]["passenger_time"] * info["metrics"]["passengers"]
        assert -info["episode"]["r"][which] == pytest.approx(minutes[which])


@pytest.mark.parametrize("model, cost", [("walk", "passenger_minutes"), ("gates", "total_delay"),
                                         ("walk", "gate_changes"), ("crowd", "passenger_minutes")])
def test_an_episode_costs_what_gatesim_says_for_the_same_choices(terminal, model, cost):
    chance = np.random.default_rng(1)
    env = st.GateEnv(terminal, cost=cost, announce=True, passengers=(2, 5), **{**DAY, "model": model})
    total, chosen, metrics = play(env, lambda state: chance.integers(len(env.gates)), seed=7)
    Path("answers").write_text("".join(f"{gate}\n" for gate in chosen))
    report = json.loads(run("gatesim", terminal, "--model", model, *FLAGS[2:], "--seed", 7, "--announce",
                            "--passengers", "2-5", "--policy",
                            "exec 3< answers; while read -r _; do read -r gate <&3; echo $gate; done").out)
    means = {name: np.nan if value["mean"] is None else value["mean"] for name, value in report["metrics"].items()}
    assert metrics == pytest.approx({name: means[name] for name in metrics}, nan_ok=True)
    assert -total == pytest.approx(means.get(cost) or means["passenger_time"] * means["passengers"]) and total < 0


def test_resets_give_gatesims_replications(terminal):
    env = st.GateEnv(terminal, **DAY)
    days = rows(run("gatesim", terminal, *FLAGS, "--seed", 5, "--replications", 3, "--format", "days").out)
    delays = [play(env, keep, seed)[2]["total_delay"] for seed in (5, None, None)]
    assert delays == pytest.approx([float(day["total_delay"]) for day in days], abs=1e-3) and len(set(delays)) == 3


def test_without_a_seed_each_environment_has_its_own_days():
    def first_flight(env, seed=None):
        return env.reset(seed=seed)[0]["flight"].tobytes()

    env = st.GateEnv(gate_count=5, flights=20)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({tuple(first_flight(twin) for _ in range(5)) for twin in twins}) == 3
    assert {first_flight(twin, 3) for twin in twins} == {first_flight(st.GateEnv(gate_count=5, flights=20, seed=3))}
    with pytest.raises(TypeError, match="before its first reset"):
        copy.deepcopy(env)


def test_the_mask_has_the_rules_that_the_plan_shows():
    Path("day.csv").write_text("flight,type,time,gate,aircraft\nA,arrival,8:00,1,A388\nB,arrival,9:00,2,A320\n")
    assert st.GateEnv(schedule="day.csv").reset()[0]["action_mask"].tolist() == [1, 0, 1]
    assert st.GateEnv(schedule="day.csv", keep="none").reset()[0]["action_mask"].tolist() == [1, 1, 1]


def test_a_masked_action_takes_the_remote_stand():
    Path("gates.csv").write_text("gate,airline\n1,AA\n2,BB\n")
    Path("day.csv").write_text("flight,type,time,airline\nAA1,arrival,8:00,AA\n")
    env = st.GateEnv(schedule="day.csv", gate_table="gates.csv")
    for action, masked in ((0, False), (1, True)):
        state, info = env.reset()
        assert state["action_mask"].tolist() == info["action_mask"].tolist() == [1, 0, 1]
        *_, info = env.step(action)
        assert (info["masked"], info["metrics"]["remote_stays"]) == (masked, masked)


def test_plans_score_as_on_the_command_line(terminal):
    run("flightgen", "--field", terminal, "--flights", 10, "--length", 120, "-o", "day.csv")
    delays = SOURCE / "examples/plans/delays.csv"
    scorer = st.PlanScorer(terminal, "day.csv", model="walk", delays=delays, replications=3)
    plans = np.random.default_rng(1).integers(-1, len(scorer.gates), (5, len(scorer.stays)))
    lines = "".join(json.dumps([scorer.gates[gate] if gate >= 0 else None for gate in plan]) + "\n" for plan in plans)
    answers = run("gatesim", terminal, "--schedule", "day.csv", "--model", "walk", "--delays", delays,
                  "--replications", 3, "--score", stdin=lines).out.splitlines()
    for metric in ("total_delay", "passenger_time"):
        assert scorer.score(plans)[metric] == pytest.approx([json.loads(line)[metric]["mean"] for line in answers])


def test_a_crowd_is_stepped_and_steered(crowd):
    east, turned, held = crowd.add([[10, 1], [10, 3], [10, 5]], "east", speed=[1, 1.5, 1])
    crowd.hold(held)
    crowd.redirect([turned], "west", wait=True)
    assert crowd.step(100).tolist() == [turned]
    assert crowd.time == pytest.approx(10)
    # Each takes about half a second to get up to speed.
    assert crowd.positions[:, 0] == pytest.approx([19.6, 0.9, 10], abs=0.6)
    assert crowd.velocities[0] == pytest.approx([1, 0], abs=0.2)
    crowd.remove(turned)
    crowd.release(held)
    assert crowd.step(300).tolist() == [east, held] and len(crowd) == 0 and crowd.positions.shape == (0, 2)


def test_misuse_raises_and_changes_nothing(crowd, terminal):
    env, scorer = st.GateEnv(terminal, **DAY), st.PlanScorer(terminal, **DAY)
    crowd.add([[5, 3]], "east")
    misuses = {
        IndexError: [lambda: env.step(-1), lambda: env.step(99), lambda: crowd.remove([0, 7]), lambda: crowd.hold(-1),
                     lambda: scorer.score(scorer.plan + 99), lambda: scorer.score(scorer.plan * 0 - 2)],
        ValueError: [lambda: scorer.score([[0]]), lambda: scorer.score(scorer.plan * 0.5),
                     lambda: scorer.score([[scorer.plan]]), lambda: crowd.add([1, 2], "east"),
                     lambda: crowd.add([[1, 2]], "east", speed=[1, 2]), lambda: crowd.hold([True]),
                     lambda: crowd.step(-1), lambda: st.GateEnv(terminal, modle="walk"), st.GateEnv,
                     lambda: st.GateEnv(terminal, help=True), lambda: st.GateEnv(terminal, cost="luck")],
        TypeError: [lambda: env.step(0.5), lambda: env.step(2**70)],
        st.Error: [lambda: env.step(0), lambda: crowd.add([[6, 3], [np.nan, 3]], "east"),
                   lambda: crowd.add([[6, 3]], "east", speed=np.inf), lambda: crowd.add([[6, 3]], "north"),
                   lambda: crowd.add([[1e300, 3]], "east"), lambda: crowd.redirect(0, "north")],
    }
    for error, calls in misuses.items():
        for call in calls:
            with pytest.raises(error):
                call()
    assert crowd.ids.tolist() == [0]


def test_errors_and_warnings_are_the_tools_own():
    Path("day.csv").write_text("flight,type,time\nA,arrival,25:99\n")
    with pytest.raises(st.Error) as raised:
        st.GateEnv(schedule="day.csv", gate_count=1)
    assert str(raised.value) in run("gatesim", "--schedule", "day.csv", "--gate-count", 1, status=1).err
    with pytest.warns(st.InputWarning, match="no effect"):
        st.GateEnv(gate_count=2, preset="brisk")
    with pytest.raises(st.Error, match="no map|not a folder"):
        st.populate("nowhere", "5:46")


def test_what_an_object_gave_outlives_it(crowd, terminal):
    crowd.add([[5, 3]], "east")
    positions = crowd.positions
    env = st.GateEnv(terminal, **DAY)
    state, _ = env.reset(seed=1)
    before, step = state["gates"].copy(), env.step
    damage = st.shake(st.populate(SOURCE / "maps/town", "5:46"), pga=1)
    del crowd, env
    gc.collect()
    step(0)
    assert positions.tolist() == [[5, 3]] and (state["gates"] == before).all() and len(damage.damage["id"]) > 1


def test_threads_that_share_an_environment_are_refused_or_served(terminal):
    env, outcomes = st.GateEnv(terminal, **DAY), set()

    def work():
        for _ in range(300):
            try:
                env.reset()
                outcomes.add(type(env.step(0)[1]))
            except st.Error as error:
                outcomes.add(type(error))

    threads = [threading.Thread(target=work) for _ in range(3)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert float in outcomes and outcomes <= {float, st.Error}


@pytest.mark.parametrize("call", ["crowd.step(10**12)", "scorer.score([scorer.plan] * 4)",
                                  "st.shake(people, pga=1, replications=10**8)"])
def test_ctrl_c_stops_a_call_that_would_take_hours(crowd, call):
    # The timer's thread can run only if the call has released the interpreter's lock.
    python("-c", f"""if True:
        import os, signal, threading, scenario_tools as st
        signal.signal(signal.SIGINT, signal.default_int_handler)
        crowd, scorer = st.Crowd("hall.json"), st.PlanScorer(gate_count=9, replications=10**8)
        people = st.populate({str(SOURCE / "maps/town")!r}, "5:46")
        try:
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            {call}
            raise SystemExit(1)
        except KeyboardInterrupt:
            crowd.step()""")


def test_a_town_gives_the_tools_results_as_columns():
    pandas = pytest.importorskip("pandas")
    town = SOURCE / "maps/town"
    quake = st.shake(st.populate(town, "5:46", refuges=2, seed=3), pga=0.7, replications=2)
    evacuation = st.evacuate(quake, reaction=(0, 10))
    shell(f"""gisini-gen -starttime 5:46 '{town}' --refuges 2 --seed 3 -o g.txt
        quakesim '{town}' --gisini g.txt --pga 0.7 --replications 2 --format damage -o damage.csv
        evacsim '{town}' --gisini g.txt --damage damage.csv --reaction 0-10 --format arrivals -o arrivals.csv""")
    for ours, name in ((quake.damage, "damage.csv"), (evacuation.arrivals, "arrivals.csv")):
        theirs = pandas.read_csv(name)
        pandas.testing.assert_frame_equal(pandas.DataFrame(ours).replace("", np.nan), theirs, check_dtype=False)
    assert 2 * len(quake.population.people["age"]) == evacuation.means["people"] == len(evacuation.arrivals["id"]) / 2


@pytest.mark.parametrize("ratio, thinning, people",
                         [(0.5, {"as_placed": True}, 50), (1, {"reduction_ratio": 0.25}, 400)])
def test_an_evacuation_counts_the_people_of_its_quake(ratio, thinning, people):
    Path("census.txt").write_text(census(100, indoors=100, more=f"civilian_reduction_ratio {ratio}"))
    population = st.populate(SOURCE / "maps/town", "5:46", mapdata="census.txt")
    assert st.evacuate(st.shake(population, pga=0.7, replications=2, **thinning)).means["people"] == people


def test_the_users_gdal_is_untouched():
    pytest.importorskip("osgeo")
    python("-c", f"""if True:
        from osgeo import gdal, osr
        def settings():
            return (gdal.GetConfigOption("GDAL_PAM_ENABLED"), gdal.GetDriverCount(), osr.GetPROJEnableNetwork())
        gdal.DontUseExceptions()
        gdal.Open("absent.tif")  # Newer versions register one more driver at the first try.
        heard, before = [], settings()
        gdal.SetErrorHandler(lambda *error: heard.append(error))
        import scenario_tools as st
        st.shake(st.populate({str(SOURCE / "maps/town")!r}, "5:46"), pga=1)
        st.GateEnv(gate_count=2).reset()
        gdal.Open("absent.tif")
        assert settings() == before and heard""")


def test_the_learner_beats_nearest_free_on_fresh_days(terminal):
    result = json.loads(python(SOURCE / "examples/learner/learn.py", terminal, "--generations", 5, "--population", 12,
                               "--test-days", 12).out)
    assert result["gain"] > 3 * result["standard_error"] > 0
    assert result["learned"] < 0.85 * result["random_gates"]
    assert result["gain_over_nearest_free"]["ci95"][0] > 0


@pytest.mark.parametrize("name, words", [("earthquake", "ci95"), ("gates", "with that policy")])
def test_the_notebooks_run(name, words):
    pytest.importorskip("pandas")
    shutil.copytree(SOURCE / "maps", "maps")
    assert words in python(SOURCE / f"examples/notebooks/{name}.py").out
