"""k nearest neighbours as a learner: training only stores the rows and their scaling."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import NO_CLASS, Dataset
from core.errors import require
from core.learners import Learner
from core.model import Model
from core.neighbours.search import Nearest, search
from core.neighbours.space import Metric, Space
from core.neighbours.voting import Ballot, Votes, vote, vote_weights
from core.scaling import SCALE_WORDS, Scale, Scaling, missing_notices, scale_setting
from core.settings import Settings, setting
from core.words import counted


@dataclass(frozen=True, kw_only=True)
class NeighbourSettings(Settings):
    k: int = setting(1, "Neighbours (k)", "How many of the nearest training rows vote.", least=1)
    scale: Scale = scale_setting()
    distance: Metric = setting(
        "euclidean", "Distance", "Euclidean is the straight line; Manhattan adds up the gaps."
    )
    votes: Votes = setting(
        "equal", "Votes", "One vote for each neighbour, or a weight of 1 ÷ its distance."
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class NeighbourModel(Model):
    size_unit = "stored rows"
    training_score_name = "Leave-one-out"
    learns_while_predicting = True

    settings: NeighbourSettings
    train: Dataset
    scaling: Scaling

    @cached_property
    def space(self) -> Space:
        return Space(self.train, self.scaling, self.settings.distance)

    def nearest(self, cells: Floats, k: int) -> Nearest:
        """The k nearest training rows of each row of cells, or all of them if there are fewer."""
        shape = (len(cells), min(k, self.size))
        found = Nearest(np.empty(shape, np.int64), np.empty(shape))
        for queries, part in search(self.space, self.space.points(cells), shape[1]):
            found.rows[queries], found.distances[queries] = part.rows, part.distances
        return found

    def ballot(self, nearest: Nearest) -> Ballot:
        """The vote of all the neighbours given."""
        weights = vote_weights(nearest.distances, self.settings.votes)
        return vote(self.train.labels[nearest.rows], weights)

    def predict(self, data: Dataset) -> Ints:
        predicted = np.empty(len(data), np.int64)
        for queries, nearest in search(self.space, self.space.points(data.cells), self.settings.k):
            predicted[queries] = self.ballot(nearest).winner
        return predicted

    def predict_training(self, train: Dataset) -> Ints:
        """Leave-one-out: a row may not be its own neighbour, unless it is the only one."""
        predicted, k = self.train.labels.copy(), min(self.settings.k + 1, self.size)
        if self.size > 1:
            for rows, nearest in search(self.space, self.space.training_points, k):
                predicted[rows] = self.ballot(nearest.without(rows)).winner
        return predicted

    @property
    def size(self) -> int:
        return len(self.train)

    @property
    def work(self) -> dict[str, int]:
        return {"rows stored": self.size}

    def summary(self) -> dict[str, Any]:
        return {"k": self.settings.k, "rows": self.size, "training_score": "leave-one-out"}

    def text(self) -> str:
        settings = self.settings
        return (
            f"{counted(settings.k, 'nearest neighbour')} among {counted(self.size, 'training row')}"
            f": {settings.distance.capitalize()} distance, {SCALE_WORDS[settings.scale]}, "
            f"{'equal votes' if settings.votes == 'equal' else 'votes weighted by 1/d'}"
        )

    def check(self) -> None:
        self.train.check()
        self.scaling.check(self.schema)
        require(self.train.schema == self.schema, "its rows do not fit its columns")
        require(NO_CLASS not in self.train.labels, "a stored row has no class")
        require(self.settings.k <= self.size, "it has fewer rows than neighbours")


def fit(train: Dataset, settings: NeighbourSettings) -> NeighbourModel:
    require(
        settings.k <= len(train),
        f"k is {settings.k:,}, but there {'is' if len(train) == 1 else 'are'} only "
        f"{counted(len(train), 'training row')}. Choose a k of at most {len(train):,}.",
    )
    return NeighbourModel(
        schema=train.schema,
        notices=tuple(_notices(train, settings)),
        settings=settings,
        train=train,
        scaling=Scaling.fit(train, settings.scale),
    )


def _notices(train: Dataset, settings: NeighbourSettings) -> Iterator[str]:
    yield from missing_notices(train)
    if settings.k == len(train) > 1 and settings.votes == "equal":
        yield "Every training row votes, so every prediction is the commonest class."


LEARNER = Learner("knn", "Nearest neighbours", NeighbourSettings, NeighbourModel, fit)
