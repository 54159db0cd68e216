"""Which centroid is nearest to each point."""

import numpy as np

from core.arrays import Floats, Ints
from core.blocks import blocks

TIE = 2e-9  # between squared distances, so a relative 1e-9 between distances


def squares(vectors: Floats) -> Floats:
    """The squared length of each vector along the last axis."""
    lengths: Floats = np.einsum("...i,...i->...", vectors, vectors)
    return lengths


def squared_errors(points: Floats, centroids: Floats, clusters: Ints) -> Floats:
    """Each point's squared distance from the centroid of its cluster."""
    errors = np.empty(len(points))
    for block in blocks(*points.shape):
        gaps = centroids.take(clusters[block], axis=0)
        gaps -= points[block]
        errors[block] = squares(gaps)
    return errors


def nearest_centroids(points: Floats, centroids: Floats) -> Ints:
    """The earlier centroid wins a tie. A matrix product settles all but the close calls."""
    clusters = np.empty(len(points), dtype=np.int64)
    sizes = squares(centroids)[:, None]
    count_and_sum = np.stack([np.ones(len(centroids)), np.arange(len(centroids))])
    for block in blocks(len(points), len(centroids)):
        part = points[block]
        scores = (-2 * centroids) @ part.T  # the squared distance, less the point's own square
        scores += sizes
        least = scores.min(axis=0)
        least += 4 * TIE * (np.abs(least) + squares(part))
        count, clusters[block] = count_and_sum @ np.less_equal(scores, least, out=scores)
        if len(close := np.flatnonzero(count > 1)):
            clusters[block][close] = _nearest_by_subtraction(part[close], centroids)
    return clusters


def _nearest_by_subtraction(points: Floats, centroids: Floats) -> Ints:
    distances = np.array([squares(points - centroid) for centroid in centroids])
    nearest: Ints = (distances <= distances.min(axis=0) * (1 + TIE)).argmax(axis=0)
    return nearest
