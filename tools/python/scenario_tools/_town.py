"""Populating, shaking and evacuating a map. Each result keeps the files, and the earlier results, that it rests on."""

import json
import os
import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any

from ._tools import Columns, FilePath, arguments, columns, run_in


class _Run:
    """One command on a map. A table is made when it is first asked for, by the same command with another format."""

    def __init__(self, tool: str, map_folder: FilePath, options: dict[str, object]) -> None:
        self.map = Path(map_folder).absolute()
        self._tool = tool
        self._options = options
        self._working_folder = os.getcwd()
        self._files = Path(tempfile.mkdtemp(prefix="scenario-"))
        weakref.finalize(self, shutil.rmtree, self._files, ignore_errors=True)

    def _output(self, form: str, **more: object) -> bytes:
        options: dict[str, object] = {**self._options, "format": form, **more}
        return run_in(self._working_folder, self._tool, arguments([self.map], options))

    def _table(self, form: str) -> Columns:
        return columns(self._output(form, quiet=True))


class Population(_Run):
    """What gisini-gen makes. `gisini` is its scenario, in a file that lasts as long as this object."""

    def __init__(self, map_folder: FilePath, options: dict[str, object]) -> None:
        super().__init__("gisini-gen", map_folder, options)
        is_legacy = (self.map / "road.bin").exists()
        self.gisini = self._files / ("gisini.txt" if is_legacy else "scenario.xml")
        self._output("gisini" if is_legacy else "scenario-xml", output=self.gisini)

    @cached_property
    def people(self) -> Columns:
        return self._table("csv")


class _Study(_Run):
    def __init__(self, tool: str, population: Population, options: dict[str, object]) -> None:
        super().__init__(tool, population.map, {**options, "gisini": population.gisini})
        self.population = population
        self.report: dict[str, Any] = json.loads(self._output("report"))

    @property
    def means(self) -> dict[str, float | None]:
        """Each metric's mean over the replications. `report["metrics"]` has their intervals."""
        return {name: estimate["mean"] for name, estimate in self.report["metrics"].items()}


class Quake(_Study):
    """What quakesim finds."""

    @cached_property
    def damage_file(self) -> Path:
        self._output("damage", quiet=True, compare=None, output=self._files / "damage.csv")
        return self._files / "damage.csv"

    @cached_property
    def damage(self) -> Columns:
        return columns(self.damage_file.read_bytes())


class Evacuation(_Study):
    """What evacsim finds."""

    quake: Quake | None = None

    def _table(self, form: str) -> Columns:
        return columns(self._output(form, quiet=True, compare_shelters=None, suggest=None, new_capacity=None))

    @cached_property
    def arrivals(self) -> Columns:
        return self._table("arrivals")

    @cached_property
    def roads(self) -> Columns:
        return self._table("roads")

    @cached_property
    def shelters(self) -> Columns:
        return self._table("shelters")


def populate(map_folder: FilePath, starttime: str, **options: object) -> Population:
    """Puts people on a map at a time such as "5:46". The options are gisini-gen's flags with underscores."""
    return Population(map_folder, {"starttime": starttime, **options})


def shake(population: Population, **options: object) -> Quake:
    """The options are quakesim's, such as pga=0.6 and replications=100."""
    return Quake("quakesim", population, options)


def evacuate(start: Population | Quake, **options: object) -> Evacuation:
    """Walks people to shelter. After a quake it takes its damage, and counts its people. The options are evacsim's."""
    if isinstance(start, Population):
        return Evacuation("evacsim", start, options)
    thinning = {key: value for key, value in start._options.items() if key in ("as_placed", "reduction_ratio")}
    evacuation = Evacuation("evacsim", start.population, {**thinning, **options, "damage": start.damage_file})
    evacuation.quake = start
    return evacuation
