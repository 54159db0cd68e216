"""Sets of training rows as Python integers, a bit for each row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Ints

Words = NDArray[np.uint64]
WORD = 64


class RowBits:
    """Gives each class a run of whole words, so that one pass counts the rows of every class.

    Counts are listed for `classes`, which are those that the rows really have.
    """

    def __init__(self, labels: Ints) -> None:
        self.classes, counts = np.unique(labels, return_counts=True)
        words = -(-counts // WORD)
        self.words = int(words.sum())
        self.first_words = np.cumsum(words) - words
        gaps = self.first_words * WORD - (np.cumsum(counts) - counts)
        places = np.arange(len(labels)) + np.repeat(gaps, counts)
        self._row_at = np.full(self.words * WORD, -1)
        self._row_at[places] = np.argsort(labels, kind="stable")
        self.everything = _packed(self._row_at >= 0)
        few = len(self.classes) <= 4  # beyond that, numpy is the quicker
        self._class_sets = [self.of(labels == label) for label in self.classes] if few else []

    def of(self, chosen: Bools) -> int:
        """The set of the rows for which `chosen` (rows,) is true."""
        return self.of_arranged(self.arranged(chosen))

    def arranged(self, by_row: NDArray[Any]) -> NDArray[Any]:
        """An entry for each bit. Arranging a column once is quicker than arranging each test."""
        return by_row.take(self._row_at)

    def of_arranged(self, chosen: Bools) -> int:
        return _packed(chosen) & self.everything

    def as_words(self, rows: int) -> Words:
        return np.frombuffer(rows.to_bytes(self.words * WORD // 8, "little"), dtype="<u8")

    def count(self, rows: int) -> tuple[int, ...]:
        """How many of the rows each class has."""
        if self._class_sets:
            return tuple(map(int.bit_count, map(rows.__and__, self._class_sets)))
        in_word = np.bitwise_count(self.as_words(rows))
        return tuple(np.add.reduceat(in_word, self.first_words, dtype=np.int64).tolist())


def _packed(bits: Bools) -> int:
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
