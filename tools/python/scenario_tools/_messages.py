"""The tools' errors, warnings and notes, as Python's."""

import inspect
import logging
import os
import re
import tempfile
import warnings

# The start of the name of a folder in which data from memory lies as INDEX/ARGUMENT.SUFFIX.
ARGUMENTS_PREFIX = "scenario-arguments-"

COLUMN_CHOICE = re.compile(r"(?:--column|`column`) (\w+)=(?:'([^']*)'|([^\s,;]*))")
# A flag, perhaps with a value. One that follows a tool's name is part of a command that the message suggests.
FLAG = re.compile(r"""(?P<command>\b(?:gate(?:sim|opt)|(?:quake|evac|crowd)sim|map(?:conv|gen)|gisini-gen|layoutgen
                                      |pathfield)\ --[a-z][a-z-]*)
                    | (?<![\w-])--(?P<choice>model|format|who|fragility|procedures|keep|codeshares|doubtful-rows)
                      \ (?!(?:is|has|does|must|needs|and|or)\b)(?P<word>[a-z][a-z-]*)
                    | (?<![\w-])--(?P<name>[a-z][a-z0-9-]*)(?:\ (?P<value>[A-Z]+\b(?![=:/-])|[\d.]*\d(?![\w:/-])))?
                    | `(?P<quoted>[a-z][a-z-]*)`""", re.VERBOSE)


class Error(Exception):
    """Bad input or failed I/O, with the tool's message."""


class UsageError(Error, ValueError):
    """An option that is unknown, has a bad value, or does not go with another."""


class InputWarning(UserWarning):
    """A tool's warning about its input."""


def with_argument_names(text: str) -> str:
    """Names data from memory by its argument, in place of its temporary file, and a line of a table by its row."""
    def name(found: re.Match[str]) -> str:
        argument, suffix, line = found.groups()
        return f"{argument}, row {int(line) - 2}" if suffix == ".csv" and int(line or 0) > 1 else argument

    folder = re.escape(os.path.join(tempfile.gettempdir(), ARGUMENTS_PREFIX))
    return re.sub(folder + r"\w+/\d+/(\w+)(\.\w+)?(?::(\d+)(?::\d+)?)?", name, text)


def in_python_terms(text: str) -> str:
    """A tool's message with keywords in place of its flags. The indented lines quote a file, and stay as they are."""
    def keyword(found: re.Match[str]) -> str:
        name = (found["choice"] or found["name"] or found["quoted"] or "").replace("-", "_")
        value = repr(found["word"]) if found["word"] else found["value"]
        return found["command"] or (f"{name}={value}" if value else name)

    def reworded(line: str) -> str:
        line = COLUMN_CHOICE.sub(lambda found: f"column={ {found[1]: found[2] or found[3] or ''} }", line)
        return FLAG.sub(keyword, line)

    lines = [line for line in with_argument_names(text).splitlines() if not re.fullmatch(r"Try '.* --help'\.", line)]
    return "\n".join(line if line.startswith(" ") else reworded(line) for line in lines)


def _callers_level() -> int:
    """The stack level of the first frame outside this package, for a warning from the function that asks."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


def tell(text: str) -> None:
    """Raises what a tool said as warnings, each with its excerpt and advice, and logs the rest."""
    for message in filter(None, re.split(r"\n(?!note: |\s)", in_python_terms(text))):
        if re.match(r"(.*: )?warning: ", message):
            warnings.warn(message.rstrip(), InputWarning, stacklevel=_callers_level())
        else:
            logging.getLogger("scenario_tools").info("%s", message.rstrip())
