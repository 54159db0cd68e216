"""The perceptron: on random features of images, or on the scaled columns of a table."""

from core.perceptron.training import LEARNER

__all__ = ["LEARNER"]
