"""How good a clustering is: by its own shape, and against known classes."""

import numpy as np

from core.arrays import Floats, Ints
from core.blocks import blocks
from core.dataset import Dataset
from core.kmeans.assigning import squares
from core.threads import one_thread_per_product

SILHOUETTE_MOST_ROWS = 5000


def silhouette_rows(rows: int, seed: int) -> Ints:
    """All the rows, or a seeded sample, since the work grows with the square of their count."""
    if rows <= SILHOUETTE_MOST_ROWS:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, SILHOUETTE_MOST_ROWS, replace=False))


@one_thread_per_product()
def silhouette(points: Floats, clusters: Ints) -> float | None:
    """The mean of (b − a) ÷ max(a, b); None with fewer than two clusters.

    a is a point's mean distance to the rest of its cluster, and b to the nearest other cluster.
    A point alone in its cluster scores 0.
    """
    _, clusters, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return None
    totals, own = _distance_totals(points, clusters, sizes), (np.arange(len(points)), clusters)
    a = totals[own] / np.maximum(sizes[clusters] - 1, 1)
    totals[own] = np.inf
    b = (totals / sizes).min(axis=1)
    counts = (sizes[clusters] > 1) & (a != b)
    return float(((b - a)[counts] / np.maximum(a, b)[counts]).sum() / len(points))


def _distance_totals(points: Floats, clusters: Ints, sizes: Ints) -> Floats:
    """(points, clusters): each point's summed distance to the members of each cluster."""
    totals = np.empty((len(points), len(sizes)))
    for cluster in range(len(sizes)):
        # Measured from one of the members, close points keep their digits.
        shifted = points - points[(clusters == cluster).argmax()]
        lengths, ones = squares(shifted), np.ones(len(points))
        members = np.column_stack([-2 * shifted, ones, lengths])[clusters == cluster].T
        everyone = np.column_stack([shifted, lengths, ones])
        for block in blocks(len(points), sizes[cluster]):
            distances = everyone[block] @ members
            np.sqrt(np.abs(distances, out=distances), out=distances)
            totals[block, cluster] = distances.sum(axis=1)
    return totals


def class_table(data: Dataset, clusters: Ints, k: int) -> Ints:
    """table[cluster, class] counts the rows that have both."""
    classes = len(data.schema.classes)
    pairs = (clusters + 1) * (classes + 1) + data.labels + 1  # 0 counts the rows without one
    return np.bincount(pairs, minlength=(k + 1) * (classes + 1)).reshape(k + 1, -1)[1:, 1:]


def adjusted_rand_index(table: Ints) -> float | None:
    """1 if clusters and classes group the rows alike, about 0 by chance; None without classes."""
    if not (rows := int(table.sum())):
        return None
    both, in_cluster, in_class = map(_pairs, (table, table.sum(axis=1), table.sum(axis=0)))
    expected = in_cluster * in_class / max(1, rows * (rows - 1) // 2)
    most = (in_cluster + in_class) / 2
    return (both - expected) / (most - expected) if most != expected else 1.0


def _pairs(counts: Ints) -> int:
    return int((counts * (counts - 1) // 2).sum())
