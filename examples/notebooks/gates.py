# %% [markdown]
# # A better gate plan by your own search, and a policy for the day
# Run it as a script, or cell by cell in Jupyter or VS Code. It needs scenario_tools.

# %%
import numpy as np
import scenario_tools as st

st.run("pathfield", "maps/terminal/layout.json", output="terminal.field")
scorer = st.PlanScorer("terminal.field", model="walk", flights=30, length=480)

# %% Hill climbing: each round tries 50 plans that move one flight, and keeps the best.
chance = np.random.default_rng(1)
plan = scorer.plan
for _ in range(40):
    plans = np.tile(plan, (50, 1))
    plans[np.arange(1, 50), chance.integers(len(plan), size=49)] = chance.integers(len(scorer.gates) - 1, size=49)
    plan = plans[scorer.score(plans)["passenger_time"].argmin()]
print("minutes a passenger on the searched day, before and after:", scorer.score([scorer.plan, plan])["passenger_time"])

# %% A policy that takes the gate with the least wait plus walk, on the same day.
env = st.GateEnv("terminal.field", model="walk", flights=30, length=480, announce=True)
wait, walk, distance = (st.GATE_FEATURES.index(name) for name in ("wait", "walk", "distance"))
state, info = env.reset(seed=1)
terminated = False
while not terminated:
    gates = state["gates"]
    action = np.argmin(gates[:, wait] + (gates[:, walk] + gates[:, distance]) / 80)
    state, reward, terminated, truncated, info = env.step(action)
print("with that policy:", info["metrics"]["passenger_time"])
