"""k-means: starting centroids, Lloyd's half-steps, and measures of a clustering."""

from core.kmeans.learner import LEARNER

__all__ = ["LEARNER"]
