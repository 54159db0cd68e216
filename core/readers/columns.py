"""A file's cells, column by column, before anything is decided about them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.readers.reading import Kind, Role
from core.words import number

Codes = NDArray[np.signedinteger[Any]]

PLAIN_NUMBER = -1


def narrowed(codes: Codes, count: int) -> Codes:
    """Codes below `count`, in the fewest bytes that hold them."""
    return codes.astype(np.min_scalar_type(-count - 1))


@dataclass(frozen=True, eq=False)
class Column:
    """Each distinct text is kept once, so the rules look at texts and not at every cell.

    texts    in the order of their first rows
    codes    (rows,): an index into the texts, or PLAIN_NUMBER
    numbers  (rows,): the cells that were read straight into numbers, if any were
    """

    texts: Sequence[str]
    codes: Codes
    numbers: Floats | None = None

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Column":
        places: dict[str, int] = {}
        codes = np.array([places.setdefault(cell, len(places)) for cell in cells], dtype=np.int64)
        return cls([*places], narrowed(codes, len(places)))

    @classmethod
    def of_keys(cls, keys: NDArray[Any], text_of: Callable[[Any], str]) -> "Column":
        """A column with a cell for each key, calling `text_of` once for each distinct key."""
        distinct, firsts = np.unique(keys, return_index=True)
        order = np.argsort(firsts)
        texts = cls.of(map(text_of, distinct[order].tolist()))
        code_of_distinct = texts.codes[np.argsort(order)]
        return cls(texts.texts, code_of_distinct[np.searchsorted(distinct, keys)])

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each text."""
        return np.bincount(self.codes[self.codes != PLAIN_NUMBER], minlength=len(self.texts))

    @property
    def is_blank(self) -> bool:
        return self.numbers is None and not any(self.texts)

    def text_at(self, row: int) -> str:
        if self.numbers is not None and self.codes[row] == PLAIN_NUMBER:
            return number(self.numbers[row])
        return self.texts[int(self.codes[row])]

    def first_row_of(self, is_wanted: Bools | Sequence[bool]) -> int:
        """The first row that holds one of the wanted texts."""
        return int((self.codes == np.argmax(is_wanted)).argmax())

    def mapped(self, change: Callable[[str], str]) -> "Column":
        changed = Column.of(map(change, self.texts))
        codes = np.append(changed.codes, np.int8(PLAIN_NUMBER))[self.codes]
        return Column(changed.texts, codes, self.numbers)

    def as_text(self) -> "Column":
        """The same cells, with the plain numbers spelled out."""
        if self.numbers is None:
            return self
        numbers, places = np.unique(self.numbers, return_inverse=True)
        texts = [*self.texts, *map(number, numbers.tolist())]
        keys = np.where(self.codes == PLAIN_NUMBER, places + len(self.texts), self.codes)
        return Column.of_keys(keys, texts.__getitem__)


@dataclass(frozen=True)
class Declared:
    """What a file, or the description of a well-known file, says about a column."""

    name: str = ""
    role: Role | None = None
    kind: Kind | None = None
    reason: str = ""  # why it is left out
    values: tuple[str, ...] = ()  # those allowed, in order
    words: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    declared: Sequence[Declared]
    lines: Ints  # the line on which each row starts, from 1
    has_header: bool
    decimal: str | None  # the decimal mark, if the file shows one or the user gave one
    separator: str = ""
    line_word: str = "line"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A different name for each column: a second "size" becomes "size (2)"."""
        wanted = [each.name or f"column {n}" for n, each in enumerate(self.declared, 1)]
        taken, copies, names = set(wanted), dict.fromkeys(wanted, 0), []
        for name in wanted:
            copies[name] += 1
            while copies[name] > 1 and f"{name} ({copies[name]})" in taken:
                copies[name] += 1
            names.append(name if copies[name] == 1 else f"{name} ({copies[name]})")
        return tuple(names)

    @cached_property
    def places(self) -> list[int]:
        """The columns that have a name or a cell. A trailing separator makes one with neither."""
        pairs = enumerate(zip(self.declared, self.columns, strict=True))
        return [
            place for place, (declared, column) in pairs if declared.name or not column.is_blank
        ]

    def line_of(self, row: int) -> str:
        """For a message: "line 19"."""
        return f"{self.line_word} {self.lines[row]:,}"
