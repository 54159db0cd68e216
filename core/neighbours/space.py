"""Rows as points, and the exact distances between them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.blocks import blocks
from core.dataset import Dataset
from core.scaling import Scaling

Metric = Literal["euclidean", "manhattan"]

TIE = 1e-9  # distances this close, relatively, are equal
SCALING_ERROR = 1e-14  # more than the relative rounding of a scaled value


@dataclass(frozen=True, eq=False)
class Points:
    """numbers  (rows, numeric columns) in the file's units, with none missing
    scaled   the same in scaled units
    codes    (rows, categorical columns)
    """

    numbers: Floats
    scaled: Floats
    codes: Ints

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: Ints | slice) -> "Points":
        return Points(self.numbers[rows], self.scaled[rows], self.codes[rows])

    @property
    def reach(self) -> float:
        """The size of the largest scaled value."""
        return max(float(self.scaled.max(initial=0)), -float(self.scaled.min(initial=0)))


@dataclass(frozen=True, eq=False)
class Space:
    """How far apart rows are. A column on which the training rows all agree counts for nothing."""

    train: Dataset
    scaling: Scaling
    metric: Metric
    is_used: Bools  # for each column

    @cached_property
    def numeric(self) -> Ints:
        return np.flatnonzero(
            self.is_used & self.train.schema.is_numeric & (self.scaling.spread > 0)
        )

    @cached_property
    def categorical(self) -> Ints:
        columns = np.flatnonzero(self.is_used & ~self.train.schema.is_numeric)
        varies: Ints = columns[np.ptp(self.train.cells[:, columns], axis=0) > 0]
        return varies

    @cached_property
    def training_points(self) -> Points:
        return self.points(self.train.cells)

    @property
    def power(self) -> int:
        return 2 if self.metric == "euclidean" else 1

    def points(self, cells: Floats) -> Points:
        numbers, scaled = self.scaling.filled(cells), self.scaling.apply(cells)
        if len(self.numeric) < cells.shape[1]:
            numbers, scaled = numbers.take(self.numeric, axis=1), scaled.take(self.numeric, axis=1)
        return Points(numbers, scaled, cells.take(self.categorical, axis=1).astype(np.int64))

    def distances(self, queries: Points, query_of_pair: Ints, row_of_pair: Ints) -> Floats:
        """The distance of each pair of a query and a training row.

        Subtracting before scaling keeps the small digits of values such as 1e9 + 0.25.
        """
        train, spread = self.training_points, self.scaling.spread[self.numeric]
        totals = np.empty(len(row_of_pair))
        for block in blocks(len(totals), self.train.cells.shape[1]):
            query, row = query_of_pair[block], row_of_pair[block]
            gaps = train.numbers.take(row, axis=0) - queries.numbers.take(query, axis=0)
            gaps /= spread
            terms = np.square(gaps, out=gaps) if self.power == 2 else np.abs(gaps, out=gaps)
            totals[block] = np.einsum("ij->i", terms)
            if len(self.categorical):
                totals[block] += (train.codes[row] != queries.codes[query]).sum(axis=1)
        return np.sqrt(totals) if self.power == 2 else totals

    def gaps(self, query: Floats, row: int) -> Floats:
        """What each column puts into one distance: a scaled difference, or 1 for a mismatch."""
        own, other = self.scaling.filled(np.stack([query, self.train.cells[row]]))
        gaps = np.zeros(len(query))
        gaps[self.numeric] = (np.abs(own - other) / self.scaling.divisor)[self.numeric]
        gaps[self.categorical] = (own != other)[self.categorical]
        return gaps
