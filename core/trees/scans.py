"""Score some columns at every node of a level at once.

A column with few distinct values is counted into a table, and one with many is sorted. Every scan
takes codes (columns, rows), a number's code being its rank, and gives arrays (columns, nodes).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.trees.criteria import TIE, Impurity
from core.trees.level import Level


class Best(NamedTuple):
    """Each column's best split of each node."""

    after: Floats  # the branches' impurities times their sizes, summed; inf if there is no split
    size_terms: Floats  # Σ n log n over the branches' sizes
    cut: Ints  # the highest code that takes a number's first branch
    tried: int  # how many splits were scored in all


@dataclass(frozen=True)
class Scanner:
    level: Level
    impurity: Impurity
    min_leaf: int

    def few_values(self, codes: Ints, width: int) -> Best:
        table = self._tally(codes, width)
        sizes = self.level.by_node(table)
        after = self.impurity.weighted(sizes, self.level.by_node(self.impurity.term.take(table)))
        allowed = self._is_bad_branch(sizes, self.level.sizes).sum(axis=0) == 0
        size_terms = self.impurity.n_log_n.take(sizes).sum(axis=0)
        return _by_value(after.sum(axis=0), size_terms, allowed)

    def many_values(self, codes: Ints, width: int) -> Best:
        """Only the branches that have rows are listed, since nearly all are empty."""
        level, classes = self.level, self.level.counts.shape[1]
        shape = (len(codes), len(level))
        splits = np.arange(len(codes))[:, None] * len(level) + level.node
        keys = (splits * width + codes) * classes + level.labels
        keys, counts = np.unique(keys, return_counts=True)
        branches, starts = np.unique(keys // classes, return_index=True)
        sizes, split = np.add.reduceat(counts, starts), branches // width
        after = self.impurity.weighted(sizes, np.add.reduceat(self.impurity.term[counts], starts))
        is_bad = self._is_bad_branch(sizes, level.sizes[split % len(level)])
        after, size_terms, bad = (
            np.bincount(split, values).reshape(shape).astype(np.float64)
            for values in (after, self.impurity.n_log_n[sizes], is_bad)
        )
        return _by_value(after, size_terms, bad == 0)

    def few_numbers(self, codes: Ints, width: int) -> Best:
        level, term = self.level, self.impurity.term
        left = self._tally(codes, width)
        for code in range(1, width):  # several times quicker than cumsum along this axis
            left[code] += left[code - 1]
        sizes = level.by_node(left)
        right_sums = level.by_node(term.take(level.group_sizes - left))
        after = self._halves(sizes, level.by_node(term.take(left)), level.sizes, right_sums)
        allowed = self._both_are_large(sizes, level.sizes)
        allowed[1:] &= sizes[1:] != sizes[:-1]
        after[~allowed] = np.inf
        cut = (after <= after.min(axis=0) + TIE * level.sizes).argmax(axis=0)
        after, sizes = (np.take_along_axis(each, cut[None], axis=0)[0] for each in (after, sizes))
        return Best(after, self._size_terms(sizes), cut, int(np.count_nonzero(allowed)))

    def many_numbers(self, codes: Ints, width: int) -> Best:
        """Pass each node's rows from the second branch to the first, in order of their number."""
        level = self.level
        codes, labels = self._sorted(codes, width)
        places = np.arange(len(level.rows))
        sizes = places + 1 - np.repeat(level.starts, level.sizes)
        whole = np.repeat(level.sizes, level.sizes)
        left_sums, right_sums = self._running_sums(labels)
        after = self._halves(sizes, left_sums, whole, right_sums)
        allowed = np.tile(self._both_are_large(sizes, whole), (len(codes), 1))
        allowed[:, :-1] &= codes[:, :-1] != codes[:, 1:]
        after = np.where(allowed, after, np.inf)
        least = np.minimum.reduceat(after, level.starts, axis=1)
        ties = np.flatnonzero(after <= np.repeat(least + TIE * level.sizes, level.sizes, axis=1))
        first = ties[ties.searchsorted(np.arange(len(codes))[:, None] * len(places) + level.starts)]
        size_terms = self._size_terms(sizes[first % len(places)])
        return Best(least, size_terms, codes.take(first), int(np.count_nonzero(allowed)))

    def numbers_with_gaps(self, codes: Ints, width: int) -> Best:
        """A missing number (-1) stands in as its node's median, which is in the larger branch."""
        level = self.level
        ordered = np.sort(level.node * (width + 1) + (codes + 1), axis=1) % (width + 1)
        gaps = np.add.reduceat(ordered == 0, level.starts, axis=1)
        middle = level.starts + gaps + (level.sizes - gaps - 1) // 2
        medians = np.maximum(np.take_along_axis(ordered, middle, axis=1) - 1, 0)
        return self.many_numbers(np.where(codes < 0, medians[:, level.node], codes), width)

    def _tally(self, codes: Ints, width: int) -> Ints:
        """table[code, column, group] counts rows."""
        columns, groups = len(codes), len(self.level.group_sizes)
        keys = np.multiply(codes, columns * groups, dtype=np.int64)
        keys += self.level.group
        keys += np.arange(columns)[:, None] * groups
        table = np.bincount(keys.ravel(), minlength=width * columns * groups)
        return table.reshape(width, columns, groups)

    def _sorted(self, codes: Ints, width: int) -> tuple[Ints, Ints]:
        """Codes and labels in order of node and code: packed into one number, they sort fastest."""
        level, classes = self.level, self.level.counts.shape[1]
        label_bits, code_bits = (classes - 1).bit_length(), width.bit_length()
        keys = np.left_shift(codes, label_bits, dtype=np.int64)
        keys |= level.node << (code_bits + label_bits) | level.labels
        keys.sort(axis=1)
        labels = (keys & (1 << label_bits) - 1).astype(np.min_scalar_type(classes))
        return keys >> label_bits & (1 << code_bits) - 1, labels

    def _running_sums(self, labels: Ints) -> tuple[Floats, Floats]:
        """The term sums of both branches, once each row has passed to the first."""
        level, term = self.level, self.impurity.term
        # Sorted by class, the rows of every column make the same steps in the same order.
        groups = level.counts.T[level.counts.T > 0]
        passed = np.arange(len(level.rows)) - np.repeat(np.cumsum(groups) - groups, groups)
        waiting = np.repeat(groups, groups) - passed
        # The branches ride in the two halves of a complex number, to share the work below.
        step = term[passed + 1] - term[passed] + 1j * (term[waiting - 1] - term[waiting])
        sums = np.empty(labels.shape, dtype=np.complex128)
        for column, order in zip(sums, labels.argsort(axis=1, kind="stable"), strict=True):
            column[order] = step
        totals = level.by_node(term[level.group_sizes])
        opening = sums[:, level.starts] + 1j * totals
        # Going back to 0 after each node keeps a large node's rounding out of a small one's sums.
        sums[:, level.starts[1:]] -= totals[:-1] * (1 - 1j)
        sums.cumsum(axis=1, out=sums)
        sums += np.repeat(opening - sums[:, level.starts], level.sizes, axis=1)
        return sums.real, sums.imag

    def _halves(self, sizes: Ints, left_sums: Floats, whole: Ints, right_sums: Floats) -> Floats:
        weighted = self.impurity.weighted
        return weighted(sizes, left_sums) + weighted(whole - sizes, right_sums)

    def _size_terms(self, sizes: Ints) -> Floats:
        n_log_n = self.impurity.n_log_n
        return np.asarray(n_log_n[sizes] + n_log_n[self.level.sizes - sizes])

    def _both_are_large(self, sizes: Ints, whole: Ints) -> Bools:
        return (sizes >= self.min_leaf) & (sizes <= whole - self.min_leaf)

    def _is_bad_branch(self, sizes: Ints, whole: Ints) -> Bools:
        return (sizes > 0) & ~self._both_are_large(sizes, whole)


def _by_value(after: Floats, size_terms: Floats, allowed: Bools) -> Best:
    no_cut = np.zeros(after.shape, dtype=np.int64)
    return Best(
        np.where(allowed, after, np.inf), size_terms, no_cut, int(np.count_nonzero(allowed))
    )
