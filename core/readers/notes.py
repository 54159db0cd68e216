"""What the reader tells the user about its guesses."""

import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from core.errors import LabError
from core.words import shortened

_HINT = r" \(--[a-z](?:'[^']*'|[^()'])*\)"


@dataclass
class Notes:
    guesses: list[str] = field(default_factory=list)  # routine
    notices: list[str] = field(default_factory=list)  # not to be missed


def quoted(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in shortened(text, 60))
    return f'"{printable}"'


def flag(name: str, value: str) -> str:
    """A flag as it would be typed: --keep 'first name'."""
    return f"--{name} {shlex.quote(shortened(value, 60))}"


def without_flags(remark: str) -> str:
    """For the window, which has the import dialog where the command line has flags."""
    return re.sub(_HINT, "", remark)


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Put the file's name before any error from the block."""
    try:
        yield
    except LabError as error:
        error.args = (f"{Path(path).name or path}: {error}",)
        raise
