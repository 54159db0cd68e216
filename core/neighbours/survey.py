"""Predictions for many values of k from one search: the first j of the k nearest are the j nearest.

A survey holds the results of training with each k, and a cross-validation helps to choose one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.dataset import NO_CLASS, Dataset
from core.evaluation.result import Result
from core.evaluation.scores import Ratio
from core.evaluation.splits import Split, fold_of_each_row
from core.neighbours.learner import NeighbourModel, NeighbourSettings, Predictions, fit
from core.progress import stage

NeighbourResult = Result[NeighbourSettings, NeighbourModel]
SURVEYING, VALIDATING = "Trying each k", "Cross-validating"


def surveyed_ks(rows: int, k: int) -> tuple[int, ...]:
    """The usual values for so many training rows, and k itself."""
    return tuple(sorted({*range(1, min(rows, 50 if rows <= 2000 else 25) + 1), k}))


@dataclass(frozen=True, eq=False)
class Survey:
    """The predictions have a line for each of `ks`."""

    settings: NeighbourSettings
    ks: tuple[int, ...]
    left_out: Predictions
    on_test: Predictions | None

    def covers(self, settings: NeighbourSettings) -> bool:
        return settings.k in self.ks and settings == self.settings.but(k=settings.k)

    def test_accuracies(self, labels: Ints) -> list[float]:
        """For each k; none unless some test rows have a class."""
        scored = int((labels != NO_CLASS).sum())
        lines = self.on_test if scored and self.on_test is not None else ()
        return [int((line == labels).sum()) / scored for line in lines]

    def result_for(self, k: int, other: NeighbourResult) -> NeighbourResult:
        """What training with this k would give, from a result that differs only in k."""
        assert other.train is not None
        line, model = self.ks.index(k), other.model.with_k(k)
        train, test = replace(other.train, predicted=self.left_out[line].astype(np.int64)), None
        if other.test is not None and self.on_test is not None:
            test = replace(other.test, predicted=self.on_test[line].astype(np.int64))
        notices = (*model.notices, *other.notices[len(other.model.notices) :])
        return Result(model.settings, model, other.seconds, train, test, notices)


def survey(split: Split, settings: NeighbourSettings) -> Survey:
    model = fit(split.train.labelled(), settings)
    ks, stages = surveyed_ks(model.size, settings.k), 1 if split.test is None else 2
    with stage(0, stages, SURVEYING):
        left_out = model.leave_one_out(ks)
    with stage(1, stages, SURVEYING):
        on_test = None if split.test is None else model.predict_for_each(split.test, ks)
    return Survey(settings, ks, left_out, on_test)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    ks: tuple[int, ...]
    fold: Ints  # in which each training row is held out
    predicted: Predictions  # while held out
    right: Ints  # (values of k, folds): how many held-out rows are predicted rightly

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.fold)

    def fold_scores(self, k: int) -> list[Ratio]:
        return list(map(Ratio, self.right[self.ks.index(k)].tolist(), self.sizes.tolist()))

    @cached_property
    def accuracies(self) -> Floats:
        """For each k, the mean of the folds' accuracies."""
        return np.array([mean_accuracy(self.fold_scores(k)) for k in self.ks])

    @property
    def best_k(self) -> int:
        """The least k wins a tie."""
        return self.ks[int((self.accuracies >= self.accuracies.max() - 1e-12).argmax())]


def cross_validate(
    train: Dataset, settings: NeighbourSettings, ks: tuple[int, ...], folds: int
) -> CrossValidation:
    """The rows must all have a class. A fold's model with fewer than k rows uses them all."""
    fold = fold_of_each_row(train.labels, folds, settings.seed)
    predicted = np.empty((len(ks), len(train)), np.min_scalar_type(len(train.schema.classes)))
    for number in range(folds):
        is_held_out = fold == number
        with stage(number, folds, VALIDATING):
            model = fold_model(train, ~is_held_out, settings)
            predicted[:, is_held_out] = model.predict_for_each(train.take(is_held_out), ks)
    right = [np.bincount(fold[line == train.labels], minlength=folds) for line in predicted]
    return CrossValidation(ks, fold, predicted, np.array(right))


def fold_model(train: Dataset, is_kept: Bools, settings: NeighbourSettings) -> NeighbourModel:
    """Its scaling, too, comes from the rows kept alone."""
    return fit(train.take(is_kept), settings.but(k=min(settings.k, int(is_kept.sum()))))


def mean_accuracy(scores: Sequence[Ratio]) -> float:
    return sum(right / rows for right, rows in scores) / len(scores)
