"""A finished clustering, which can also place new rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, within
from core.dataset import Dataset, Schema
from core.errors import require
from core.export.tables import Table, as_text, cell_text
from core.kmeans.assigning import nearest_centroids
from core.kmeans.lloyd import HalfStep
from core.kmeans.quality import adjusted_rand_index, silhouette
from core.model import Model
from core.scaling import LARGEST, Scaling
from core.threads import one_thread_per_product
from core.words import counted


def cluster_names(k: int) -> tuple[str, ...]:
    return tuple(f"cluster {number}" for number in range(1, k + 1))


def numeric_part(data: Dataset) -> Dataset:
    is_numeric = data.schema.is_numeric
    return data if is_numeric.all() else data.with_features(np.flatnonzero(is_numeric).tolist())


@dataclass(frozen=True, eq=False, kw_only=True)
class KMeansModel(Model):
    """The schema's classes are the clusters. Points and SSE are in scaled units."""

    size_units = "cluster", "clusters"

    scaling: Scaling  # of the numeric columns
    start: Floats  # (k, numeric columns): where the winning run began
    scaled_centroids: Floats
    clusters: Ints  # (rows,)
    sse_by_step: Floats  # after each half-step
    converged: bool
    true_classes: tuple[str, ...]
    class_table: Ints  # (k, true classes)
    sample_points: Floats  # the rows behind the silhouette, which is worked out on request
    sample_clusters: Ints

    @one_thread_per_product()
    def predict(self, data: Dataset) -> Ints:
        points = self.scaling.apply(numeric_part(data).cells)
        return nearest_centroids(points, self.scaled_centroids)

    @property
    def size(self) -> int:
        return len(self.scaled_centroids)

    @property
    def work(self) -> dict[str, int]:
        return {"iterations": self.iterations}

    @property
    def iterations(self) -> int:
        """The count of assignments, with the last one, which finds nothing to change."""
        return (len(self.sse_by_step) + 1) // 2

    @property
    def sse(self) -> float:
        return float(self.sse_by_step[-1])

    @property
    def centroids(self) -> Floats:
        """In the file's units."""
        return self.scaling.restore(self.scaled_centroids)

    @property
    def last_step(self) -> HalfStep:
        at = self.scaled_centroids
        return HalfStep("assign", self.iterations, at, at, self.sse, int(not self.converged))

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.clusters, minlength=self.size)

    @cached_property
    def silhouette(self) -> float | None:
        return silhouette(self.sample_points, self.sample_clusters)

    @property
    def adjusted_rand_index(self) -> float | None:
        return adjusted_rand_index(self.class_table)

    def summary(self) -> dict[str, Any]:
        facts = {
            "sse": self.sse,
            "sizes": self.sizes.tolist(),
            "columns": self.scaling.names,
            "centroids": self.centroids.tolist(),
            "iterations": self.iterations,
            "converged": self.converged,
            "sse_by_step": self.sse_by_step.tolist(),
            "silhouette": self.silhouette,
            "clusters": (self.clusters + 1).tolist(),
        }
        if self.class_table.any():
            counts = dict(zip(self.true_classes, self.class_table.T.tolist(), strict=True))
            facts |= {"classes": counts, "adjusted_rand_index": self.adjusted_rand_index}
        return facts

    def text(self) -> str:
        ending = "Converged" if self.converged else "Stopped"
        parts = [
            as_text(centroid_table(self.scaling.names, self.centroids, self.sizes)),
            f"{ending} after {counted(self.iterations, 'iteration')}\n"
            f"SSE: {self.sse:.6g}\nSilhouette: {cell_text(self.silhouette)}",
        ]
        if self.class_table.any():
            table = as_text(clusters_against_classes(self.true_classes, self.class_table))
            parts.append(f"{table}\nAdjusted Rand index: {cell_text(self.adjusted_rand_index)}")
        return "\n\n".join(parts)

    def check(self) -> None:
        numeric = tuple(feature for feature in self.schema.features if feature.is_numeric)
        self.scaling.check(Schema(numeric))
        k, columns = shape = (len(self.schema.classes), len(numeric))
        points = (self.start, self.scaled_centroids, self.sample_points)
        require(
            0 not in shape
            and self.start.shape == self.scaled_centroids.shape == shape
            and self.sample_points.shape == (self.sample_clusters.size, columns)
            and all((np.abs(part) <= LARGEST).all() for part in points),
            "its centroids do not fit its columns",
        )
        require(
            all(
                part.ndim == 1 and within(part, 0, k)
                for part in (self.clusters, self.sample_clusters)
            )
            and self.class_table.shape == (k, len(self.true_classes))
            and self.sse_by_step.ndim == 1
            and self.sse_by_step.size,
            "its clusters do not fit its centroids",
        )


def centroid_table(columns: tuple[str, ...], centroids: Floats, sizes: Ints) -> Table:
    rows = enumerate(zip(sizes.tolist(), centroids.tolist(), strict=True), 1)
    lines = [[str(number), size, *centroid] for number, (size, centroid) in rows]
    return Table(["Cluster", "rows", *columns], lines, "Centroids")


def clusters_against_classes(classes: tuple[str, ...], counts: Ints) -> Table:
    lines = [[str(at + 1), *row] for at, row in enumerate(counts.tolist())]
    return Table(["Cluster", *classes], lines, "Clusters against classes")
