"""k nearest neighbours: distances, the search for the nearest rows, and their vote."""

from core.neighbours.learner import LEARNER

__all__ = ["LEARNER"]
