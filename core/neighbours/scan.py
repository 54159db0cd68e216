"""Every distance between queries and training rows, roughly and a tile at a time.

A total is a distance, squared if it is Euclidean. Most of it is one matrix product, since
(q − t)² is q² − 2qt + t², and the product of two one-hot rows counts their matches.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Ints
from core.blocks import CACHED_CELLS, blocks
from core.neighbours.space import SCALING_ERROR, TIE, Points
from core.scaling import ONE_HOT_MOST_VALUES, one_hot

TILE_ROWS = 1024
MOST_PAIRS = 2**20

Rough = NDArray[np.floating[Any]]


class Encoded(NamedTuple):
    factors: Rough  # for the product
    numbers: Rough  # scaled and centred
    wide_codes: Ints  # of the columns with too many values for one-hot


class Scan:
    """Single precision is quick, and the lists are made longer by more than its rounding."""

    def __init__(self, train: Points, queries: Points, power: int, k: int) -> None:
        self.power, self.k = power, k
        sample = np.sort(train.scaled[:: len(train) // 64 + 1], axis=0)
        self.centre = sample[len(sample) // 2]  # a median, which outliers do not pull
        self.precision = np.float32 if max(train.reach, queries.reach) < 1e15 else np.float64
        self.value_counts = train.codes.max(axis=0) + 1
        # Each tile is an even sample of the rows, however the file was sorted.
        count = max(1, len(train) // max(TILE_ROWS, 8 * k))
        self.tiles = [self._encode(train[start::count]) for start in range(count)]
        self.tile_rows = len(self.tiles[0].factors)

    def shortlist(self, queries: Points) -> tuple[Ints, Ints] | None:
        """Pairs of a query and a row, by query; None if ties make too many to hold at once.

        A query's kth distance is at most the kth least of the minima of some groups of rows.
        That bound tightens as the tiles go by, so that fewer and fewer pairs pass it.
        """
        asked, count = self._encode(queries, as_queries=True), len(self.tiles)
        groups = 4 * self.k + 16
        minima = np.full((len(queries), groups), np.inf, self.precision)
        sizes = (np.abs(asked.numbers) ** self.power).sum(axis=1) + len(self.value_counts)
        bound = self._bound(self._totals(asked, self.tiles[0], 0), sizes)
        sizes += bound  # it is subtracted within the product, so it adds to the rounding
        found, pairs = [], 0
        for number, tile in enumerate(self.tiles):
            excess = self._totals(asked, tile, bound)
            hits = np.flatnonzero(excess <= 0)
            owner, place = np.divmod(hits, excess.shape[1])
            totals = excess.take(hits) + bound[owner]
            np.minimum.at(minima.ravel(), owner * groups + place % groups, totals)
            found.append((owner, place * count + number, totals))
            if (pairs := pairs + len(hits)) > MOST_PAIRS and len(queries) > 1:
                return None
            if number.bit_count() == 1 or number == count - 1:
                bound = np.minimum(bound, self._bound(minima, sizes))
        owner, rows, totals = map(np.concatenate, zip(*found, strict=True))
        kept = np.flatnonzero(totals <= bound[owner])
        kept = kept[np.argsort(owner[kept], kind="stable")]
        return owner[kept], rows[kept]

    def _totals(self, asked: Encoded, tile: Encoded, less: Rough | float) -> Rough:
        """(queries, rows of the tile), each less its query's entry in `less`."""
        asked.factors[:, -1] = -less
        totals = asked.factors @ tile.factors.T
        for query_codes, codes in zip(asked.wide_codes.T, tile.wide_codes.T, strict=True):
            totals += query_codes[:, None] != codes
        if self.power == 1:  # |q − t| is max(2q, 2t) − q − t, and the product has taken q and t
            doubled = np.multiply(tile.numbers.T, 2, order="C")
            ones = np.ones(len(doubled), self.precision)  # a product is the quickest way to sum
            for block in blocks(len(totals), doubled.size, 2 * CACHED_CELLS):
                totals[block] += ones @ np.maximum(2 * asked.numbers[block, :, None], doubled)
        return totals

    def _bound(self, totals: Rough, sizes: Rough) -> Rough:
        """The kth least total of each query, plus room for ties and rounding."""
        kth = np.abs(np.partition(totals, self.k - 1, axis=1)[:, self.k - 1])
        terms, limits = len(self.centre) + len(self.value_counts) + 5, np.finfo(self.precision)
        room = (sizes + kth) * (8 * terms * limits.eps + 4 * TIE) + terms * limits.tiny
        lost_in_scaling = SCALING_ERROR * float(np.abs(self.centre).sum())
        bound: Rough = ((kth + room) ** (1 / self.power) + lost_in_scaling) ** self.power
        return bound

    def _encode(self, points: Points, as_queries: bool = False) -> Encoded:
        """Rows are (t, one-hot, t², 1, 1), and queries (−2q, −one-hot, 1, q², room for a bound)."""
        is_narrow, columns = self.value_counts <= ONE_HOT_MOST_VALUES, len(self.centre)
        hot = one_hot(points.codes, self.value_counts * is_narrow)
        factors: Rough = np.empty((len(points), columns + hot.shape[1] + 3), self.precision)
        numbers = np.subtract(points.scaled, self.centre, out=factors[:, :columns])
        sizes = np.einsum("ij,ij->i", numbers, numbers) if self.power == 2 else -numbers.sum(axis=1)
        factors[:, columns:-3], factors[:, -3:] = hot, 1
        if as_queries:
            numbers = numbers.copy()
            factors[:, :columns] *= -2
            factors[:, columns:-3] *= -1
            factors[:, -2] = sizes + is_narrow.sum()
        else:
            factors[:, -3] = sizes
        used = factors if self.power == 2 else factors[:, columns:]
        return Encoded(used, numbers, points.codes[:, ~is_narrow])
