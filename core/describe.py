"""A data set at a glance: its size, its gaps, and how its values fall among the classes."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.dataset import MISSING, NO_CLASS, Dataset, Feature
from core.export.tables import Cell, Table
from core.words import counted, listed, number, percent

BINS = 16
MOST_BARS = 30  # the rarer values of a column share the last bar
CLASS_COLUMN = -1


def size_facts(data: Dataset) -> list[str]:
    schema = data.schema
    classes = counted(len(schema.classes), "class", "classes") if schema.classes else "no classes"
    if schema.image_shape:
        height, width = schema.image_shape
        return [counted(len(data), "image"), f"{width} wide and {height} high", classes]
    return [counted(len(data), "row"), counted(len(schema.features), "feature"), classes]


def missing_codes(data: Dataset) -> Floats:
    """(features,): the code of "?" in each categorical column that has it, and NaN elsewhere."""
    values = [feature.values or () for feature in data.schema.features]
    return np.array([each.index(MISSING) if MISSING in each else np.nan for each in values])


def is_missing(data: Dataset) -> Bools:
    """(rows, features)."""
    codes, gaps = missing_codes(data), np.isnan(data.cells)
    return gaps if np.isnan(codes).all() else gaps | (data.cells == codes)


def missing_counts(data: Dataset) -> Ints:
    gaps = is_missing(data)
    return np.asarray(gaps.sum(axis=0)) if gaps.any() else np.zeros(gaps.shape[1], dtype=np.int64)


def columns_table(data: Dataset, missing: Ints) -> Table:
    rows = [
        [
            feature.name,
            "numeric" if feature.is_numeric else counted(len(feature.values or ()), "value"),
            count,
        ]
        for feature, count in zip(data.schema.features, missing.tolist(), strict=True)
    ]
    return Table(["Column", "Holds", "Missing"], rows)


def contents_text(data: Dataset, column: int) -> str:
    """A column's range or its values."""
    values, cells = data.schema.features[column].values, data.cells[:, column]
    if values is not None:
        return ", ".join(values) if len(values) <= 8 else listed(values, most=8)
    known = cells[~np.isnan(cells)]
    return f"{known.min():.6g} to {known.max():.6g}" if len(known) else "no numbers"


def classes_table(data: Dataset, is_test: Bools) -> Table:
    """Each class's rows and share; for training and test apart, if there are test rows."""
    parts = {"Training": ~is_test, "Test": is_test} if is_test.any() else {"Rows": ~is_test}
    size = len(data.schema.classes) + 1
    counts = np.array(
        [np.bincount(data.labels[rows] % size, minlength=size) for rows in parts.values()]
    )
    names = [*data.schema.classes, *["no class"] * bool(counts[:, -1].any())]
    rows = [
        [name, *(f"{part[label]:,} ({percent(part[label] / part.sum())})" for part in counts)]
        for label, name in enumerate(names)
    ]
    return Table(["Class", *parts], rows)


@dataclass(frozen=True, eq=False)
class Distribution:
    """A column's rows sorted into bars.

    counts  (bars, classes + 1): the last class stands for rows that have none
    edges   (bars + 1,) for a histogram, whose bars hold their lower edge; else empty
    """

    name: str
    bar_names: list[str]
    counts: Ints
    edges: Floats
    bar_of_row: np.ndarray  # (rows,) of small integers; -1 for a missing number
    missing: int

    def rows_in(self, bar: int) -> Ints:
        return np.flatnonzero(self.bar_of_row == bar)


