"""Train a learner and score what it made: the path shared by the window, commands and studies."""

from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

from core.dataset import Dataset
from core.errors import require
from core.evaluation.scores import Scores
from core.evaluation.splits import Split
from core.learners import Learner
from core.model import Model
from core.settings import Settings
from core.words import counted

S = TypeVar("S", bound=Settings)
M = TypeVar("M", bound=Model)
T = TypeVar("T")

TRAINING_ONLY = (
    "There are no test rows, and a score on the training rows proves little. "
    "Hold some rows out, or cross-validate."
)


@dataclass(frozen=True, eq=False)
class Result(Generic[S, M]):
    """A model with the settings that made it. `train` covers the training rows with a class."""

    settings: S
    model: M
    seconds: float
    train: Scores | None  # None for a learner that uses no classes
    test: Scores | None
    notices: tuple[str, ...]

    def summary(self) -> dict[str, Any]:
        scored = {"train": self.train, "test": self.test}
        return {
            "settings": asdict(self.settings),
            "notices": list(self.notices),
            "seconds": self.seconds,
            "model": self.model.summary(),
            **{part: scores.summary() for part, scores in scored.items() if scores},
        }


def training_rows(data: Dataset) -> Dataset:
    """The rows that a classifier learns from."""
    require(
        data.has_labels,
        "No row has a class, so there is nothing to learn. Choose the column that holds the class.",
    )
    require(data.schema.features, "There is no column to learn from, apart from the class.")
    return data.labelled()


def train(learner: Learner, split: Split, settings: S) -> Result[S, Any]:
    rows = training_rows(split.train) if learner.uses_classes else split.train
    start = perf_counter()
    model = learner.fit(rows, settings)
    seconds = perf_counter() - start
    if not learner.uses_classes:
        return Result(settings, model, seconds, None, None, model.notices)
    return assess(model, split, settings, seconds)


def assess(model: M, split: Split, settings: S, seconds: float) -> Result[S, M]:
    """Score a classifier that has been trained on the split's training rows."""
    rows, test_scores = training_rows(split.train), None
    if (test := split.test) is not None:
        start = perf_counter()
        predicted = model.predict(test)
        seconds += (perf_counter() - start) * model.learns_while_predicting
        classes = test.schema.classes
        test_scores = Scores(classes, test.labels, predicted, rows.majority, split.repeated)
    scores = Scores(rows.schema.classes, rows.labels, model.predict_training(rows), rows.majority)
    return Result(settings, model, seconds, scores, test_scores, (*model.notices, *_notices(split)))


class Stopwatch:
    """Times a generator's own work, leaving out what its consumer does between snapshots."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def timing(self, snapshots: Iterator[T]) -> Generator[T, None, None]:
        start = perf_counter()
        for snapshot in snapshots:
            self.seconds += perf_counter() - start
            yield snapshot
            start = perf_counter()
        self.seconds += perf_counter() - start


def _notices(split: Split) -> Iterator[str]:
    if (split.train.class_counts > 0).sum() == 1:
        only = split.train.schema.classes[split.train.majority]
        yield f"Every training row has the class {only}, so there is nothing to tell apart."
    for part, data in (("training", split.train), ("test", split.test)):
        unlabelled = len(data) - int(data.class_counts.sum()) if data and data.has_labels else 0
        if unlabelled:
            left_out = "training and scoring" if part == "training" else "scoring"
            yield f"Left out of {left_out}: {counted(unlabelled, part + ' row')} with no class."
    if split.test is None:
        yield TRAINING_ONLY
