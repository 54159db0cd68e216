"""Put numeric columns on one scale, learned from the training rows alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.blocks import blocks
from core.dataset import Dataset, Schema
from core.errors import LabError, require
from core.settings import setting
from core.words import counted

Scale = Literal["range", "zscore", "none"]

SCALE_WORDS = {"range": "scaled by range", "zscore": "scaled by z-score", "none": "not scaled"}
LARGEST = 1e100  # squares of scaled values, and sums of them, must stay finite
ONE_HOT_MOST_VALUES = 32


def scale_setting(**where: Any) -> Any:
    """The declaration of `scale: Scale`, for every learner that has one."""
    about = (
        "Range maps each column's training values to 0…1, and z-score to mean 0 and standard "
        "deviation 1. With none, columns of large numbers outweigh the others."
    )
    return setting("range", "Scaling", about, **where)


@dataclass(frozen=True, eq=False)
class Scaling:
    """scaled = (cell − origin) ÷ spread, with an entry for each column.

    A missing number first takes `fill`, the training mean. A numeric column that is constant in
    training has spread 0 and always scales to 0. A categorical column keeps its codes.
    """

    names: tuple[str, ...]
    origin: Floats
    spread: Floats
    fill: Floats

    @classmethod
    def fit(cls, data: Dataset, scale: Scale) -> Self:
        """A z-score uses the standard deviation of the known values, dividing by their count."""
        schema = data.schema
        low, width = _extent(data.cells, schema.names)
        unit = np.where(width > 0, width, 1)  # in these units, sums cannot overflow
        mean = low + width * _known_mean(data.cells, low, unit)
        if scale == "range":
            origin, spread = low, width
        elif scale == "zscore":
            variance = _known_mean(data.cells, mean, unit, squared=True)
            origin, spread = mean, width * np.sqrt(variance)
        else:
            require(
                not 0 < width.max(initial=0) < 1 / LARGEST,
                "The numbers differ too little to be used unscaled. Scale them by range.",
            )
            origin, spread = np.where(width > 0, 0, low), np.sign(width)
        numeric = schema.is_numeric
        return cls(schema.names, np.where(numeric, origin, 0), np.where(numeric, spread, 1), mean)

    @cached_property
    def divisor(self) -> Floats:
        return np.where(self.spread > 0, self.spread, np.inf)

    def filled(self, cells: Floats) -> Floats:
        missing = np.isnan(cells)
        return np.where(missing, self.fill, cells) if missing.any() else cells

    def apply(self, cells: Floats) -> Floats:
        """(rows, columns) in the file's units → a new array in scaled units."""
        scaled = np.empty(cells.shape)
        with np.errstate(over="ignore", invalid="ignore"):
            for block, origin, divisor in _in_blocks(cells, self.origin, self.divisor):
                part = np.subtract(self.filled(cells[block]), origin, out=scaled[block])
                part /= divisor
                if not -LARGEST <= part.min(initial=0) <= part.max(initial=0) <= LARGEST:
                    raise _too_large(self.names, ~(np.abs(part).max(axis=0) <= LARGEST))
        return scaled

    def restore(self, scaled: Floats) -> Floats:
        """Back to the file's units."""
        cells = scaled * self.spread + self.origin
        return np.where(np.abs(cells) < 1e-13 * np.abs(self.origin), 0, cells)  # 0, not 1e-17

    def check(self, schema: Schema) -> None:
        parts = (self.origin, self.spread, self.fill)
        require(
            self.names == schema.names
            and all(part.shape == (len(self.names),) and np.isfinite(part).all() for part in parts)
            and (self.spread >= 0).all(),
            "its scaling does not fit its columns",
        )


def missing_notices(data: Dataset) -> tuple[str, ...]:
    missing = np.count_nonzero(np.isnan(data.cells))
    filled = f"Filled in with the mean of the column: {counted(int(missing), 'missing number')}."
    return (filled,) if missing else ()


def one_hot(cells: Floats | Ints, value_counts: Ints) -> Bools:
    """A column for each value that is counted. A code beyond the count matches none of them."""
    column = np.repeat(np.arange(len(value_counts)), value_counts)
    value = np.arange(len(column)) - np.repeat(np.cumsum(value_counts) - value_counts, value_counts)
    matches: Bools = cells.take(column, axis=1) == value
    return matches


def _extent(cells: Floats, names: tuple[str, ...]) -> tuple[Floats, Floats]:
    """Each column's least value and the width of its range; both 0 if no value is known."""
    low = _extreme(np.fmin, cells)
    high = _extreme(np.fmax, cells)
    with np.errstate(over="ignore"):
        width = high - low
    if np.isinf(width).any():
        raise _too_large(names, np.isinf(width))
    return low, width


def _extreme(pick: np.ufunc, cells: Floats) -> Floats:
    """numpy is slow to work down short rows, so several are first laid end to end."""
    rows, columns = cells.shape
    lines, left = divmod(rows, fold := 512 // (columns + 1) + 1)
    folded = pick.reduce(cells[left:].reshape(lines, fold * columns), initial=np.nan)
    extremes: Floats = pick.reduce(np.vstack([cells[:left], folded.reshape(fold, columns)]))
    return np.nan_to_num(extremes)


def _in_blocks(
    cells: Floats, origin: Floats, unit: Floats
) -> Iterator[tuple[slice, Floats, Floats]]:
    """Each block, with the two rows repeated to its shape, which beats broadcasting them."""
    origins = units = np.empty(0)
    for block in blocks(*cells.shape):
        if (rows := block.stop - block.start) != len(origins):
            origins, units = np.tile(origin, (rows, 1)), np.tile(unit, (rows, 1))
        yield block, origins, units


def _known_mean(cells: Floats, origin: Floats, unit: Floats, squared: bool = False) -> Floats:
    """The mean of (cell − origin) ÷ unit over each column's known cells; 0 if there are none."""
    totals, counts = np.zeros(cells.shape[1]), np.full(cells.shape[1], len(cells))
    for block, origins, units in _in_blocks(cells, origin, unit):
        values = cells[block] - origins
        values /= units
        if (missing := np.isnan(values)).any():
            values[missing] = 0
            counts -= missing.sum(axis=0)
        totals += np.einsum("ij->j", values**2 if squared else values)
    totals /= np.maximum(counts, 1)
    return totals


def _too_large(names: tuple[str, ...], is_at_fault: Bools) -> LabError:
    return LabError(
        f"The column {names[is_at_fault.argmax()]} holds a number too large to calculate with. "
        "Correct it, leave the column out, or choose another scaling."
    )