def distribution(data: Dataset, column: int) -> Distribution:
    schema, edges = data.schema, np.empty(0)
    if column == CLASS_COLUMN:
        values = (*schema.classes, *[MISSING] * bool((data.labels == NO_CLASS).any()))
        feature, cells = Feature(schema.target or "class", values), data.labels % len(values)
    else:
        feature, cells = schema.features[column], np.ascontiguousarray(data.cells[:, column])
    if feature.values is not None:
        names, bars = _category_bars(cells.astype(np.int64), feature.values)
        missing = (
            int((cells == feature.values.index(MISSING)).sum()) if MISSING in feature.values else 0
        )
    else:
        names, edges, bars = _number_bars(cells.astype(np.float64, copy=False))
        missing = int((bars < 0).sum())
    size = len(schema.classes) + 1
    # Shifted by one bar and one class, so that -1 has a place to be counted in.
    pairs = np.bincount((bars + 1) * size + data.labels + 1, minlength=(len(names) + 1) * size)
    counts = np.roll(pairs.reshape(-1, size)[1:], -1, axis=1)
    return Distribution(feature.name, names, counts, edges, bars.astype(np.int8), missing)


def _category_bars(codes: Ints, values: tuple[str, ...]) -> tuple[list[str], Ints]:
    if len(values) <= MOST_BARS:
        return list(values), codes
    counts = np.bincount(codes, minlength=len(values))
    common = np.argsort(-counts, kind="stable")[: MOST_BARS - 1]
    bars = np.full(len(values), len(common))
    bars[common] = np.arange(len(common))
    names = [values[code] for code in common]
    return [*names, f"{len(values) - len(common):,} others"], bars[codes]


def _number_bars(cells: Floats) -> tuple[list[str], Floats, Ints]:
    """Bars of a round width; one for each whole number, if there are few."""
    is_known = ~np.isnan(cells)
    known = cells if is_known.all() else cells[is_known]
    if not len(known):
        return [], np.empty(0), np.full(len(cells), -1)
    low, high = float(known.min()), float(known.max())
    is_narrow = high / 2 - low / 2 <= max(abs(low), abs(high)) * 1e-13 + 1e-300
    if is_narrow:
        return [number(low)], np.empty(0), np.where(is_known, 0, -1)
    if high - low < BINS + 4 and (known == np.floor(known)).all():
        names = [number(low + step) for step in range(int(high - low) + 1)]
        return names, np.empty(0), np.where(is_known, cells - low, -1).astype(np.int64)
    edges = _round_edges(low, high)
    names = [f"{number(a)} to under {number(b)}" for a, b in pairwise(edges)]
    return names, edges, np.where(is_known, _bars_between(edges, cells), -1)


def _round_edges(low: float, high: float) -> Floats:
    rough = high / BINS - low / BINS
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough * 0.85)
    steps = range(floor(low / step) - 1, ceil(high / step) + 2)
    largest = np.finfo(np.float64).max
    edges = np.clip([float(number(count * step)) for count in steps], -largest, largest)
    first, last = np.searchsorted(edges[:-1], [low, high], side="right")
    return np.asarray(edges[first - 1 : last + 1])


def _bars_between(edges: Floats, cells: Floats) -> Ints:
    """Counting the edges passed is exact, and for so few edges quicker than searching."""
    passed = np.zeros(len(cells), dtype=np.int8)
    for edge in edges[1:-1]:
        passed += cells >= edge
    return passed.astype(np.int64)


def numbers_by_class(data: Dataset, column: int, most: int) -> Table:
    """The mean, the sample standard deviation and the range, for all rows and the first classes."""
    cells = np.ascontiguousarray(data.cells[:, column])
    groups = [("all rows", cells)]
    groups += [
        (name, cells[data.labels == label]) for label, name in enumerate(data.schema.classes[:most])
    ]
    rows = [[name, *_statistics(each[~np.isnan(each)])] for name, each in groups]
    return Table(["", "Mean", "SD", "Least", "Most"], rows)


def _statistics(cells: Floats) -> list[Cell]:
    if not len(cells):
        return ["–"] * 4
    scale = float(np.abs(cells).max()) or 1.0  # so that squares of huge numbers do not overflow
    scaled = cells / scale
    spread = f"{float(scaled.std(ddof=1)) * scale:.3g}" if len(cells) > 1 else "–"
    return [
        f"{float(scaled.mean()) * scale:.5g}",
        spread,
        f"{cells.min():.5g}",
        f"{cells.max():.5g}",
    ]
