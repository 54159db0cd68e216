"""Predictions for many values of k from one search each: in folds, left out, and on test rows."""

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
from core.stages import stage

NeighbourResult = Result[NeighbourSettings, NeighbourModel]
DOING = "Trying each k"


def mean_accuracy(scores: Sequence[Ratio]) -> float:
    return sum(right / rows for right, rows in scores) / len(scores)


def surveyed_ks(rows: int) -> range:
    return range(1, min(rows, 50 if rows <= 2000 else 25) + 1)


@dataclass(frozen=True, eq=False)
class Survey:
    """The predictions have a line for each of `ks`. A fold with fewer than k rows uses them all."""

    settings: NeighbourSettings
    ks: tuple[int, ...]
    fold: Ints  # in which each training row is held out
    in_folds: Predictions
    left_out: Predictions
    on_test: Predictions | None
    right: Ints  # (values of k, folds): how many held-out rows are predicted rightly

    @property
    def folds(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.fold)

    def covers(self, settings: NeighbourSettings) -> bool:
        return settings.k in self.ks and settings == self.settings.but(k=settings.k)

    def fold_scores(self, k: int) -> list[Ratio]:
        return list(map(Ratio, self.right[self.ks.index(k)].tolist(), self.sizes.tolist()))

    @cached_property
    def accuracies(self) -> Floats:
        """For each k, the mean of the folds' accuracies."""
        return np.array([mean_accuracy(self.fold_scores(k)) for k in self.ks])

    def test_accuracies(self, labels: Ints) -> list[float]:
        """For each k; none unless some test rows have a class."""
        scored = int((labels != NO_CLASS).sum())
        lines = self.on_test if scored and self.on_test is not None else ()
        return [int((line == labels).sum()) / scored for line in lines]

    @property
    def best_k(self) -> int:
        """The least k wins a tie."""
        return self.ks[int((self.accuracies >= self.accuracies.max() - 1e-12).argmax())]

    def result_for(self, k: int, other: NeighbourResult) -> NeighbourResult:
        """What training with this k would give, from a result that differs only in k."""
        assert other.train is not None
        line, settings = self.ks.index(k), self.settings.but(k=k)
        model = other.model.with_k(k)
        train, test = replace(other.train, predicted=self.left_out[line].astype(np.int64)), None
        if other.test is not None and self.on_test is not None:
            test = replace(other.test, predicted=self.on_test[line].astype(np.int64))
        told = (*model.notices, *other.notices[len(other.model.notices) :])
        return Result(settings, model, other.seconds, train, test, told)


def survey(split: Split, settings: NeighbourSettings, folds: int) -> Survey:
    train = split.train.labelled()
    ks = tuple(sorted({*surveyed_ks(len(train)), settings.k}))
    fold, model = fold_of_each_row(train.labels, folds, settings.seed), fit(train, settings)
    with stage(0, 3, DOING):
        left_out = model.leave_one_out(ks)
    in_folds = np.empty_like(left_out)
    for number in range(folds):
        with stage(folds + number, 3 * folds, DOING):
            held_out, others = (
                train.take(fold == number),
                fold_model(train, fold != number, settings),
            )
            in_folds[:, fold == number] = others.predict_for_each(held_out, ks)
    with stage(2, 3, DOING):
        on_test = None if split.test is None else model.predict_for_each(split.test, ks)
    right = np.array(
        [np.bincount(fold[line == train.labels], minlength=folds) for line in in_folds]
    )
    return Survey(settings, ks, fold, in_folds, left_out, on_test, right)


def fold_model(train: Dataset, is_kept: Bools, settings: NeighbourSettings) -> NeighbourModel:
    """Its scaling, too, comes from the rows kept alone."""
    return fit(train.take(is_kept), settings.but(k=min(settings.k, int(is_kept.sum()))))
