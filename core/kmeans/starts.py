"""Where the centroids start."""

import numpy as np

from core.arrays import Floats
from core.errors import LabError, require
from core.kmeans.assigning import squares
from core.words import counted, listed, number, shortened


def random_rows(points: Floats, k: int, random: np.random.Generator) -> Floats:
    return points[random.choice(len(points), k, replace=False)]


def plus_plus(points: Floats, k: int, random: np.random.Generator) -> Floats:
    """k-means++: each row's chance goes by its squared distance from the nearest row chosen."""
    chosen = [int(random.integers(len(points)))]
    sizes, distances = squares(points), np.full(len(points), np.inf)
    while len(chosen) < k:
        latest = points @ (-2 * points[chosen[-1]]) + sizes + sizes[chosen[-1]]
        np.minimum(distances, np.abs(latest), out=distances)
        reach = np.cumsum(distances)
        chosen.append(int(np.searchsorted(reach[:-1], random.random() * reach[-1], side="right")))
    return points[chosen]


def parse_centroids(text: str, names: tuple[str, ...]) -> Floats:
    """'1,2; 3,4' is two centroids in two columns."""
    parts = [part.strip() for part in text.split(";") if part.strip()]
    require(parts, "No centroid has been placed. List them as 1,2;3,4 or choose another start.")
    return np.array([_parse_centroid(part, names) for part in parts])


def centroids_text(centroids: Floats) -> str:
    return ";".join(",".join(map(number, centroid)) for centroid in centroids.tolist())


def _parse_centroid(text: str, names: tuple[str, ...]) -> Floats:
    advice = (
        f"The centroid {shortened(text, 40)!r} must be {counted(len(names), 'number')} with commas "
        f"between them, for {listed(names)}. Put a semicolon between centroids."
    )
    try:
        centroid = np.array([float(value) for value in text.split(",")])
    except ValueError:
        raise LabError(advice) from None
    require(len(centroid) == len(names) and np.isfinite(centroid).all(), advice)
    return centroid
