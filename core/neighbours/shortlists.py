"""Quick, rounded searches for a few rows that surely include the k nearest and their ties."""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Ints
from core.blocks import blocks
from core.neighbours.space import Points, Space

TIE = 1e-9  # distances this close, relatively, are equal

SCAN_CELLS = 2**23
TREE_CELLS = 2**18
TREE_MOST_COLUMNS = {"euclidean": 7, "manhattan": 10}  # with more, a tree visits most rows anyway
TREE_LEAST_PAIRS = 10**7  # with fewer, a scan is over before SciPy has loaded
ONE_HOT_MOST_VALUES = 32

Rough = NDArray[np.floating[Any]]


class Shortlist(NamedTuple):
    """Pairs of a query and a training row, sorted by `owner`, which indexes `queries`."""

    queries: Ints
    owner: Ints
    rows: Ints


def shortlists(space: Space, queries: Points, k: int) -> Iterator[Shortlist]:
    """Lists that cover each query once, in no particular order."""
    rows = _without_spare_copies(space.training_points, k)
    train = space.training_points
    if len(rows) < len(train):
        train = train[rows]
    waiting = np.arange(len(queries))
    if _suits_tree(space, len(train) * len(queries)):
        waiting = yield from _by_tree(space, train, rows, queries, k)
    if len(waiting):
        scan = _Scan(train, queries, space.power)
        for block in blocks(len(waiting), max(len(train), 32 * k), SCAN_CELLS):
            owner, found = scan.shortlist(queries[waiting[block]], k)
            yield Shortlist(waiting[block], owner, rows[found])


def _without_spare_copies(train: Points, k: int) -> Ints:
    """Of many equal rows only the first k can be neighbours, and the rest would flood the lists."""
    weights = np.sqrt(np.arange(2.5, 2.5 + train.scaled.shape[1] + train.codes.shape[1]))
    keys = np.einsum("ij,j", train.scaled, weights[: train.scaled.shape[1]])
    keys += np.einsum("ij,j", train.codes, np.log(weights[train.scaled.shape[1] :]))
    ranked = np.sort(keys)
    if np.count_nonzero(ranked[k:] == ranked[:-k]) * 100 < len(train):
        return np.arange(len(train))
    order = np.argsort(keys, kind="stable")
    is_copy = np.ones(len(train) - 1, dtype=bool)
    for column in (*train.numbers.T, *train.codes.T):
        is_copy &= np.diff(column[order]) == 0
    run = np.append(0, np.cumsum(~is_copy))
    return np.sort(np.append(order[:k], order[k:][run[k:] != run[:-k]]))


def _suits_tree(space: Space, pairs: int) -> bool:
    has_few_columns = 0 < len(space.numeric) <= TREE_MOST_COLUMNS[space.metric]
    return has_few_columns and not len(space.categorical) and pairs >= TREE_LEAST_PAIRS


def _by_tree(
    space: Space, train: Points, rows: Ints, queries: Points, k: int
) -> Generator[Shortlist, None, Ints]:
    """Search a k-d tree. Returns the queries with so many ties that they need a scan."""
    from scipy.spatial import KDTree

    tree = KDTree(train.scaled, leafsize=32, balanced_tree=False, compact_nodes=False)
    rounding = 1e-14 * np.abs(queries.scaled).sum(axis=1)
    waiting = np.argsort(queries.scaled[:, 0])  # nearby queries in a row visit the same nodes
    for length in (k + 1, 2 * k + 8, 8 * k + 64):
        unsure = [waiting[:0]]
        for block in blocks(len(waiting), length, TREE_CELLS):
            asked = waiting[block]
            distances, found = map(
                np.asarray, tree.query(queries.scaled[asked], length, p=space.power)
            )
            is_near = distances <= (distances[:, k - 1] * (1 + 2 * TIE) + rounding[asked])[:, None]
            is_sure = ~is_near[:, -1]
            unsure.append(asked[~is_sure])
            is_near, found = is_near[is_sure], found[is_sure]
            yield Shortlist(asked[is_sure], np.nonzero(is_near)[0], rows[found[is_near]])
        waiting = np.concatenate(unsure)
    return waiting


