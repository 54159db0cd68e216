"""The k nearest training rows of each query, exactly and in a stated order.

The textbook measures the distance to every row, sorts, and keeps the first k. `_rank` does just
that, for a shortlist of rows that is sure to hold those k.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core import progress
from core.arrays import Floats, Ints
from core.neighbours.shortlists import Shortlist, shortlists
from core.neighbours.space import TIE, Points, Space


@dataclass(frozen=True, eq=False)
class Nearest:
    """(queries, k) training rows and their distances, nearest first.

    Distances within a relative 1e-9 of the least one left are a tie, and the earlier row comes
    first. So the first j of a query's k nearest are its j nearest.
    """

    rows: Ints
    distances: Floats

    def first(self, k: int) -> "Nearest":
        return Nearest(self.rows[:, :k], self.distances[:, :k])

    def without(self, own_rows: Ints) -> "Nearest":
        """One fewer for each query: not its own row or, if that is not listed, not the last."""
        keep = self.rows != own_rows[:, None]
        keep[keep.all(axis=1), -1] = False
        shape = (len(keep), keep.shape[1] - 1)
        return Nearest(self.rows[keep].reshape(shape), self.distances[keep].reshape(shape))


def search(space: Space, queries: Points, k: int) -> Iterator[tuple[Ints, Nearest]]:
    """Some of the queries at a time, with their neighbours, so that memory stays bounded."""
    done = 0
    for shortlist in shortlists(space, queries, k):
        if len(shortlist.queries):
            yield shortlist.queries, _rank(space, queries, shortlist, k)
            done += len(shortlist.queries)
            progress.report(done / len(queries), "Finding neighbours")


def _rank(space: Space, queries: Points, shortlist: Shortlist, k: int) -> Nearest:
    lengths = np.bincount(shortlist.owner)
    is_listed = np.arange(lengths.max()) < lengths[:, None]
    rows, distances = np.zeros(is_listed.shape, dtype=np.int64), np.full(is_listed.shape, np.inf)
    rows[is_listed] = shortlist.rows
    distances[is_listed] = space.distances(
        queries, shortlist.queries[shortlist.owner], shortlist.rows
    )
    by_distance = _reordered(Nearest(rows, distances), distances)
    by_tie_then_row = _tie_numbers(by_distance.distances) * len(space.train) + by_distance.rows
    return _reordered(by_distance, by_tie_then_row).first(k)


def _reordered(nearest: Nearest, keys: Floats | Ints) -> Nearest:
    order = keys.argsort(axis=1) + np.arange(0, keys.size, keys.shape[1])[:, None]
    return Nearest(nearest.rows.take(order), nearest.distances.take(order))


def _tie_numbers(distances: Floats) -> Ints:
    """Number the ties along each row of sorted distances."""
    starts = np.ones(distances.shape, dtype=bool)
    starts[:, 1:] = distances[:, 1:] > distances[:, :-1] * (1 + TIE)
    while True:  # a chain of near ties is cut wherever it strays too far from its start
        least = np.maximum.accumulate(np.where(starts, distances, 0), axis=1)
        strays = distances > least * (1 + TIE)
        if not strays.any():
            return np.cumsum(starts, axis=1)
        starts[:, 1:] |= strays[:, 1:] & ~strays[:, :-1]
