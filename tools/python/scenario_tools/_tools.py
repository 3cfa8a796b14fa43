"""Python's keywords as the tools' flags, and their CSV as columns."""

import csv
import io
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._messages import Error, UsageError, tell

Columns = dict[str, NDArray[Any]]
FilePath = str | os.PathLike[str]


def arguments(operands: list[FilePath | None], options: Mapping[str, object]) -> list[bytes]:
    """True is a flag alone, a pair a range, and a list an option that is repeated. None and False are left out."""
    words = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                text = "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
                words.append(f"{flag}={text}")
    return [os.fsencode(word) for word in [*words, "--", *(path for path in operands if path is not None)]]


def run(tool: str, *operands: FilePath, **options: object) -> bytes:
    """Runs one of the tools, such as run("pathfield", "layout.json", output="t.field"), and gives its output."""
    return run_in(None, tool, arguments([*operands], options))


def run_in(folder: str | None, tool: str, words: list[bytes]) -> bytes:
    bundled = Path(__file__).parent / "bin" / tool
    command = [os.fsencode(bundled if bundled.exists() else tool), *words]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, cwd=folder) as process:
        try:
            out, said = process.communicate()
        finally:
            # Unlike a kill, this lets it delete its unfinished files.
            process.terminate()
    text = said.decode(errors="replace").strip()
    if process.returncode != 0:
        raise (UsageError if process.returncode == 2 else Error)(text or f"{tool} ended with {process.returncode}")
    tell(text)
    return out


def column(name: str, cells: list[str]) -> NDArray[Any]:
    """Whole numbers, or numbers with NaN for an empty cell, or else text."""
    if name != "name":
        for kind in (int, float):
            try:
                return np.array([kind(cell or "nan") for cell in cells], dtype=kind)
            except ValueError:
                continue
    return np.array(cells, dtype=object)


def columns(table: bytes) -> Columns:
    header, *rows = csv.reader(io.StringIO(table.decode()))
    return {name: column(name, [row[index] for row in rows]) for index, name in enumerate(header)}
