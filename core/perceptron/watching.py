"""A run as snapshots, for whoever wants to watch it."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.dataset import Dataset
from core.errors import require
from core.evaluation.result import Result, Stopwatch, assess, training_rows
from core.evaluation.splits import Split
from core.perceptron.model import Perceptron
from core.perceptron.settings import PerceptronSettings
from core.perceptron.training import Epoch, Training

HISTORY_BYTES = 4_000_000  # for the unbroken start of a history; the rest takes a few times that
MOST_UNBROKEN = 1000

PerceptronResult = Result[PerceptronSettings, Perceptron]


@dataclass(frozen=True, eq=False)
class Snapshot:
    epoch: Epoch
    still_wrong: int  # of all the training rows, with this epoch's weights
    seconds: float


def snapshots(training: Training) -> Iterator[Snapshot]:
    """The start, every epoch at first and then ever fewer, and the last."""
    clock, kept = Stopwatch(), training.start
    unbroken = min(MOST_UNBROKEN, 2 + HISTORY_BYTES // kept.steps.nbytes)
    yield Snapshot(kept, training.count_wrong(kept.steps), 0.0)
    for epoch in clock.timing(training.epochs()):
        if training.ends_with(epoch) or (epoch.number - kept.number) * unbroken >= epoch.number:
            kept = epoch
            yield Snapshot(epoch, training.count_wrong(epoch.steps), clock.seconds)


def watch(
    split: Split, settings: PerceptronSettings
) -> Generator[Snapshot, None, PerceptronResult]:
    training = Training(training_rows(split.train), settings)
    for snapshot in snapshots(training):
        yield snapshot
    return assess(training.model(snapshot.epoch), split, settings, snapshot.seconds)


def history(split: Split, settings: PerceptronSettings) -> list[Snapshot]:
    return list(watch(split, settings))


def result_at(split: Split, settings: PerceptronSettings, snapshot: Snapshot) -> PerceptronResult:
    """The result of a run that was stopped at this snapshot."""
    model = Training(training_rows(split.train), settings).model(snapshot.epoch)
    return assess(model, split, settings, snapshot.seconds)


def check_history(snapshots: Sequence[Snapshot], model: Perceptron, train: Dataset) -> None:
    """Refuse a saved run whose parts do not fit together, as in a damaged file."""
    epochs = [snapshot.epoch for snapshot in snapshots]
    numbers = [epoch.number for epoch in epochs]
    require(
        np.array_equal(model.classes, np.flatnonzero(train.class_counts))
        and all(epoch.steps.shape == model.steps.shape for epoch in epochs)
        and all(np.isfinite(epoch.steps).all() for epoch in epochs)
        and numbers == sorted(set(numbers))
        and (not numbers or (numbers[0], numbers[-1]) == (0, model.epochs)),
        "its epochs do not fit its perceptron",
    )
