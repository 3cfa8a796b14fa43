"""The tools' errors, warnings and notes, as Python's."""

import logging
import re
import warnings


class Error(Exception):
    """Bad input or failed I/O, with the tool's message."""


class UsageError(Error, ValueError):
    """An option that is unknown, has a bad value, or does not go with another."""


class InputWarning(UserWarning):
    """A tool's warning about its input."""


def tell(text: str) -> None:
    """Raises what a tool said as warnings, each with its excerpt and advice, and logs the rest."""
    for message in filter(None, re.split(r"\n(?!note: |\s)", text)):
        if re.match(r"(.*: )?warning: ", message):
            warnings.warn(message.rstrip(), InputWarning, stacklevel=4)
        else:
            logging.getLogger("scenario_tools").info("%s", message.rstrip())
