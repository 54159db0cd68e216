"""One model with the rows that it is tried on: the test rows, or a held-out fold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Ints
from core.dataset import NO_CLASS, Dataset
from core.neighbours.learner import NeighbourModel
from core.neighbours.survey import CrossValidation, NeighbourResult, fold_model


@dataclass(frozen=True, eq=False)
class Round:
    """The arrays go by all the rows: the training rows, and then the test rows."""

    model: NeighbourModel
    is_stored: Bools
    is_tried: Bools
    predicted: Ints

    @classmethod
    def of_result(cls, result: NeighbourResult) -> "Round":
        """Without test rows, the training rows are tried by leaving each one out."""
        parts = [scores.predicted for scores in (result.train, result.test) if scores]
        predicted = np.concatenate(parts)
        is_stored = np.arange(len(predicted)) < result.model.size
        return cls(result.model, is_stored, ~is_stored if result.test else is_stored, predicted)

    @classmethod
    def of_fold(
        cls, model: NeighbourModel, folds: CrossValidation, fold: int, rows: int
    ) -> "Round":
        def padded(values: NDArray[Any], filler: int) -> NDArray[Any]:
            return np.pad(values, (0, rows - model.size), constant_values=filler)

        is_tried = folds.fold == fold
        predicted = folds.predicted[folds.ks.index(model.settings.k)].astype(np.int64)
        others = fold_model(model.train, ~is_tried, model.settings)
        return cls(
            others, padded(~is_tried, False), padded(is_tried, False), padded(predicted, NO_CLASS)
        )

    @property
    def stored_rows(self) -> Ints:
        """Where each of the model's rows stands among all the rows."""
        return np.flatnonzero(self.is_stored)

    def own_row(self, row: int) -> int | None:
        """The model's number for a row, if it stores it."""
        return int(self.is_stored[:row].sum()) if self.is_stored[row] else None

    def is_wrong(self, rows: Dataset) -> Bools:
        is_wrong: Bools = (
            self.is_tried & (rows.labels != NO_CLASS) & (self.predicted != rows.labels)
        )
        return is_wrong
