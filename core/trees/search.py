"""Score every column at every node of a level, by the chosen criterion."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.blocks import blocks
from core.dataset import Dataset
from core.trees.criteria import IMPURITIES, TIE
from core.trees.level import Level
from core.trees.scans import Best, Scanner
from core.trees.settings import TreeSettings

FEW = 32  # distinct values, up to which a table is quicker than sorting
BLOCK = 2**17  # cells scanned at a time

Scan = Callable[[Scanner, Ints, int], Best]


class Batch(NamedTuple):
    """Columns that are scanned the same way."""

    scan: Scan
    columns: Ints
    codes: Ints  # (columns, rows), each below `width`
    width: int


@dataclass(frozen=True, eq=False)
class Candidates:
    """Arrays (columns, nodes). A column that cannot split a node scores -inf there."""

    scores: Floats
    cuts: Ints
    tried: int

    @property
    def is_best(self) -> Bools:
        return np.asarray(np.isfinite(self.scores) & (self.scores >= self.scores.max(axis=0) - TIE))

    @property
    def winners(self) -> Ints:
        """Each node's best column, the earlier on a tie, or -1 if none can split it."""
        is_best = self.is_best
        return np.where(is_best.any(axis=0), is_best.argmax(axis=0), -1)


class Search:
    """The training rows, coded once for all the levels."""

    def __init__(self, data: Dataset, settings: TreeSettings) -> None:
        self.data, self.settings = data, settings
        classes = np.count_nonzero(data.class_counts)
        self.impurity = IMPURITIES[settings.criterion](len(data), int(classes))
        # For each column, the distinct numbers or value codes that the rows have, in order.
        self.distinct: list[Floats] = []
        self.batches = self._coded()
        counts = [len(values) for values in self.distinct]
        self.value_counts = np.where(data.schema.is_numeric, 2, counts)

    def candidates(self, level: Level) -> Candidates:
        shape = (len(self.distinct), len(level))
        after, size_terms = np.full(shape, np.inf), np.zeros(shape)
        cuts, tried = np.zeros(shape, dtype=np.int64), 0
        for columns, best in self._scanned(level):
            after[columns], size_terms[columns], cuts[columns] = best[:3]
            tried += best.tried
        fall = self.impurity.of(level.counts) - after / level.sizes
        scores = np.where(fall > TIE / 100, fall, 0) / self._divisors(level, size_terms)
        return Candidates(np.where(np.isinf(after), -np.inf, scores), cuts, tried)

    def thresholds(self, level: Level, columns: Ints, cuts: Ints, cells: Floats) -> Floats:
        """Each node's midpoint between the cut and its rows' next number; 0 for a category.

        `cells` has each row's cell in its node's column.
        """
        on_number = (columns >= 0) & self.data.schema.is_numeric[columns]
        low, high = np.zeros(len(level)), np.full(len(level), np.inf)
        if not on_number.any():
            return low
        pairs = zip(columns[on_number].tolist(), cuts[on_number].tolist(), strict=True)
        low[on_number] = [self.distinct[column][cut] for column, cut in pairs]
        np.minimum.at(high, level.node, np.where(cells > low[level.node], cells, np.inf))
        middle = low / 2 + high / 2  # the sum could overflow
        # Neighbouring floats have nothing between them.
        return np.where(on_number & (low < middle) & (middle < high), middle, low)

    def _divisors(self, level: Level, size_terms: Floats) -> Floats | Ints | int:
        if self.settings.criterion == "gain-per-value":
            return self.value_counts[:, None]
        if self.settings.criterion == "gain-ratio":
            entropy_of_sizes = (self.impurity.n_log_n[level.sizes] - size_terms) / level.sizes
            return np.asarray(np.maximum(entropy_of_sizes, TIE))
        return 1

    def _scanned(self, level: Level) -> Iterator[tuple[Ints, Best]]:
        scanner = Scanner(level, self.impurity, self.settings.min_leaf or 1)
        for scan, columns, codes, width in self.batches:
            table_size = len(level.group_sizes) * width if width <= FEW else 0
            for block in blocks(len(columns), max(len(level.rows), table_size), BLOCK):
                yield columns[block], scan(scanner, codes[block].take(level.rows, axis=1), width)

    def _coded(self) -> list[Batch]:
        alike: dict[Scan, dict[int, Ints]] = defaultdict(dict)
        for column, feature in enumerate(self.data.schema.features):
            cells = self.data.cells[:, column]
            distinct, codes = _ranked(cells.copy()) if feature.is_numeric else _renumbered(cells)
            self.distinct.append(distinct)
            if len(distinct) > 1:
                scan = _scan_for(feature.is_numeric, len(distinct), has_gaps=codes.min() < 0)
                alike[scan][column] = codes.astype(np.min_scalar_type(-len(distinct) - 1))
        return [
            Batch(
                scan,
                np.array([*coded]),
                np.stack([*coded.values()]),
                max(len(self.distinct[column]) for column in coded),
            )
            for scan, coded in alike.items()
        ]


def _scan_for(is_numeric: bool, distinct: int, has_gaps: bool) -> Scan:
    if has_gaps:
        return Scanner.numbers_with_gaps
    if is_numeric:
        return Scanner.few_numbers if distinct <= FEW else Scanner.many_numbers
    return Scanner.few_values if distinct <= FEW else Scanner.many_values


def _ranked(numbers: Floats) -> tuple[Floats, Ints]:
    """The distinct numbers, and each row's place among them, or -1 for a missing one."""
    if numbers.min() >= 0 and numbers.max() < len(numbers) and (numbers == np.floor(numbers)).all():
        return _renumbered(numbers)
    distinct, ranks = np.unique(numbers, return_inverse=True)
    return distinct[~np.isnan(distinct)], np.where(np.isnan(distinct)[ranks], -1, ranks)


def _renumbered(cells: Floats) -> tuple[Floats, Ints]:
    """The same without sorting, for small whole numbers such as a category's codes."""
    codes = cells.astype(np.int64)
    occurs = np.bincount(codes) > 0
    places = codes if occurs.all() else (np.cumsum(occurs) - 1)[codes]
    return np.flatnonzero(occurs).astype(np.float64), places
