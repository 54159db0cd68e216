"""Flat views of rows: on two of their columns, or on their first two principal components."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import combinations

import numpy as np

from core.arrays import Floats, Ints
from core.blocks import blocks
from core.dataset import Dataset, Feature
from core.scaling import LARGEST, ONE_HOT_MOST_VALUES, Scale, Scaling, one_hot
from core.threads import one_thread_per_product

SAMPLE_CELLS = 500_000  # views are chosen from a sample, so that they open at once
BINS = 32


class Plane(ABC):
    """`axes` name x and y. An axis with `values` has them at 0, 1, 2 and so on."""

    axes: tuple[Feature, Feature]

    @abstractmethod
    def project(self, cells: Floats) -> Floats:
        """(rows, columns) → (rows, 2). A missing number stands at the training mean."""

    @abstractmethod
    def lift(self, places: Floats, anchor: Floats) -> Floats:
        """(places, 2) → the rows that lie there, and are like `anchor` in what is not shown."""


class ColumnPlane(Plane):
    def __init__(self, train: Dataset, x: int, y: int) -> None:
        self.columns = [x, y]
        shown = train.with_features(self.columns)
        self._fill = typical_row(shown)
        # Drawing squares and subtracts places, so extreme columns are shown in larger units.
        reach = np.fmax.reduce(np.abs(shown.cells.T.copy()), axis=1, initial=0)
        is_extreme = (reach > 1e30) | ((reach > 0) & (reach < 1e-30))
        self._unit = 10 ** np.floor(np.log10(np.where(is_extreme, np.maximum(reach, 1e-300), 1)))
        first, second = (
            feature if unit == 1 else Feature(f"{feature.name} ÷ {unit:.0e}")
            for feature, unit in zip(shown.schema.features, self._unit, strict=True)
        )
        self.axes = (first, second)

    def project(self, cells: Floats) -> Floats:
        shown = cells[:, self.columns]
        with np.errstate(over="ignore"):
            places = np.where(np.isnan(shown), self._fill, shown) / self._unit
        clipped: Floats = np.clip(places, -LARGEST, LARGEST)
        return clipped

    def lift(self, places: Floats, anchor: Floats) -> Floats:
        cells = np.tile(anchor, (len(places), 1))
        for column, axis, along, unit in zip(
            self.columns, self.axes, places.T, self._unit, strict=True
        ):
            most = len(axis.values) - 1 if axis.values else 1.7e308 / max(unit, 1)
            cells[:, column] = (
                along.round().clip(0, most) if axis.values else along.clip(-most, most) * unit
            )
        return cells


class ComponentPlane(Plane):
    """The two directions in which the scaled training rows vary most. Categories are one-hot."""

    def __init__(self, train: Dataset, scale: Scale) -> None:
        counts = train.schema.value_counts
        self._counts = np.where(counts <= ONE_HOT_MOST_VALUES, counts, 0)
        self._numeric = np.flatnonzero(train.schema.is_numeric)
        sample = sample_of(train, SAMPLE_CELLS // (len(self._numeric) + self._counts.sum() + 1))
        self._scaling = Scaling.fit(sample, scale)
        vectors = self._vectors(sample.cells)
        self._centre = vectors.mean(axis=0)
        self._directions, shares = _main_directions(vectors - self._centre)
        first, second = (
            Feature(f"Component {n} ({shares[n - 1]:.0%} of the variance)") for n in (1, 2)
        )
        self.axes = (first, second)

    def project(self, cells: Floats) -> Floats:
        places = np.empty((len(cells), 2))
        for block in blocks(len(cells), len(self._centre)):
            places[block] = (self._vectors(cells[block]) - self._centre) @ self._directions
        return places

    def lift(self, places: Floats, anchor: Floats) -> Floats:
        moves = (places - self.project(anchor[None])) @ self._directions.T
        vectors, end = self._vectors(anchor[None]) + moves, len(self._numeric)
        scaled = np.tile(anchor, (len(places), 1))
        scaled[:, self._numeric] = vectors[:, :end]
        for column in np.flatnonzero(self._counts):
            start, end = end, end + self._counts[column]
            scaled[:, column] = vectors[:, start:end].argmax(axis=1)
        return self._scaling.restore(scaled)

    def _vectors(self, cells: Floats) -> Floats:
        hot = one_hot(cells, self._counts) / np.sqrt(2)  # so that a mismatch is a distance of 1
        return np.hstack([self._scaling.apply(cells)[:, self._numeric], hot])


def sample_of(data: Dataset, rows: int) -> Dataset:
    rows = max(rows, 50)
    if len(data) <= rows:
        return data
    return data.take(np.random.default_rng(0).choice(len(data), rows, replace=False))


def typical_row(train: Dataset) -> Floats:
    """Each numeric column's mean, and each categorical column's commonest value."""
    row = (
        2 * Scaling.fit(replace(train, cells=train.cells / 2), "range").fill
    )  # halves cannot overflow
    for column in np.flatnonzero(~train.schema.is_numeric):
        row[column] = np.bincount(train.cells[:, column].astype(np.int64)).argmax()
    return row


def telling_columns(train: Dataset) -> list[int]:
    """Every column, the most telling pair first. Numbers go before categories.

    With classes, that is the pair on which rows have the most neighbours of their own class.
    Without, it is the columns that are most spread out within their range.
    """
    rows = train.labelled() if train.has_labels else train
    rows = sample_of(rows, min(300, SAMPLE_CELLS // (len(rows.schema.features) + 1)))
    rows = replace(rows, cells=rows.cells / np.where(rows.schema.is_numeric, 2, 1))
    scaled = Scaling.fit(rows, "range").apply(rows.cells)
    scores = _class_shares(scaled, rows) if rows.has_labels else scaled.std(axis=0)
    is_varied_number = rows.schema.is_numeric & (np.ptp(scaled, axis=0) > 0)
    ranked: list[int] = np.lexsort((-scores, ~is_varied_number)).tolist()
    leaders = ranked[: min(6, is_varied_number.sum()) if is_varied_number.sum() > 1 else 6]
    pair = _best_pair(leaders, scaled, rows) if rows.has_labels and len(leaders) > 2 else ranked[:2]
    return [*sorted(pair), *(column for column in ranked if column not in pair)]


def _class_shares(scaled: Floats, rows: Dataset) -> Floats:
    """For each column, how pure in class its values, or eighths of its range, are."""
    bins = np.where(rows.schema.is_numeric, scaled * 7.999, scaled % BINS).astype(np.int64)
    boxes = bins + BINS * np.arange(scaled.shape[1])

    def counted(part: Ints) -> Ints:
        return np.bincount(part.ravel(), minlength=BINS * scaled.shape[1])

    alike = sum(counted(boxes[rows.labels == label]) ** 2 for label in set(rows.labels.tolist()))
    everyone = counted(boxes)
    shares: Floats = ((alike - everyone) / np.maximum(everyone - 1, 1)).reshape(-1, BINS)
    return np.asarray(shares.sum(axis=1))


def _best_pair(columns: list[int], scaled: Floats, rows: Dataset) -> tuple[int, int]:
    def nearness(column: int) -> Floats:
        gaps = scaled[:, column, None] - scaled[:, column]
        near: Floats = (
            np.exp(-50 * gaps**2) if rows.schema.is_numeric[column] else 1.0 * (gaps == 0)
        )
        np.fill_diagonal(near, 0)
        return near

    def score(pair: tuple[int, int]) -> float:
        both = near[pair[0]] * near[pair[1]]
        return float(((both * is_alike).sum(axis=1) / (both.sum(axis=1) + 1e-9)).sum())

    near = {column: nearness(column) for column in columns}
    is_alike = rows.labels[:, None] == rows.labels
    return max(combinations(columns, 2), key=score)


@one_thread_per_product()
def _main_directions(centred: Floats) -> tuple[Floats, Floats]:
    """(columns, 2) directions and their shares of the variance.

    Repeated products bring a few directions round to the main ones, however many columns there are.
    """
    rows, columns = centred.shape
    padded = np.pad(centred, ((0, max(0, 2 - rows)), (0, max(0, 2 - columns))))
    padded /= np.abs(padded).max() or 1
    basis = np.cos(np.outer(np.arange(1, padded.shape[1] + 1), np.arange(1, 17)))
    for _ in range(8):
        basis = np.linalg.qr(padded.T @ (padded @ basis)).Q
    _, lengths, turn = np.linalg.svd(padded @ basis, full_matrices=False)
    directions = basis @ turn[:2].T
    directions *= np.sign(directions[np.abs(directions).argmax(axis=0), [0, 1]])
    return directions[:columns], lengths[:2] ** 2 / (np.square(padded).sum() or 1)
