"""A half-step laid over its rows: everything that can be shown or asked about it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import Dataset
from core.errors import require
from core.kmeans.assigning import nearest_centroids, squared_errors, squares
from core.kmeans.lloyd import HalfStep
from core.kmeans.quality import class_table
from core.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Moment:
    data: Dataset
    scaling: Scaling
    points: Floats
    step: HalfStep

    def __post_init__(self) -> None:
        require(
            self.step.centroids.shape[1] == self.points.shape[1]
            and all(point < len(self.points) for _, point in self.step.refills),
            "its steps are of other data",
        )

    @property
    def k(self) -> int:
        return len(self.step.centroids)

    @cached_property
    def centroids(self) -> Floats:
        """In the file's units."""
        return self.scaling.restore(self.step.centroids)

    @cached_property
    def clusters(self) -> Ints:
        return self.step.clusters(self.points)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.clusters + 1, minlength=self.k + 1)[1:]

    @cached_property
    def class_table(self) -> Ints:
        return class_table(self.data, self.clusters, self.k)

    @cached_property
    def errors(self) -> Floats:
        """Each row's part of the SSE."""
        return squared_errors(self.points, self.step.centroids, self.clusters)

    @property
    def farthest_row(self) -> int:
        """The row that is farthest from every centroid."""
        centroids = self.step.centroids
        return int(
            squared_errors(
                self.points, centroids, nearest_centroids(self.points, centroids)
            ).argmax()
        )

    def distances(self, row: int) -> Floats:
        """From one row to each centroid."""
        return np.sqrt(squares(self.step.centroids - self.points[row]))
