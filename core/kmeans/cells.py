"""The cells of a two-dimensional clustering: the parts of the plane nearest to each centroid."""

import numpy as np

from core.arrays import Floats
from core.kmeans.assigning import squares


def cell(centroids: Floats, own: int, corners: Floats) -> Floats:
    """The part of a convex polygon (corners, columns) that is nearest to one centroid."""
    for other in centroids[np.argsort(squares(centroids - centroids[own]))]:
        beyond = (corners - (other + centroids[own]) / 2) @ (other - centroids[own])
        if (beyond > 0).any():
            corners = _cut(corners, beyond)
    return corners


def _cut(corners: Floats, beyond: Floats) -> Floats:
    """Keep the side of a line on which `beyond` is at most 0."""
    kept = []
    for this in range(len(corners)):
        last = this - 1
        if (beyond[last] > 0) != (beyond[this] > 0):
            share = beyond[last] / (beyond[last] - beyond[this])
            kept.append(corners[last] + share * (corners[this] - corners[last]))
        if beyond[this] <= 0:
            kept.append(corners[this])
    return np.reshape(kept, (len(kept), corners.shape[1]))
