"""An experiment with the runs that have finished, which need not be all of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from operator import attrgetter
from typing import TypeVar

import numpy as np

from core.errors import require
from core.evaluation.scores import Scores
from core.evaluation.splits import Split
from core.experiments.measures import MEASURES, Measure, Spread
from core.experiments.plan import Experiment, Place, Variant
from core.experiments.runs import Run, inputs
from core.learners import Learner
from core.readers.reading import Reading
from core.settings import Settings
from core.sources import Source
from core.words import counted

K = TypeVar("K")

Finished = tuple[int, list[Run]]  # an experiment's number in its study, and some of its runs

_TEST_MEASURES = ("accuracy", "precision", "recall")
_IN_ORDER = attrgetter("place.source", "place.variant", "place.split", "place.trial")


@dataclass(frozen=True, eq=False)
class Group:
    """The successful runs of one variant on one data set."""

    variant: Variant
    label: str
    runs: Sequence[Run]
    leaves_one_out: bool

    @cached_property
    def tested(self) -> Sequence[Run]:
        """The runs; but one left-out row says nothing, so then each seed's rows count as one."""
        if not self.leaves_one_out:
            return self.runs
        return [runs[0].scored(joined(runs)) for runs in self.by_trial.values()]

    @cached_property
    def by_trial(self) -> dict[int, list[Run]]:
        return _grouped(self.runs, attrgetter("place.trial"))

    @cached_property
    def by_split(self) -> dict[int, list[Run]]:
        return _grouped(self.runs, attrgetter("place.split"))

    @cached_property
    def accuracy_by_split(self) -> dict[int, float]:
        """Seeds on one split are not independent evidence, so they count once, by their mean."""
        by_split = self.by_split.items()
        return {at: sum(run.accuracy or 0 for run in runs) / len(runs) for at, runs in by_split}

    def measured(self, key: str) -> list[tuple[Run, float]]:
        runs = self.tested if key in _TEST_MEASURES else self.runs
        return [(run, value) for run in runs if (value := getattr(run, key)) is not None]

    def spread(self, key: str) -> Spread | None:
        values = [value for _, value in self.measured(key)]
        return Spread.of(values) if values else None


def _grouped(runs: Iterable[Run], key: Callable[[Run], K]) -> dict[K, list[Run]]:
    groups: dict[K, list[Run]] = {}
    for run in runs:
        groups.setdefault(key(run), []).append(run)
    return groups


def joined(runs: Sequence[Run]) -> Scores:
    """The test predictions of several runs, end to end."""
    parts = [run.scores for run in runs if run.scores]
    actual = np.concatenate([part.actual for part in parts])
    predicted = np.concatenate([part.predicted for part in parts])
    return replace(parts[0], actual=actual, predicted=predicted, repeated=None)


