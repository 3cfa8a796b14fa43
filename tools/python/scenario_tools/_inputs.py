"""What may stand for a file: a table or a document in memory, a tool's output, or an earlier result."""

import csv
import datetime
import io
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ._messages import UsageError

# The options that take NAME=VALUE and may repeat, for which a dictionary is no table.
PAIRS = ("column", "count", "levels")


class Result(ABC):
    """What an earlier call gave."""

    @abstractmethod
    def file_for(self, argument: str) -> Path | None:
        """The file that this result stands for as that argument, if any."""


@dataclass(frozen=True)
class Content:
    """A file that is yet to be written. Text is a table, which takes the encoding of the call's other tables."""

    data: str | bytes
    suffix: str


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None or str(value) in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, (float, np.floating)) and float(value).is_integer():
        return str(int(value))  # A column of whole numbers turns into floats where it has a gap.
    if isinstance(value, np.timedelta64):
        value = value.astype("timedelta64[s]").item()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
        return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _table(argument: str, table: Mapping[Any, Any]) -> Content:
    columns = []
    for heading, cells in table.items():
        if isinstance(cells, (str, bytes)) or not isinstance(cells, Iterable):
            raise UsageError(f"{argument}[{heading!r}] is one value, but a table has a list for each column")
        columns.append([_cell(cell) for cell in (cells.values() if isinstance(cells, Mapping) else cells)])
    if len({len(column) for column in columns}) > 1:
        lengths = ", ".join(f"{heading!r} has {len(column)}" for heading, column in zip(table, columns))
        raise UsageError(f"the columns of {argument} differ in length: {lengths}")
    text = io.StringIO()
    csv.writer(text).writerows([list(table), *zip(*columns)])
    return Content(text.getvalue(), ".csv")


def _document(document: Mapping[str, Any]) -> Content:
    def plain(value: Any) -> Any:
        return value.tolist() if isinstance(value, (np.ndarray, np.generic)) else str(value)

    suffix = ".geojson" if "features" in document else ".json"
    return Content(json.dumps(dict(document), default=plain).encode(), suffix)


def snapshot(argument: str, value: Any) -> object:
    """Copies data in memory as Content, so that later changes to it do not count. Any other value stays as it is."""
    if isinstance(value, np.bool_):
        return bool(value)
    if hasattr(value, "to_frame") and not hasattr(value, "columns"):
        value = value.to_frame()
    if isinstance(value, bytes):
        return Content(value, ".json" if value.lstrip().startswith(b"{") else "")
    if isinstance(value, Mapping) and argument in PAIRS:
        return [f"{name}={','.join(map(_cell, item)) if isinstance(item, (list, tuple)) else _cell(item)}"
                for name, item in value.items()]
    if isinstance(value, Mapping):
        is_document = any(key in value for key in ("contour", "features", "format-version"))
        return _document(value) if is_document else _table(argument, value)
    if hasattr(value, "columns"):
        if any(getattr(getattr(value, "index", None), "names", [])):
            value = value.reset_index(drop=set(value.index.names) <= set(value.columns))
        if getattr(value, "crs", None) is not None and hasattr(value, "to_crs"):
            return _document(value.to_crs(4326).__geo_interface__)
        if len(set(value.columns)) < len(value.columns):
            raise UsageError(f"two columns of {argument} have one name")
        return _table(argument, {heading: value[heading] for heading in value.columns})
    if isinstance(value, list) and value and all(isinstance(row, Mapping) for row in value):
        headings = dict.fromkeys(heading for row in value for heading in row)
        return _table(argument, {heading: [row.get(heading) for row in value] for heading in headings})
    return [snapshot(argument, item) for item in value] if isinstance(value, list) else value


def snapshots(arguments: Mapping[str, object]) -> dict[str, object]:
    return {name: snapshot(name, value) for name, value in arguments.items()}
