"""k nearest neighbours as a learner: training only stores the rows and their scaling.

Predicting has three steps, each with its module: measure (`space`), rank (`search`) and `voting`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.dataset import NO_CLASS, Dataset
from core.errors import require
from core.learners import Learner
from core.model import Model
from core.neighbours.search import Nearest, search
from core.neighbours.space import Metric, Space
from core.neighbours.voting import Ballot, Votes, vote, vote_weights
from core.scaling import SCALE_WORDS, Scale, Scaling, missing_notices, scale_setting
from core.settings import Settings, setting
from core.words import counted, listed

Predictions = NDArray[np.unsignedinteger[Any]]  # (values of k, rows), in as few bytes as will do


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
    columns: str = setting(
        "",
        "Only columns",
        "Measure distance on these features alone: names, or numbers from 1, with commas between.",
        advanced=True,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class NeighbourModel(Model):
    size_units = "stored row", "stored rows"
    training_score_name = "Leave-one-out"
    learns_while_predicting = True

    settings: NeighbourSettings
    train: Dataset
    scaling: Scaling

    @cached_property
    def space(self) -> Space:
        is_used = used_columns(self.settings.columns, self.schema.names)
        return Space(self.train, self.scaling, self.settings.distance, is_used)

    def with_k(self, k: int) -> "NeighbourModel":
        settings = self.settings.but(k=k)
        return replace(self, settings=settings, notices=tuple(_notices(self.train, settings)))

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
        return self.predict_for_each(data, [self.settings.k]).ravel().astype(np.int64)

    def predict_training(self, train: Dataset) -> Ints:
        return self.leave_one_out([self.settings.k]).ravel().astype(np.int64)

    def predict_for_each(self, data: Dataset, ks: Sequence[int]) -> Predictions:
        found = search(self.space, self.space.points(data.cells), min(max(ks), self.size))
        return self._winners(found, ks, len(data))

    def leave_one_out(self, ks: Sequence[int]) -> Predictions:
        """A training row may not be its own neighbour, unless it is the only one."""
        found = search(self.space, self.space.training_points, min(max(ks) + 1, self.size))
        if self.size > 1:
            found = ((rows, nearest.without(rows)) for rows, nearest in found)
        return self._winners(found, ks, self.size)

    def _winners(
        self, found: Iterator[tuple[Ints, Nearest]], ks: Sequence[int], rows: int
    ) -> Predictions:
        predicted = np.empty((len(ks), rows), np.min_scalar_type(len(self.schema.classes)))
        for queries, nearest in found:
            for line, k in zip(predicted, ks, strict=True):
                line[queries] = self.ballot(nearest.first(k)).winner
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
        settings, used = self.settings, [*compress(self.schema.names, self.space.is_used)]
        return (
            f"{counted(settings.k, 'nearest neighbour')} among {counted(self.size, 'training row')}"
            f": {settings.distance.capitalize()} distance"
            f"{f' on {listed(used)}' if settings.columns else ''}, {SCALE_WORDS[settings.scale]}, "
            f"{'equal votes' if settings.votes == 'equal' else 'votes weighted by 1/d'}"
        )

    def check(self) -> None:
        self.train.check()
        self.scaling.check(self.schema)
        require(self.train.schema == self.schema, "its rows do not fit its columns")
        require(NO_CLASS not in self.train.labels, "a stored row has no class")
        used_columns(self.settings.columns, self.schema.names)
        require(self.settings.k <= self.size, "it has fewer rows than neighbours")


def used_columns(text: str, names: tuple[str, ...]) -> Bools:
    """Which columns the text lists; all of them if it lists none."""
    places = {str(n + 1): n for n in range(len(names))} | {name: n for n, name in enumerate(names)}
    words = [word.strip() for word in text.split(",") if word.strip()]
    is_used = np.full(len(names), not words)
    for word in words:
        require(word in places, f"There is no feature {word!r}. The features are {listed(names)}.")
        is_used[places[word]] = True
    return is_used


def fit(train: Dataset, settings: NeighbourSettings) -> NeighbourModel:
    require(
        settings.k <= len(train),
        f"k is {settings.k:,}, but there {'is' if len(train) == 1 else 'are'} only "
        f"{counted(len(train), 'training row')}. Choose a k of at most {len(train):,}.",
    )
    used_columns(settings.columns, train.schema.names)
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
