"""Where rows fall on a plane, and where that is on the screen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.arrays import Bools, Floats, Ints
from core.projection import Plane

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
FAN_PIXELS = 3.2  # a stack of n rows would like a radius of this times √n
FARTHEST_PIXEL = 1e5  # QPainter is slow or wrong far outside the screen


class Spots:
    """The places of some rows. Rows that coincide are fanned out like the seeds of a sunflower."""

    def __init__(self, plane: Plane, cells: Floats, extent: Floats | None = None) -> None:
        self.plane = plane
        self.places = np.asfortranarray(plane.project(cells))
        self.low, self.high = self._limits(self.places if extent is None else plane.project(extent))
        rank, stack = _stacks((self.places - self.low) / (self.high - self.low))
        self.stacked = np.flatnonzero(stack > 1)
        rank, stack = rank[self.stacked], stack[self.stacked]
        angle, self.root_of_stack = rank * GOLDEN_ANGLE, np.sqrt(stack)[:, None]
        self.fan = (
            np.stack([np.cos(angle), np.sin(angle)]).T * np.sqrt((rank + 0.5) / stack)[:, None]
        )
        self.steps = np.array([_least_step(along[:2000]) for along in self.places.T])

    def _limits(self, places: Floats) -> tuple[Floats, Floats]:
        low, high = places.min(axis=0), places.max(axis=0)
        margin = np.where(
            high > low, np.maximum(0.06 * (high - low), 1e-13 * abs(low)), 0.5 + 0.1 * abs(low)
        )
        margin[[not axis.is_numeric for axis in self.plane.axes]] = 0.6
        return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class Sheet:
    """The box from `low` to `high` of a plane, as it is shown in `area`."""

    spots: Spots
    area: QRectF
    low: Floats
    high: Floats
    is_small: bool = False  # a cell of the matrix

    @property
    def plane(self) -> Plane:
        return self.spots.plane

    @cached_property
    def pixels(self) -> Floats:
        """(rows, 2): where each row is drawn. A fan keeps clear of the next value if it can."""
        spots = self.spots
        pixels, least = self.to_pixels(spots.places), 1.5 if self.is_small else 5
        room = np.maximum(0.44 * spots.steps * np.abs(self._zoom), least)
        pixels[spots.stacked] += spots.fan * np.minimum(FAN_PIXELS * spots.root_of_stack, room)
        return pixels

    def to_pixels(self, places: Floats) -> Floats:
        pixels = (places - self.low) * self._zoom + self._corner
        return np.clip(pixels, -FARTHEST_PIXEL, FARTHEST_PIXEL)

    def pixels_of(self, cells: Floats) -> Floats:
        return self.to_pixels(self.plane.project(cells))

    def cells_at(self, pixel: QPointF, anchor: Floats) -> Floats:
        """The row at this pixel, to a round number, that is like `anchor` in what is not shown."""
        place = (np.array([pixel.x(), pixel.y()]) - self._corner) / self._zoom + self.low
        digits = np.ceil(np.log10(np.abs(self._zoom))).astype(int).tolist()
        rounded = list(map(round, np.clip(place, self.low, self.high).tolist(), digits))
        cells: Floats = self.plane.lift(np.array([rounded]), anchor)[0]
        return cells

    def rows_within(self, box: QRectF) -> Bools:
        x, y = self.pixels.T
        is_within: Bools = (
            (x >= box.left()) & (x < box.right()) & (y >= box.top()) & (y < box.bottom())
        )
        return is_within

    @cached_property
    def _zoom(self) -> Floats:
        size = np.maximum([self.area.width(), self.area.height()], 1)
        zoom: Floats = size * [1, -1] / np.maximum(self.high - self.low, 1e-150)
        return zoom

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.area.left(), self.area.bottom()])


def points(pixels: Floats) -> list[QPointF]:
    return [QPointF(x, y) for x, y in pixels.tolist()]


def nearest_within(pixels: Floats, to: QPointF, radius: float) -> int | None:
    distances = (pixels[:, 0] - to.x()) ** 2 + (pixels[:, 1] - to.y()) ** 2
    return int(distances.argmin()) if distances.min(initial=np.inf) <= radius**2 else None


def _stacks(shares: Floats) -> tuple[Ints, Ints]:
    """Each row's rank among the rows at its place, and how many those are."""
    keys = np.round(shares[:, 0] * 2**26) * 2**26 + np.round(shares[:, 1] * 2**26)
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    sizes = np.diff(starts, append=len(keys))
    rank, stack = np.empty_like(order), np.empty_like(order)
    rank[order], stack[order] = np.arange(len(keys)) - starts.repeat(sizes), sizes.repeat(sizes)
    return rank, stack


def _least_step(values: Floats) -> float:
    steps = np.diff(np.sort(values))
    return float(steps[steps > 0].min(initial=1e100))
