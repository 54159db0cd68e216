"""Ways to divide rows into those to train on and those to test on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Bools, Ints
from core.dataset import Dataset
from core.errors import require
from core.words import counted, listed


@dataclass(frozen=True, eq=False)
class Split:
    """Training rows, and test rows if there are any."""

    train: Dataset
    test: Dataset | None = None

    @classmethod
    def holding_out(cls, data: Dataset, is_test: Bools) -> "Split":
        return cls(data.take(~is_test), data.take(is_test))

    def equals(self, other: "Split") -> bool:
        if self.test is None or other.test is None:
            return self.test is other.test and self.train.equals(other.train)
        return self.train.equals(other.train) and self.test.equals(other.test)

    @cached_property
    def repeated(self) -> Bools | None:
        """Which test rows have the same features as some training row."""
        if self.test is None:
            return None
        seen = set(_row_keys(self.train))
        return np.array([key in seen for key in _row_keys(self.test)], dtype=bool)


@dataclass(frozen=True)
class Holdout:
    """A seeded choice of training rows. A size below 1 is a share, and any other a count."""

    train_size: float
    stratified: bool = True
    seed: int = 0

    def is_test(self, labels: Ints) -> Bools:
        rows, size = len(labels), self.train_size
        require(
            0 < size < 1 or float(size).is_integer(),
            f"The training size must be a count of rows or a share between 0 and 1, not {size:g}.",
        )
        count = round(size * rows) if size < 1 else int(size)
        require(
            0 < count < rows,
            f"Training on {count:,} of {counted(rows, 'row')} leaves nothing to "
            f"{'train' if count < 1 else 'test'} on. Choose another training size.",
        )
        order = _shuffled(labels, self.stratified, self.seed)
        # Evenly spaced picks from rows grouped by class give each class its share, within a row.
        picks = ((np.arange(count) + 0.5) * rows / count).astype(np.int64)
        is_test = np.ones(rows, dtype=bool)
        is_test[order[picks]] = False
        return is_test

    def split(self, data: Dataset) -> Split:
        return Split.holding_out(data, self.is_test(data.labels))


def fold_of_each_row(labels: Ints, folds: int, seed: int = 0) -> Ints:
    """Stratified folds, from 0: each class's rows are shuffled and dealt out in turn."""
    require(folds >= 2, f"Cross-validation needs at least 2 folds, not {folds}.")
    require(
        folds <= len(labels),
        f"{folds:,} folds need at least {folds:,} rows with a class, but there are only "
        f"{len(labels):,}. Use fewer folds.",
    )
    fold = np.empty(len(labels), dtype=np.int64)
    fold[_shuffled(labels, stratified=True, seed=seed)] = np.arange(len(labels)) % folds
    return fold


def fold_notices(data: Dataset, folds: int) -> tuple[str, ...]:
    rare = [
        f"{name} has {counted(count, 'row')}"
        for name, count in zip(data.schema.classes, data.class_counts.tolist(), strict=True)
        if 0 < count < folds
    ]
    return (f"Some of the {folds} folds lack a class: {listed(rare)}.",) if rare else ()


def _shuffled(labels: Ints, stratified: bool, seed: int) -> Ints:
    order = np.random.default_rng(seed).permutation(len(labels))
    return order[np.argsort(labels[order], kind="stable")] if stratified else order


def _row_keys(data: Dataset) -> list[bytes]:
    if not data.schema.features:
        return [b""] * len(data)
    # Equal cells must have equal bytes: one spelling for NaN, and -0.0 + 0.0 is 0.0.
    cells = np.ascontiguousarray(np.where(np.isnan(data.cells), np.inf, data.cells + 0.0))
    keys: list[bytes] = cells.view(f"V{cells.shape[1] * cells.itemsize}").ravel().tolist()
    return keys
