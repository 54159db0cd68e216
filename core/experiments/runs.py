"""One run: train a variant on a split, and measure what it made."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from time import perf_counter
from typing import NamedTuple

import numpy as np

from core.dataset import Dataset
from core.errors import LabError
from core.evaluation.scores import Scores
from core.evaluation.splits import Split
from core.experiments.axes import thinned
from core.experiments.plan import Place, Variant
from core.experiments.protocols import Splits
from core.model import Model
from core.settings import Settings
from core.trees.tree import Tree

_WORTH_REPEATING = 2.0  # seconds


@dataclass(frozen=True, eq=False)
class Run:
    """What a run measured; None where a measure does not apply. A failed run has only `error`.

    The model is not kept: the same rows, settings and seed give it again. For the report, a
    variant's first run keeps its model as text if wished, and its tree unless it is in a sweep.
    """

    place: Place
    error: str = ""
    train_rows: int = 0
    seconds: float | None = None
    scores: Scores | None = None  # on the test rows
    accuracy: float | None = None
    precision: float | None = None  # macro averages
    recall: float | None = None
    train_accuracy: float | None = None
    size: int | None = None
    work: int | None = None
    size_unit: str = ""
    work_unit: str = ""
    sse: float | None = None
    silhouette: float | None = None
    adjusted_rand: float | None = None
    model_text: str = ""
    tree: Tree | None = None

    def scored(self, scores: Scores) -> "Run":
        return replace(
            self,
            scores=replace(scores),  # a copy, which the arrays cached below do not weigh down
            accuracy=scores.accuracy.value,
            precision=scores.macro("precision"),
            recall=scores.macro("recall"),
        )


class Task(NamedTuple):
    place: Place
    variant: Variant
    keeps_text: bool = False


def run_tasks(splits: Splits, tasks: Sequence[Task]) -> list[Run]:
    """What an executor is given to do. A failure is recorded, and spares the other tasks."""
    runs = []
    for number, on_one_split in groupby(tasks, lambda task: task.place.split):
        split = splits[number]
        runs += [_attempt(task, split, splits.protocol.kind) for task in on_one_split]
    return runs


def failure(place: Place, error: BaseException) -> Run:
    return Run(place, str(error) if isinstance(error, LabError) else repr(error))


def inputs(variant: Variant, split: Split, trial: int) -> tuple[Dataset, Settings]:
    """The training rows and the settings of one run."""
    seed = variant.seed(trial)
    return thinned(split.train, variant.train_size, seed), variant.settings.but(seed=seed)


def _attempt(task: Task, split: Split, protocol: str) -> Run:
    modules = len(sys.modules)
    try:
        run = _run(task, split, protocol)
        # A library that was loaded on first use would count as the learner's time.
        is_inflated = len(sys.modules) > modules and (run.seconds or 0) < _WORTH_REPEATING
        return _run(task, split, protocol) if is_inflated else run
    except Exception as error:
        return failure(task.place, error)


def _run(task: Task, split: Split, protocol: str) -> Run:
    rows, settings = inputs(task.variant, split, task.place.trial)
    learner, test = task.variant.learner, split.test
    start = perf_counter()
    model = learner.fit(rows, settings) if learner else None
    run = Run(task.place, train_rows=len(rows), seconds=perf_counter() - start)
    if test is not None:
        predicted = model.predict(test) if model else np.full(len(test), rows.majority)
        if model and model.learns_while_predicting:
            run = replace(run, seconds=perf_counter() - start)
        repeated = split.repeated if protocol == "test" and rows is split.train else None
        run = run.scored(
            Scores(test.schema.classes, test.labels, predicted, rows.majority, repeated)
        )
        run = replace(run, train_accuracy=_training_accuracy(model, rows))
    return _described(run, model, task) if model else run


def _training_accuracy(model: Model | None, rows: Dataset) -> float | None:
    if model and model.learns_while_predicting:
        return None  # it would cost many times what the run did
    return float(np.mean(rows.labels == (model.predict_training(rows) if model else rows.majority)))


def _described(run: Run, model: Model, task: Task) -> Run:
    is_first = task.place.split == task.place.trial == 0
    work_unit, work = next(iter(model.work.items()), ("", None))
    facts = {} if run.scores else model.summary()
    return replace(
        run,
        size=int(model.size),
        size_unit=model.size_units[1],
        work=work,
        work_unit=work_unit,
        sse=facts.get("sse"),
        silhouette=facts.get("silhouette"),
        adjusted_rand=facts.get("adjusted_rand_index"),
        model_text=model.text() if is_first and task.keeps_text else "",
        tree=getattr(model, "tree", None) if is_first and not task.variant.point else None,
    )
