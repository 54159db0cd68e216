"""Most points keep their cluster from one step to the next, and need not be looked at.

A point's margin is how much nearer its own centroid is than any other. A move shrinks it by at
most the two longest shifts together, so the point is safe until the shifts have used it up.
"""

import numpy as np

from core.arrays import Floats, Ints
from core.blocks import blocks
from core.kmeans.assigning import squares

BLOCK_CELLS = 2**17


class Margins:
    """Measured in single precision, and made smaller by more than its rounding."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        sizes = squares(points)
        self.unit = float(np.sqrt(sizes.max())) or 1.0
        # A row (p, p², 1) times a row (−2c, 1, c²) is the squared distance from p to c.
        self.factors = np.ones((len(points), points.shape[1] + 2), dtype=np.float32)
        np.multiply(points, 1 / self.unit, out=self.factors[:, :-2], casting="same_kind")
        self.factors[:, -2] = sizes / self.unit**2
        self.rounding = 4 * (points.shape[1] + 4) * float(np.finfo(np.float32).eps)
        self.safe_until = np.zeros(len(points))
        self.drift = 0.0

    def forget(self) -> None:
        self.safe_until[:] = self.drift = 0.0

    def shrink(self, shifts: Floats) -> None:
        self.drift += float(np.sort(shifts)[-2:].sum()) / self.unit

    def doubtful(self, centroids: Floats, clusters: Ints) -> Ints:
        """Measure the margins that have run out, and list the points that have none."""
        rows = np.flatnonzero(self.safe_until <= self.drift)
        scaled = centroids / self.unit
        factors = np.column_stack([-2 * scaled, np.ones(len(scaled)), squares(scaled)])
        margins = np.empty(len(rows))
        for block in blocks(len(rows), max(factors.shape), BLOCK_CELLS):
            margins[block] = self._measure(rows[block], factors, clusters)
        self.safe_until[rows] = margins + self.drift
        doubtful: Ints = rows[margins <= 0]
        return doubtful

    def _measure(self, rows: Ints, centroids: Floats, clusters: Ints) -> Floats:
        points = self.factors.take(rows, axis=0)
        distances = centroids.astype(np.float32) @ points.T
        places = clusters.take(rows) * len(rows) + np.arange(len(rows))
        own = distances.take(places)
        distances.ravel()[places] = np.inf
        other = distances.min(axis=0)
        error = points[:, -2] * self.rounding + 1e-30
        near = np.sqrt(np.abs(own) * (1 + self.rounding) + error)
        margins: Floats = np.sqrt(np.maximum(other * (1 - self.rounding) - error, 0)) - near
        return margins
