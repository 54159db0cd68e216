"""The arithmetic behind one answer, as a student would write it out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import NO_CLASS, Dataset
from core.perceptron.model import TIE, decide
from core.perceptron.training import Training


@dataclass(frozen=True, eq=False)
class Working:
    """`example` is a data set of one row. `steps` are the weights ÷ the rate."""

    training: Training
    steps: Floats
    example: Dataset
    values: Floats  # (features,)

    @classmethod
    def of(cls, training: Training, steps: Floats, example: Dataset) -> Self:
        return cls(training, steps, example, training.features.of(example)[0].astype(np.float64))

    @cached_property
    def weights(self) -> Floats:
        """(units, features)."""
        return self.steps * self.training.settings.rate

    @cached_property
    def shares(self) -> Floats:
        """(units, features): what each feature adds to each sum."""
        return self.weights * self.values + 0.0  # −0.0 + 0.0 is 0.0

    @cached_property
    def sums(self) -> Floats:
        """(units,)."""
        sums = self.steps @ self.values
        return np.where(np.abs(sums) > TIE, sums, 0) * self.training.settings.rate

    @cached_property
    def predicted(self) -> int:
        return int(decide((self.steps @ self.values)[None], self.training.classes)[0])

    @property
    def actual(self) -> int:
        return int(self.example.labels[0])

    @property
    def is_right(self) -> bool | None:
        return None if self.actual == NO_CLASS else self.actual == self.predicted

    def largest_shares(self, unit: int, count: int) -> Ints:
        """The features that count most in a sum, the earlier first among equals."""
        order = np.argsort(-np.abs(self.shares[unit]), kind="stable")[:count]
        return order[: np.count_nonzero(self.shares[unit])]
