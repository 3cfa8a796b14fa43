"""Populating, shaking and evacuating a map. Each result keeps the files, and the earlier results, that it rests on."""

import json
import os
import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any

from ._inputs import Result, snapshots
from ._messages import UsageError, with_argument_names
from ._tools import Columns, FilePath, arguments, columns, run_in


class _Run(Result):
    """One command on a map, which can be repeated with another format."""

    def __init__(self, tool: str, map_folder: FilePath, options: dict[str, object]) -> None:
        self.map = Path(map_folder).absolute()
        self._tool = tool
        self._options = snapshots(options)
        self._working_folder = os.getcwd()
        self._files = Path(tempfile.mkdtemp(prefix="scenario-"))
        weakref.finalize(self, shutil.rmtree, self._files, ignore_errors=True)

    def _output(self, form: str, **more: object) -> bytes:
        with arguments([("map", self.map)], {**self._options, "format": form, **more}) as words:
            return run_in(self._working_folder, self._tool, words)

    def file_for(self, argument: str) -> Path | None:
        return self.map if argument in ("operand", "map", "mapdir") else None


class Population(_Run):
    """What gisini-gen makes. `gisini` is its scenario, in a file that lasts as long as this object."""

    def __init__(self, map_folder: FilePath, options: dict[str, object]) -> None:
        super().__init__("gisini-gen", map_folder, options)
        is_legacy = (self.map / "road.bin").exists()
        self.gisini = self._files / ("gisini.txt" if is_legacy else "scenario.xml")
        self._output("gisini" if is_legacy else "scenario-xml", output=self.gisini)

    @cached_property
    def people(self) -> Columns:
        return columns(self._output("csv", quiet=True))

    def file_for(self, argument: str) -> Path | None:
        return self.gisini if argument in ("gisini", "base", "compare") else super().file_for(argument)


class _Study(_Run):
    def __init__(self, tool: str, population: Population, options: dict[str, object]) -> None:
        for name in ("output", "shard"):
            if options.get(name):
                raise UsageError(f"the option {name} has no use here: run({tool!r}, ...) takes it")
        super().__init__(tool, population.map, {**options, "gisini": population.gisini})
        self.population = population
        self.report: dict[str, Any] = json.loads(self._first_run())
        self.report["inputs"] = [with_argument_names(name) for name in self.report["inputs"]]

    def _first_run(self) -> bytes:
        return self._output("report")

    def _table_file(self, form: str) -> Path:
        return self._files / f"{form}.csv"

    @property
    def means(self) -> dict[str, float | None]:
        """Each metric's mean over the replications. `report["metrics"]` has their intervals."""
        return {name: estimate["mean"] for name, estimate in self.report["metrics"].items()}

    @cached_property
    def replications(self) -> Columns:
        return columns(self._table_file("replications").read_bytes())

    @cached_property
    def buildings(self) -> Columns:
        return columns(self._table_file("buildings").read_bytes())

    @cached_property
    def districts(self) -> Columns:
        return columns(self._table_file("districts").read_bytes())

    def file_for(self, argument: str) -> Path | None:
        return self._table_file("replications") if argument == "baseline" else self.population.file_for(argument)


class Quake(_Study):
    """What quakesim finds. A table is made when it is first asked for."""

    def _table_file(self, form: str) -> Path:
        path = super()._table_file(form)
        if not path.exists():
            uncompared = {"compare": None, "baseline": None} if form != "replications" else {}
            self._output(form, quiet=True, output=path, **uncompared)
        return path

    @property
    def damage_file(self) -> Path:
        return self._table_file("damage")

    @cached_property
    def damage(self) -> Columns:
        return columns(self.damage_file.read_bytes())

    def file_for(self, argument: str) -> Path | None:
        return self.damage_file if argument == "damage" else super().file_for(argument)


class Evacuation(_Study):
    """What evacsim finds. Its report and all its tables come from one run."""

    quake: Quake | None = None

    def _first_run(self) -> bytes:
        if "tables" in self._options:
            raise UsageError("the option tables has no use here: the result has them")
        return self._output("report", tables=self._files)

    @cached_property
    def arrivals(self) -> Columns:
        return columns(self._table_file("arrivals").read_bytes())

    @cached_property
    def roads(self) -> Columns:
        return columns(self._table_file("roads").read_bytes())

    @cached_property
    def delays(self) -> Columns:
        """The caught against the delay in setting off. It needs a hazard, and takes runs of its own."""
        unused = dict.fromkeys(("baseline", "compare_shelters", "suggest", "new_capacity", "picture"))
        return columns(self._output("delays", quiet=True, **unused))

    @cached_property
    def shelters(self) -> Columns:
        """Those that the people went to. `report["suggested"]` has any that are suggested."""
        table = columns(self._table_file("shelters").read_bytes())
        return {name: cells[table["suggested"] == "no"] for name, cells in table.items()}

    def file_for(self, argument: str) -> Path | None:
        if argument in ("shelters", "compare_shelters"):
            return self._table_file("shelters")
        return self.quake.damage_file if self.quake and argument == "damage" else super().file_for(argument)


def _require(argument: str, value: object, kinds: tuple[type, ...], makers: str) -> None:
    if not isinstance(value, kinds):
        raise UsageError(f"{argument} must be the result of {makers}, not of the type {type(value).__name__}")


def populate(map_folder: FilePath | Population | Quake | Evacuation, starttime: str, **options: object) -> Population:
    """Puts people on a map at a time such as "5:46". The options are gisini-gen's flags with underscores."""
    folder = map_folder.map if isinstance(map_folder, _Run) else map_folder
    return Population(folder, {"starttime": starttime, **options})


def shake(population: Population, **options: object) -> Quake:
    """The options are quakesim's, such as pga=0.6 and replications=100."""
    _require("population", population, (Population,), "populate()")
    return Quake("quakesim", population, options)


def evacuate(start: Population | Quake, **options: object) -> Evacuation:
    """Walks people to shelter. After a quake it takes its damage, people and changes. The options are evacsim's."""
    _require("start", start, (Population, Quake), "populate() or shake()")
    if isinstance(start, Population):
        return Evacuation("evacsim", start, options)
    shared = ("as_placed", "reduction_ratio", "buildings", "roads")
    inherited = {key: value for key, value in start._options.items() if key in shared}
    evacuation = Evacuation("evacsim", start.population, {**inherited, **options, "damage": start.damage_file})
    evacuation.quake = start
    return evacuation
