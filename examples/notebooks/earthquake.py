# %% [markdown]
# # Who is hurt at night and at noon, and how do the rest reach shelter?
# Run it as a script, or cell by cell in Jupyter or VS Code. It needs scenario_tools and pandas.

# %%
from pathlib import Path

import pandas as pd  # type: ignore[import]
import scenario_tools as st

town = Path("maps/town")

# %% The same earthquake at two hours. A building gets the same draw at both, so the hours compare.
quakes = {hour: st.shake(st.populate(town, hour, refuges=3), pga=0.6, replications=20) for hour in ("5:46", "12:00")}
print(pd.DataFrame({hour: quake.means for hour, quake in quakes.items()}))

# %% Who is trapped at 5:46, by age? Each person counts once for each replication that traps them.
night = quakes["5:46"]
damage = pd.DataFrame(night.damage).query("kind == 'person' and state == 'trapped'")
trapped = damage.merge(pd.DataFrame(night.population.people), on="id")
print(trapped.groupby(trapped["age"] // 20 * 20).size() / 20)

# %% The others walk through the damaged streets. These streets hold them up most.
evacuation = st.evacuate(night)
print(evacuation.report["metrics"]["t90"])
print(pd.DataFrame(evacuation.roads).nlargest(5, "delay"))
