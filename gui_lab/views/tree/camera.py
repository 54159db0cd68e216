"""Which part of a drawing is on screen, and how large."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PySide6.QtGui import QTransform

from core.arrays import Floats

READABLE = 0.42  # the least zoom at which words are drawn
LARGEST_FIT, CLOSEST = 1.3, 4.0
MARGIN = 10


@dataclass(frozen=True, eq=False)
class Camera:
    """Points are arrays (x, y). `bounds` are the drawing's, and `room` is the screen's size."""

    bounds: Floats
    room: Floats
    zoom: float
    centre: Floats

    @classmethod
    def fitting(cls, bounds: Floats, room: Floats, largest: float) -> "Camera":
        camera = cls(bounds, room, 1.0, (bounds[:2] + bounds[2:]) / 2)
        return replace(camera, zoom=min(camera.fits.min(), largest))

    @cached_property
    def fits(self) -> Floats:
        """The zoom that would fit the drawing across, and down."""
        return np.asarray(
            np.maximum(self.room - 2 * MARGIN, 1) / (self.bounds[2:] - self.bounds[:2])
        )

    @cached_property
    def scales(self) -> Floats:
        """Without words the short side may stretch, or a very wide tree would shrink to a line."""
        return np.maximum(self.zoom, np.minimum(self.fits, READABLE))

    @property
    def transform(self) -> QTransform:
        (across, down), (left, top) = self.scales, self.to_screen(np.zeros(2))
        return QTransform(across, 0, 0, down, left, top)

    @property
    def seen(self) -> Floats:
        return np.append(self.to_drawing(np.zeros(2)), self.to_drawing(self.room))

    @property
    def sees_all(self) -> bool:
        return bool(((self.bounds - self.seen) * (1, 1, -1, -1) >= 0).all())

    def to_screen(self, point: Floats) -> Floats:
        return (point - self.centre) * self.scales + self.room / 2

    def to_drawing(self, pixel: Floats) -> Floats:
        return (pixel - self.room / 2) / self.scales + self.centre

    def looking_at(self, point: Floats) -> "Camera":
        """It stops before the drawing is out of sight."""
        slack = self.room / self.scales / 3
        return replace(
            self, centre=np.clip(point, self.bounds[:2] - slack, self.bounds[2:] + slack)
        )

    def hanging(self, axis: int) -> "Camera":
        """Moved to leave any spare room after the drawing, so its root stays put as it grows."""
        centre = self.centre.copy()
        centre[axis] += max(self.bounds[axis] - self.seen[axis] - 2 * MARGIN / self.scales[axis], 0)
        return replace(self, centre=centre)

    def holding(self, point: Floats, pixel: Floats) -> "Camera":
        """Moved so that a point of the drawing is at a pixel."""
        return self.looking_at(self.centre + point - self.to_drawing(pixel))

    def zoomed(self, factor: float, pixel: Floats) -> "Camera":
        zoom = np.clip(self.zoom * factor, min(self.fits.min(), READABLE, self.zoom), CLOSEST)
        return replace(self, zoom=float(zoom)).holding(self.to_drawing(pixel), pixel)

    def showing(self, rect: Floats) -> "Camera":
        """Moved as little as brings a rectangle into view."""
        margin, seen = 2 * MARGIN / self.scales, self.seen
        short, over = rect[:2] - margin - seen[:2], rect[2:] + margin - seen[2:]
        return self.looking_at(self.centre + np.minimum(short, 0) + np.maximum(over, 0))

    def towards(self, other: "Camera", share: float) -> "Camera":
        zoom = self.zoom * (other.zoom / self.zoom) ** share
        return replace(other, zoom=zoom, centre=self.centre + (other.centre - self.centre) * share)
