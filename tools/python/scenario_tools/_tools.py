"""Python's keywords as the tools' flags, and their CSV as columns."""

import csv
import io
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._inputs import Content, Result, snapshot
from ._messages import ARGUMENTS_PREFIX, Error, UsageError, in_python_terms, tell

Columns = dict[str, NDArray[Any]]
FilePath = str | os.PathLike[str]


def _word(name: str, value: object, folder: Path, encoding: str) -> str:
    """A value as it would be typed. Data in memory is first written to a file in `folder`."""
    if isinstance(value, Result):
        if (path := value.file_for(name)) is None:
            raise UsageError(f"{name} cannot be taken from this {type(value).__name__}")
        return str(path)
    if isinstance(value, Content):
        try:
            data = value.data.encode(encoding) if isinstance(value.data, str) else value.data
        except (LookupError, UnicodeError) as error:
            raise UsageError(f"{name} cannot be written in the encoding {encoding!r}: {error}") from None
        path = folder / str(len(os.listdir(folder))) / (name + value.suffix)
        path.parent.mkdir()
        path.write_bytes(data)
        return str(path)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value)


@contextmanager
def arguments(operands: Sequence[tuple[str, object]], options: Mapping[str, object]) -> Iterator[list[bytes]]:
    """The command line for named operands and for options. Errors that are raised meanwhile name Python's arguments.

    True is a flag alone, a pair a range, and a list an option that is repeated. None and False are left out.
    """
    with tempfile.TemporaryDirectory(prefix=ARGUMENTS_PREFIX) as folder:
        def word(name: str, value: object) -> str:
            return _word(name, value, Path(folder), str(options.get("encoding") or "utf-8"))

        words = []
        for name, given in options.items():
            flag, values = "--" + name.replace("_", "-"), snapshot(name, given)
            for value in values if isinstance(values, list) else [values]:
                if value is not None and value is not False:
                    words.append(flag if value is True else f"{flag}={word(name, value)}")
        words += ["--", *(word(name, snapshot(name, value)) for name, value in operands if value is not None)]
        try:
            yield [os.fsencode(each) for each in words]
        except Error as error:
            error.args = (in_python_terms(str(error)),)
            raise


def run(tool: str, *operands: object, **options: object) -> bytes:
    """Runs one of the tools, such as run("pathfield", "layout.json", output="t.field"), and gives its output."""
    with arguments([("operand", operand) for operand in operands], options) as words:
        return run_in(None, tool, words)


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
