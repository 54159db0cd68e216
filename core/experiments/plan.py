"""An experiment before it runs: data sets, learners, a protocol, and what to vary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import prod

from core.errors import LabError, require
from core.experiments.axes import ALL_ROWS, TRAIN_SIZE, Axis, rows_wanted
from core.experiments.protocols import Protocol, Splits, has_test_rows
from core.export.commands import parse_learner
from core.learners import Learner
from core.settings import Settings
from core.sources import Source
from core.words import counted, listed

BASELINE = "baseline"
MOST_RUNS = 200_000
MOST_VARIANTS = 2_500
NOT_FOR_CHOOSING = (
    "These are scores on the test rows, and not for choosing a setting: the best of them "
    "flatters itself. Choose by cross-validation within the training rows."
)


@dataclass(frozen=True)
class Variant:
    """A learner with its settings, at one point of a sweep. The baseline has no learner."""

    name: str
    learner: Learner | None
    settings: Settings
    point: tuple[str, ...] = ()  # its value on each axis
    train_size: str = ALL_ROWS
    seeds: int = 1

    def seed(self, trial: int) -> int:
        return (self.settings.seed + trial) % 2**31


@dataclass(frozen=True, order=True)
class Place:
    """Where a run stands in its experiment. Each is counted from 0."""

    source: int
    variant: int
    split: int
    trial: int  # which of the variant's seeds


@dataclass(frozen=True, eq=False)
class Experiment:
    """Learners are written as on the command line: "tree --prune chi2". Axes make it a sweep."""

    sources: tuple[Source, ...]
    learners: tuple[str, ...]
    protocol: Protocol = field(default_factory=Protocol)
    axes: tuple[Axis, ...] = ()
    title: str = ""
    nicknames: tuple[str, ...] = ()  # short names for the learners, if wished
    shows_models: bool = False  # keep the first run's model and predictions for the report
    also_charted: tuple[str, ...] = ()  # measures that the report draws beside the main one

    @cached_property
    def heading(self) -> str:
        learners, varied = listed(self.learner_names, 3), listed([axis.name for axis in self.axes])
        subject = f"{learners} against {varied}" if varied else learners
        scoring = "" if self.clusters else f" ({self.protocol.brief})"
        return self.title or f"{subject} on {listed(self.source_names, 3)}{scoring}"

    @cached_property
    def source_names(self) -> list[str]:
        return _told_apart([source.name for source in self.sources])

    @cached_property
    def learner_names(self) -> list[str]:
        return _told_apart([*self.nicknames] or self.learner_texts)

    @cached_property
    def clusters(self) -> bool:
        """Whether its learners use no classes. They then run on all the rows, with no baseline."""
        kinds = {parse_learner(text)[0].uses_classes for text in self.learner_texts}
        require(len(kinds) < 2, "Clustering predicts no classes: give it an experiment of its own.")
        return kinds == {False}

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        points = list(product(*(axis.values for axis in self.axes)))
        variants = [
            self._variant(name, text, point)
            for name, text in zip(self.learner_names, self.learner_texts, strict=True)
            for point in points
        ]
        return (*variants, *([] if self.clusters else [Variant(BASELINE, None, Settings())]))

    @cached_property
    def splits(self) -> tuple[Splits, ...]:
        """One entry for each data set."""
        return tuple(map(self._splits, self.sources))

    @cached_property
    def run_count(self) -> int:
        return sum(map(len, self.splits)) * sum(variant.seeds for variant in self.variants)

    @cached_property
    def notices(self) -> tuple[str, ...]:
        notices = [
            f"{name}: {notice}" if len(self.sources) > 1 else notice
            for name, splits in zip(self.source_names, self.splits, strict=True)
            for notice in splits.notices
        ]
        kind, pools = self.protocol.kind, self.protocol.rows == "all"
        sees_test_rows = (kind == "test" or pools) and any(map(has_test_rows, self.sources))
        chooses = any(axis.name != TRAIN_SIZE for axis in self.axes) and not self.clusters
        return (*notices, *([NOT_FOR_CHOOSING] if chooses and sees_test_rows else []))

    def places(self) -> Iterator[Place]:
        """Every run, split by split, so that a part of them is still a fair comparison."""
        for source, splits in enumerate(self.splits):
            for split, trial in product(range(len(splits)), range(self.protocol.seeds)):
                for number, variant in enumerate(self.variants):
                    if trial < variant.seeds:
                        yield Place(source, number, split, trial)

    def label(self, variant: Variant) -> str:
        values = [f"{axis.name}={at}" for axis, at in zip(self.axes, variant.point, strict=False)]
        return ", ".join([variant.name, *values])

    def method(self, source: int) -> str:
        """How one of the data sets is divided, in words."""
        splits, seeds = self.splits[source], max(variant.seeds for variant in self.variants)
        rows = f"all {counted(len(splits.rows), 'row')}" if self.clusters else splits.description()
        return rows + (f"; {seeds:,} seeds where chance plays a part" if seeds > 1 else "")

    def check(self) -> None:
        """Refuse an experiment that cannot run, before any time is spent on it."""
        require(self.sources, "Choose at least one data set.")
        require(self.learner_texts, "Choose at least one learner.")
        require(len(self.learner_names) == len(self.learner_texts), "Give each learner a nickname.")
        names = [axis.name for axis in self.axes]
        require(len(set(names)) == len(names) <= 2, "Vary one setting, or two different ones.")
        require(all(axis.values for axis in self.axes), "A varied setting needs values.")
        variants = len(self.learner_texts) * prod(len(axis.values) for axis in self.axes)
        require(
            variants <= MOST_VARIANTS and self.run_count <= MOST_RUNS,
            f"An experiment holds at most {MOST_VARIANTS:,} choices of settings and {MOST_RUNS:,} "
            "runs. Use fewer values, seeds or repeats, or folds in place of leave-one-out.",
        )
        for name in set(names) - {TRAIN_SIZE, "preset"}:
            self._check_effect(name)

    @cached_property
    def learner_texts(self) -> list[str]:
        """Without the flags that a sweep overrides, which may leave two learners the same."""
        texts = [
            " ".join(text.split()) for text in self.learners if text.strip().lower() != BASELINE
        ]
        for axis in self.axes:
            flag = rf" --(no-)?{re.escape(axis.name)}([ =].*?)??(?= --|$)"
            texts = list(dict.fromkeys(re.sub(flag, "", text) for text in texts))
        return texts

    def _variant(self, name: str, text: str, point: tuple[str, ...]) -> Variant:
        values = {axis.name: value for axis, value in zip(self.axes, point, strict=True)}
        size = values.pop(TRAIN_SIZE, ALL_ROWS)
        flags = [f"--{setting} {value}" for setting, value in values.items()]
        learner, settings = parse_learner(" ".join([text, *flags]))
        if "--seed" not in text and "seed" not in values:
            settings = settings.but(seed=self.protocol.seed)
        seeds = self.protocol.seeds if learner.is_random(settings) or size != ALL_ROWS else 1
        return Variant(name, learner, settings, point, size, seeds)

    def _splits(self, source: Source) -> Splits:
        try:
            if self.clusters:
                splits = Splits(Protocol(kind="test"), source.all_rows)
            else:
                splits = Splits.of(source, self.protocol)
            available = splits.fewest_training_rows
            for variant in self.variants:
                rows_wanted(variant.train_size, available)
        except LabError as error:
            raise LabError(f"{source.name}: {error}") from error
        return splits

    def _check_effect(self, name: str) -> None:
        tried = [variant.settings for variant in self.variants if variant.learner]
        needs = tried[0].option(name).only_when
        wanted = [
            f"{key.replace('_', '-')} is {' or '.join(map(str, needs[key]))}" for key in needs
        ]
        require(
            any(settings.option(name).applies_to(settings) for settings in tried),
            f"Varying {name} has no effect unless {listed(wanted)}. Set that on the learner.",
        )


def _told_apart(names: list[str]) -> list[str]:
    """'tree', 'tree (2)'."""
    earlier = [names[:place].count(name) for place, name in enumerate(names)]
    return [f"{name} ({n + 1})" if n else name for name, n in zip(names, earlier, strict=True)]
