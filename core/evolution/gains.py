"""Greedy help: information gain ranks every test on a set of rows, all at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.evolution.questions import Question
from core.evolution.rows import RowBits
from core.trees.criteria import Entropy

SHORTLIST = 8


class Gains:
    """It only suggests tests, so for speed it lets missing numbers take the last branch."""

    def __init__(self, questions: Sequence[Question], bits: RowBits) -> None:
        self._bits = bits
        masks = [bits.as_words(mask) for question in questions for mask in question.masks]
        self._masks = np.stack(masks, axis=1)  # (words, masks)
        widths = np.array([len(question.masks) for question in questions])
        self._first_masks = np.cumsum(widths) - widths if widths.max() > 1 else None
        self._word_class = np.searchsorted(bits.first_words, np.arange(bits.words), "right") - 1
        self._measure = Entropy(bits.everything.bit_count(), len(bits.classes))

    def shortlist(self, rows: int, counts: Sequence[int]) -> list[int]:
        """The tests with the most gain, best first, among those that divide the rows."""
        totals = np.array([[count] for count in counts if count])
        branches = self._class_counts(rows)
        rest = totals - self._by_question(branches)
        left = self._by_question(self._entropy(branches)) + self._entropy(rest)
        sizes = self._by_question(branches.sum(axis=0), np.maximum)
        dividing = (np.maximum(sizes, rest.sum(axis=0)) < sum(counts)).nonzero()[0]
        if len(left := left[dividing]) > SHORTLIST:  # sorting them all would take longer
            is_near = left <= np.partition(left, SHORTLIST)[SHORTLIST]
            dividing, left = dividing[is_near], left[is_near]
        best: list[int] = dividing[left.argsort(kind="stable")[:SHORTLIST]].tolist()
        return best

    def _class_counts(self, rows: int) -> Ints:
        """(classes among the rows, masks). Words that hold none of the rows are passed over."""
        words = self._bits.as_words(rows)
        used = words.nonzero()[0]
        shared = self._masks[used]
        shared &= words[used, None]
        in_word = np.bitwise_count(shared)
        ends = np.bincount(self._word_class[used]).cumsum().tolist()
        spans = zip([0, *ends], ends, strict=False)
        return np.array([in_word[a:b].sum(axis=0, dtype=np.int64) for a, b in spans if a < b])

    def _entropy(self, counts: Ints) -> Floats:
        """In bits, times the number of rows."""
        return self._measure.weighted(counts.sum(axis=0), self._measure.term[counts].sum(axis=0))

    def _by_question(self, by_mask: NDArray[Any], combine: np.ufunc = np.add) -> NDArray[Any]:
        if self._first_masks is None:
            return by_mask
        return combine.reduceat(by_mask, self._first_masks, axis=-1)
