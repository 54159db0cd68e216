"""A classifier's decision regions on a plane, found by asking the classifier itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.blocks import blocks
from core.dataset import Dataset
from core.model import Model
from core.projection import Plane

FIRST_GRID = (60, 80)
REFINEMENTS = 3
PATIENCE_SECONDS = 1.5  # no finer picture is begun that would take longer than this
ASKED_CELLS = 2**21


@dataclass(frozen=True, eq=False)
class Regions:
    """`classes` (up, across) covers the box from `low` to `high`, starting at `low`."""

    classes: Ints
    low: Floats
    high: Floats

    @property
    def is_border(self) -> Bools:
        """Which cells differ from the next one up or across."""
        is_border = np.zeros(self.classes.shape, dtype=bool)
        is_border[:-1] |= self.classes[:-1] != self.classes[1:]
        is_border[:, :-1] |= self.classes[:, :-1] != self.classes[:, 1:]
        return is_border


def decision_regions(
    model: Model, plane: Plane, anchor: Floats, low: Floats, high: Floats
) -> Iterator[Regions]:
    """Ever finer pictures. Each halves the cells, and asks again only beside the borders."""
    classes, is_asked = np.zeros(FIRST_GRID, dtype=np.int64), np.ones(FIRST_GRID, dtype=bool)
    for _ in range(REFINEMENTS + 1):
        start, (up, across) = perf_counter(), np.nonzero(is_asked)
        shares = (np.column_stack([across, up]) + 0.5) / classes.shape[::-1]
        for block in blocks(len(shares), len(anchor), ASKED_CELLS):
            cells = plane.lift(low + shares[block] * (high - low), anchor)
            classes[up[block], across[block]] = _predicted(model, cells)
        yield (regions := Regions(classes, low, high))
        classes, is_asked = _doubled(classes), _doubled(_spread(regions.is_border))
        if (perf_counter() - start) * is_asked.sum() > PATIENCE_SECONDS * len(shares):
            return


def _predicted(model: Model, cells: Floats) -> Ints:
    """Along a categorical axis whole runs of places are the same row, which is asked about once."""
    is_new = np.append(True, (cells[1:] != cells[:-1]).any(axis=1))
    predicted = model.predict(Dataset.of(model.schema, cells[is_new]))
    return predicted.repeat(np.diff(np.flatnonzero(is_new), append=len(cells)))


def _doubled(grid: NDArray[Any]) -> NDArray[Any]:
    return grid.repeat(2, axis=0).repeat(2, axis=1)


def _spread(is_border: Bools) -> Bools:
    """Take in the cells on the other side of each border."""
    is_border[1:] |= is_border[:-1].copy()
    is_border[:, 1:] |= is_border[:, :-1].copy()
    return is_border
