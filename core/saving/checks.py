"""What both saved formats ask of a file before anything uses it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from core.errors import LabError, require


@dataclass(frozen=True)
class Stamp:
    """Says what a file is. A version goes up when old files need a migration to be read."""

    format: str
    version: int

    def accept(self, found: "Stamp", path: Path) -> None:
        require(found.format == self.format, f"{path} is not an {self.format}.")
        require(
            found.version <= self.version,
            f"{path} was saved by a newer ML Lab (format {found.version}; this one reads up to "
            f"{self.version}). Update ML Lab to open it.",
        )


@contextmanager
def reading(path: Path, what: str) -> Iterator[None]:
    """Whatever goes wrong while a damaged file is taken apart, the user gets one message."""
    try:
        yield
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise LabError(f"Cannot open {path}: {error.strerror}.") from error
    except Exception as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise LabError(f"{path} is damaged, or is not an {what}: {cause}.") from error


def as_declared(array: NDArray[Any], declared: Any) -> NDArray[Any]:
    """The array, if it is of the kind that its field declares (such as Ints)."""
    arguments = get_args(declared)
    wanted = get_args(arguments[-1])[0] if arguments else Any
    if isinstance(wanted, type) and issubclass(wanted, np.generic):
        if np.dtype(wanted).kind.replace("u", "i") == array.dtype.kind.replace("u", "i"):
            return array
        return array.astype(wanted, casting="safe" if array.size else "unsafe")
    return array


def check_all(value: object, seen: set[int] | None = None) -> None:
    """Call `check()` on every record inside a loaded value that has one, innermost first."""
    seen = set() if seen is None else seen
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, tuple | list):
        for item in value:
            if not isinstance(item, str | int | float):
                check_all(item, seen)
    elif is_dataclass(value) and id(value) not in seen:
        seen.add(id(value))
        check_all([getattr(value, field.name) for field in fields(value)], seen)
        check = getattr(value, "check", None)
        if check is not None and check.__code__.co_argcount == 1:
            check()