@dataclass(frozen=True, eq=False)
class Outcome:
    experiment: Experiment
    runs: tuple[Run, ...] = ()

    def with_runs(self, more: Sequence[Run]) -> "Outcome":
        """A new run takes the place of one that had failed."""
        runs = {_IN_ORDER(run): run for run in (*self.runs, *more)}
        return replace(self, runs=tuple(runs[place] for place in sorted(runs)))

    def missing(self) -> Iterator[Place]:
        """The runs that have not finished, or have failed."""
        done = {run.place for run in self.runs if not run.error}
        return (place for place in self.experiment.places() if place not in done)

    @cached_property
    def failures(self) -> list[Run]:
        return [run for run in self.runs if run.error]

    @cached_property
    def groups(self) -> list[list[Group]]:
        """groups[data set][variant]."""
        experiment, worked = self.experiment, (run for run in self.runs if not run.error)
        runs = _grouped(worked, attrgetter("place.source", "place.variant"))
        leaves_one_out = experiment.protocol.kind == "leave-one-out" and not experiment.clusters
        return [
            [
                Group(
                    variant,
                    experiment.label(variant),
                    runs.get((source, number), []),
                    leaves_one_out,
                )
                for number, variant in enumerate(experiment.variants)
            ]
            for source in range(len(experiment.sources))
        ]

    @cached_property
    def measures(self) -> list[Measure]:
        """Those that some run has, the main one first."""
        main = "sse" if self.experiment.clusters else "accuracy"
        return [
            measure
            for key, measure in MEASURES.items()
            if key == main or any(getattr(run, key) is not None for run in self.runs)
        ]

    @property
    def notices(self) -> tuple[str, ...]:
        return (*self.experiment.notices, *self.shortfall)

    @cached_property
    def shortfall(self) -> list[str]:
        """Sentences on the runs that did not finish, or failed."""
        finished, planned = len(self.runs), self.experiment.run_count
        sentences = [f"Only {finished:,} of {counted(planned, 'run')} finished."] * (
            finished < planned
        )
        for error, runs in list(_grouped(self.failures, attrgetter("error")).items())[:5]:
            first = f"{'such as' if len(runs) > 1 else 'namely'} {self.name(runs[0].place)}"
            sentences.append(f"{counted(len(runs), 'run')} failed, {first}: {error}")
        return sentences

    def name(self, place: Place) -> str:
        """'evolve on votes, fold 3, seed 1'."""
        experiment = self.experiment
        variant = experiment.variants[place.variant]
        parts = [f"{experiment.label(variant)} on {experiment.source_names[place.source]}"]
        if len(splits := experiment.splits[place.source]) > 1:
            parts.append(splits.name(place.split))
        return ", ".join([*parts, *[f"seed {variant.seed(place.trial)}"] * (variant.seeds > 1)])

    def reopened(self, place: Place) -> tuple[Learner, Settings, Source]:
        """What a run was given. Training on it gives the run's model again."""
        variant = self.experiment.variants[place.variant]
        require(variant.learner, "The baseline has no model: it predicts the commonest class.")
        assert variant.learner
        source, splits = self.experiment.sources[place.source], self.experiment.splits[place.source]
        split = splits[place.split]
        rows, settings = inputs(variant, split, place.trial)
        if splits.protocol.kind != "test" or rows is not split.train:
            name = f"{source.name}, {splits.name(place.split)}"
            name += "" if rows is split.train else f", {counted(len(rows), 'training row')}"
            source = _as_source(name, source.train, Split(rows, split.test))
        return variant.learner, settings, source

    def check(self) -> None:
        """Refuse runs that do not fit the experiment, as in a damaged file."""
        self.experiment.check()
        planned, splits = set(self.experiment.places()), self.experiment.splits
        test_rows = cache(lambda source, split: splits[source].test_rows(split))
        for run in self.runs:
            require(run.place in planned, "a run is no part of its experiment")
            require(run.error or self.experiment.clusters or run.scores, "a run has no scores")
            if run.scores:
                run.scores.check(test_rows(run.place.source, run.place.split))


def with_runs(outcomes: Sequence[Outcome], batches: Iterable[Finished]) -> tuple[Outcome, ...]:
    runs: list[list[Run]] = [[] for _ in outcomes]
    for number, finished in batches:
        runs[number] += finished
    return tuple(of.with_runs(new) if new else of for of, new in zip(outcomes, runs, strict=True))


def require_results(outcomes: Sequence[Outcome]) -> None:
    """Raise the first failure if no learner had a single run that worked."""
    groups = (group for outcome in outcomes for of in outcome.groups for group in of)
    errors = [run.error for outcome in outcomes for run in outcome.failures]
    if errors:
        require(any(group.runs for group in groups if group.variant.learner), errors[0])


def _as_source(name: str, read_as: Reading, split: Split) -> Source:
    train = Reading(split.train, layout=read_as.layout)
    return Source(name, train, None if split.test is None else replace(train, dataset=split.test))
