"""Lloyd's algorithm: assign each point to its nearest centroid, move each centroid, repeat."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats, Ints
from core.blocks import blocks
from core.dataset import NO_CLASS
from core.errors import require
from core.kmeans.assigning import TIE, nearest_centroids, squared_errors, squares
from core.kmeans.margins import Margins
from core.scaling import LARGEST
from core.threads import one_thread_per_product


@dataclass(frozen=True, eq=False)
class HalfStep:
    """The state after a half-step. It leaves out the points, so that a long run stays small."""

    kind: Literal["start", "assign", "move"]
    iteration: int
    centroids: Floats  # (k, columns) in scaled units
    assigned_by: Floats  # where the centroids stood at the latest assignment
    sse: float = 0.0
    changed: int = 0  # how many points the latest assignment put in another cluster
    refills: tuple[tuple[int, int], ...] = ()  # (an emptied cluster, the point that it took)

    @property
    def has_converged(self) -> bool:
        return self.kind == "assign" and not self.changed

    def check(self) -> None:
        shape = self.centroids.shape
        require(
            len(shape) == 2
            and self.assigned_by.shape == shape
            and all((np.abs(each) <= LARGEST).all() for each in (self.centroids, self.assigned_by))
            and all(0 <= cluster < shape[0] and point >= 0 for cluster, point in self.refills),
            "a step's centroids are damaged",
        )

    def clusters(self, points: Floats) -> Ints:
        """Each point's cluster; NO_CLASS before the first assignment."""
        if self.kind == "start":
            return np.full(len(points), NO_CLASS)
        with one_thread_per_product():
            clusters = nearest_centroids(points, self.assigned_by)
        for cluster, point in self.refills:
            clusters[point] = cluster
        return clusters


class Lloyd:
    """One run. `half_steps` is the textbook's loop, and `_assign` and `_move` are its two steps.

    Two savings leave every step as it would be: `margins` skips the points that cannot have
    changed cluster, and the sums and the SSE are kept up to date from the few that have.
    """

    sizes: Ints
    pulls: Floats  # (k, columns): the sum of the gaps from each centroid to its points
    sse: float

    def __init__(self, margins: Margins, start: Floats) -> None:
        self.points, self.margins = margins.points, margins
        self.centroids = start
        self.clusters = nearest_centroids(self.points, start)
        margins.forget()
        self._recount()

    def half_steps(self, most_moves: int) -> Iterator[HalfStep]:
        """The start, then assignments and moves in turn. The last is always an assignment."""
        yield HalfStep("start", 0, self.centroids, self.centroids)
        changed = len(self.points)
        for iteration in range(1, most_moves + 2):
            before = self.centroids
            yield HalfStep("assign", iteration, before, before, self.sse, changed)
            if not changed or iteration > most_moves:
                return
            refills = self._refill()
            self._move()
            yield HalfStep("move", iteration, self.centroids, before, self.sse, changed, refills)
            changed = self._assign()

    def _assign(self) -> int:
        doubtful = self.margins.doubtful(self.centroids, self.clusters)
        nearest = nearest_centroids(self.points.take(doubtful, axis=0), self.centroids)
        changes = nearest != self.clusters[doubtful]
        self._transfer(doubtful[changes], nearest[changes])
        return int(changes.sum())

    def _move(self) -> None:
        """The mean of a centroid's points is the centroid plus its mean gap to them."""
        shifts = self.pulls / self.sizes[:, None]
        self.centroids = self.centroids + shifts
        self.pulls = np.zeros_like(shifts)
        self.sse -= float(self.sizes @ squares(shifts))
        self.margins.shrink(np.sqrt(squares(shifts)))
        self._keep_precise()

    def _refill(self) -> tuple[tuple[int, int], ...]:
        """Each emptied cluster takes the point farthest from its centroid that can be spared."""
        refills = []
        for cluster in np.flatnonzero(self.sizes == 0).tolist():
            errors = squared_errors(self.points, self.centroids, self.clusters)
            errors[self.sizes[self.clusters] == 1] = -1
            point = int((errors >= errors.max() * (1 - TIE)).argmax())
            self.centroids = self.centroids.copy()
            self.centroids[cluster], self.pulls[cluster] = self.points[point], 0
            self._transfer(np.array([point]), np.array([cluster]))
            self.margins.forget()
            refills.append((cluster, point))
        return tuple(refills)

    def _transfer(self, rows: Ints, clusters: Ints) -> None:
        points = self.points.take(rows, axis=0)
        self._tally(points, self.clusters[rows], -1)
        self._tally(points, clusters, +1)
        self.clusters[rows] = clusters
        self._keep_precise()

    def _tally(self, points: Floats, clusters: Ints, sign: int) -> None:
        """Add points to their clusters' totals, or take them out."""
        numbers = np.arange(len(self.centroids))[:, None]
        self.sizes += sign * np.bincount(clusters, minlength=len(numbers))
        for block in blocks(len(points), max(self.centroids.shape)):
            gaps = self.centroids.take(clusters[block], axis=0)
            np.subtract(points[block], gaps, out=gaps)
            self.pulls += sign * ((clusters[block] == numbers).astype(np.float64) @ gaps)
            self.sse += sign * float(np.vdot(gaps, gaps))

    def _recount(self) -> None:
        self.sizes = np.zeros(len(self.centroids), dtype=np.int64)
        self.pulls, self.sse = np.zeros_like(self.centroids), 0.0
        self._tally(self.points, self.clusters, +1)
        self.recounted_sse = self.sse

    def _keep_precise(self) -> None:
        """Running totals lose digits when most of them has been subtracted."""
        if self.sse < self.recounted_sse * 1e-4:
            self._recount()
