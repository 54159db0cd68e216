"""The tests that a tree may ask. The list is fixed before the run, from the training rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import Dataset, Schema
from core.evolution.rows import RowBits
from core.evolution.settings import EvolutionSettings
from core.progress import report
from core.trees.tree import NO_BRANCH, Kind, NodeTest

MASK_BYTES = 128 * 2**20
MOST_QUESTIONS = 30_000  # every node has a bit for each
MOST_SETS = 255  # for one column
FREELY_GROUPED = 4  # every set of a column's commonest values is a test


@dataclass(frozen=True)
class Question:
    """A test as sets of rows: one for each branch but the last, which takes the rest."""

    column: int
    masks: tuple[int, ...]
    values: tuple[int, ...] = ()  # the set of values, or the value of each branch
    threshold: float = 0.0
    missing: int = 0  # the rows with no number
    kind: Kind = Kind.THRESHOLD

    def divide(self, rows: int) -> list[int]:
        """The rows of each branch."""
        parts = []
        for mask in self.masks:
            parts.append(part := rows & mask)
            rows ^= part
        parts.append(rows)
        if self.missing and (unknown := rows & self.missing):
            parts[-1] ^= unknown
            parts[_larger(parts[0].bit_count(), parts[1].bit_count())] |= unknown
        return parts

    def node_test(self, sizes: Sequence[int], schema: Schema) -> NodeTest:
        """The test as a Tree keeps it, at a node whose branches have this many rows."""
        if self.kind == Kind.THRESHOLD:
            return NodeTest(self.kind, self.column, (0, 1, _larger(*sizes)), self.threshold)
        is_set = self.kind == Kind.VALUE_SET
        routes = np.full(schema.value_counts[self.column] + 1, 1 if is_set else NO_BRANCH)
        routes[list(self.values)] = 0 if is_set else range(len(self.values))
        return NodeTest(self.kind, self.column, tuple(routes.tolist()))


def _larger(first: int, second: int) -> int:
    """The branch that missing numbers follow. The first wins a tie."""
    return int(second > first)


def list_questions(data: Dataset, bits: RowBits, settings: EvolutionSettings) -> list[Question]:
    """Column by column. A column with one value has no test."""
    features = data.schema.features
    masks_each = MASK_BYTES // (bits.words * 8 * len(features))
    affordable = max(1, min(masks_each, MOST_QUESTIONS // len(features)))
    questions: list[Question] = []
    for column, feature in enumerate(features):
        report(column / len(features), "Listing tests")
        cells = np.ascontiguousarray(data.cells[:, column])
        if feature.is_numeric:
            questions += _by_threshold(column, cells, bits, min(settings.thresholds, affordable))
        elif settings.splits == "multiway":
            most = min(settings.max_leaves, max(masks_each, FREELY_GROUPED))
            questions += _by_value(column, cells.astype(np.int64), bits, most)
        else:
            codes = cells.astype(np.int64)
            sets = value_sets(codes, data.labels, min(MOST_SETS, affordable))
            questions += _by_set(column, codes, bits, sets)
    return questions


def thresholds(cells: Floats, most: int) -> Floats:
    """Midpoints between neighbouring values: all of them, or those at evenly spaced quantiles."""
    values, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
    gaps = np.arange(max(len(values) - 1, 0))
    if len(gaps) > most:
        quantiles = np.arange(1, most + 1) * counts.sum() / (most + 1)
        gaps = np.unique(np.searchsorted(np.cumsum(counts), quantiles).clip(max=gaps[-1]))
    low, high = values[gaps], values[gaps + 1]
    middle = low / 2 + high / 2
    return np.where((low <= middle) & (middle < high), middle, low)


def value_sets(codes: Ints, labels: Ints, most: int) -> list[tuple[int, ...]]:
    """Sets of a column's values. Of a set and its opposite, only the smaller is listed."""
    values = np.flatnonzero(sizes := np.bincount(codes))
    codes, sizes = (np.cumsum(sizes > 0) - 1)[codes], sizes[values]  # numbered without gaps
    found: dict[tuple[int, ...], None] = {}
    for members in _promising_sets(codes, labels, sizes, most) if len(values) > 1 else ():
        inside = np.zeros(len(values), dtype=bool)
        inside[members] = True
        if (2 * len(members), not inside[0]) > (len(values), False):
            inside = ~inside
        found[tuple(values[inside].tolist())] = None
        if len(found) == most:
            break
    return [members for members in found if members]


def _promising_sets(codes: Ints, labels: Ints, sizes: Ints, most: int) -> Iterator[list[int]]:
    """Single values, any mix of the commonest, and the values that are richest in each class."""
    commonest = np.argsort(-sizes, kind="stable").tolist()
    yield from ([value] for value in commonest[: most // 2 + 1])
    for count in range(2, FREELY_GROUPED):
        yield from map(list, combinations(commonest[:FREELY_GROUPED], count))
    repeated = np.flatnonzero(sizes > 1)  # sets of values seen once would only memorise rows
    for label in np.flatnonzero(np.bincount(labels))[:most]:
        shares = np.bincount(codes, weights=labels == label) / sizes
        richest = repeated[np.argsort(-shares[repeated], kind="stable")].tolist()
        step = 1 + 4 * len(richest) // most
        yield from (richest[:count] for count in range(2, len(richest), step))


def _by_threshold(column: int, cells: Floats, bits: RowBits, most: int) -> Iterator[Question]:
    numbers = bits.arranged(cells)
    missing = bits.of_arranged(np.isnan(numbers))
    for threshold in thresholds(cells, most).tolist():
        yield Question(column, (bits.of_arranged(numbers <= threshold),), (), threshold, missing)


def _by_set(
    column: int, codes: Ints, bits: RowBits, sets: list[tuple[int, ...]]
) -> Iterator[Question]:
    codes, limit = bits.arranged(codes), codes.max() + 1
    for values in sets:
        is_member = np.zeros(limit, dtype=bool)
        is_member[list(values)] = True
        rows = bits.of_arranged(is_member.take(codes))
        yield Question(column, (rows,), values, kind=Kind.VALUE_SET)


def _by_value(column: int, codes: Ints, bits: RowBits, most: int) -> Iterator[Question]:
    values = np.unique(codes).tolist()
    if 1 < len(values) <= most:
        masks = tuple(bits.of(codes == value) for value in values[:-1])
        yield Question(column, masks, tuple(values), kind=Kind.BRANCH_PER_VALUE)