class _Scan:
    """Every distance (squared, if Euclidean) in single precision, mostly by a matrix product.

    (q − t)² is q² − 2qt + t², and two one-hot rows have as their product the count of matches.
    """

    def __init__(self, train: Points, queries: Points, power: int) -> None:
        self.power, self.codes = power, train.codes
        self.centre = np.median(train.scaled[:: len(train) // 256 + 1], axis=0)
        largest = max(
            max(p.scaled.max(initial=0), -p.scaled.min(initial=0)) for p in (train, queries)
        )
        self.precision = np.float32 if largest < 1e15 else np.float64
        self.value_counts = train.codes.max(axis=0) + 1
        self.is_one_hot = self.value_counts <= ONE_HOT_MOST_VALUES
        numbers = self._centred(train)
        self.columns = np.ascontiguousarray(numbers.T) if power == 1 else numbers.T
        sizes = np.einsum("ij,ij->i", numbers, numbers) if power == 2 else -numbers.sum(axis=1)
        self.factors = self._factors(numbers, self._one_hot(train), sizes, np.ones_like(sizes))
        self.buffer: Rough = np.empty(max(SCAN_CELLS, len(train)), self.precision)

    def shortlist(self, queries: Points, k: int) -> tuple[Ints, Ints]:
        """The kth least of the minima of some groups of rows bounds the kth distance.

        Only the few groups whose minimum is within that bound have to be looked into.
        """
        numbers = self._centred(queries)
        totals = self._totals(queries, numbers)
        rows = totals.shape[1]
        groups = min(rows, max(8 * k, int(4 * (k * rows) ** 0.5)))
        whole, rest = divmod(rows, groups)
        minima = totals[:, : rows - rest].reshape(len(totals), whole, groups).min(axis=1)
        np.minimum(minima[:, :rest], totals[:, rows - rest :], out=minima[:, :rest])
        bound = np.partition(minima, k - 1, axis=1)[:, k - 1]
        bound = bound + self._rounding(numbers, bound)
        owner, group = np.divmod(np.flatnonzero(minima <= bound[:, None]), groups)
        members = group[:, None] + groups * np.arange(whole + bool(rest))
        found = totals.take(members + rows * owner[:, None], mode="clip")
        is_near = (found <= bound[owner, None]) & (members < rows)
        return owner[np.nonzero(is_near)[0]], members[is_near]

    def _totals(self, queries: Points, numbers: Rough) -> Rough:
        sizes = np.einsum("ij,ij->i", numbers, numbers) if self.power == 2 else -numbers.sum(axis=1)
        sizes += int(self.is_one_hot.sum())
        factors = self._factors(-2 * numbers, -self._one_hot(queries), np.ones_like(sizes), sizes)
        totals = self.buffer[: len(queries) * len(self.codes)].reshape(len(queries), -1)
        np.matmul(factors, self.factors.T, out=totals)
        for column in np.flatnonzero(~self.is_one_hot):
            totals += queries.codes[:, column, None] != self.codes[:, column]
        if self.power == 1:
            self._add_maxima(totals, 2 * numbers)
        return totals

    def _add_maxima(self, totals: Rough, doubled: Rough) -> None:
        """|q − t| is max(2q, 2t) − q − t, and the product has already subtracted q and t."""
        for rows in blocks(totals.shape[1], min(len(totals), 16)):
            columns = 2 * self.columns[:, rows]
            for block in blocks(len(totals), columns.shape[1]):
                part = totals[block, rows].copy()
                larger = np.empty_like(part)
                for query_column, column in zip(doubled[block].T, columns, strict=True):
                    part += np.maximum(query_column[:, None], column, out=larger)
                totals[block, rows] = part

    def _rounding(self, numbers: Rough, bound: Rough) -> Rough:
        """More than rounding can have shifted a total near the bound, or the bound itself."""
        terms = self.factors.shape[1] + numbers.shape[1] + self.codes.shape[1] + 4
        size = (np.abs(numbers) ** self.power).sum(axis=1) + np.abs(bound) + self.codes.shape[1]
        limits = np.finfo(self.precision)
        rounding: Rough = size * (8 * terms * limits.eps + 4 * TIE) + terms * limits.tiny
        return rounding

    def _centred(self, points: Points) -> Rough:
        centred = np.empty(points.scaled.shape, self.precision)
        return np.subtract(points.scaled, self.centre, out=centred, casting="same_kind")

    def _one_hot(self, points: Points) -> Rough:
        counts = self.value_counts[self.is_one_hot]
        column = np.repeat(np.flatnonzero(self.is_one_hot), counts)
        value = np.arange(len(column)) - np.repeat(np.cumsum(counts) - counts, counts)
        codes = np.minimum(points.codes, ONE_HOT_MOST_VALUES).astype(np.int8)
        one_hot: Rough = (codes[:, column] == value.astype(np.int8)).astype(self.precision)
        return one_hot

    def _factors(self, numbers: Rough, *others: Rough) -> Rough:
        return np.column_stack([numbers, *others] if self.power == 2 else others)
