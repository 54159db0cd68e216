"""What the window asks of the tree learner: edited trees, other levels, and the growth in steps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np

from core.arrays import Bools, Ints
from core.dataset import Dataset
from core.evaluation.result import Result, assess, train
from core.evaluation.splits import Split
from core.export.scores import headline
from core.trees.edits import Edit
from core.trees.learner import (
    LEARNER,
    GrownModel,
    at_significance,
    fit,
    forced_paths,
    growing_split,
)
from core.trees.pinned import Pinned
from core.trees.pruning import ChiSquared, Tally, least_p_below, subtree_benefits
from core.trees.settings import TreeSettings
from core.words import counted

TreeResult: TypeAlias = Result[TreeSettings, GrownModel]


def train_edited(split: Split, settings: TreeSettings, edits: Sequence[Edit]) -> TreeResult:
    return train(replace(LEARNER, fit=partial(fit, edits=edits)), split, settings)


def pruned_again(result: TreeResult, split: Split, settings: TreeSettings) -> TreeResult:
    """For settings that differ only in the significance level, which does not affect growth."""
    model = at_significance(result.model, settings.significance)
    return assess(model, split, settings, result.seconds)


def size_facts(model: GrownModel) -> list[str]:
    return [counted(model.tree.splits, "split"), *["Edited"] * model.is_edited]


def as_pinned(result: TreeResult, data_name: str) -> Pinned:
    """The tree, under a title that names its criterion and any other setting that was changed."""
    settings = result.settings
    changes = settings.changes(TreeSettings(criterion=settings.criterion))
    others = [
        f"{option.label.lower()} {option.text(changes[option.name])}"
        for option in settings.options()
        if option.name in changes and option.applies_to(settings)
    ]
    title = f"{', '.join(['ID3', settings.criterion, *others])} on {data_name}"
    facts = ", ".join([headline(result)[0], *size_facts(result.model)])
    return Pinned(title, facts, result.model.tree, settings.criterion)


class Story:
    """A tree's making: a step for each split, level by level, and then for each one pruned.

    A moment is the number of steps taken.
    """

    def __init__(self, model: GrownModel, settings: TreeSettings, data: Dataset) -> None:
        self.model, self.tree, self.settings = model, model.grown, settings
        self.rows = growing_split(data, settings)
        self._splits = np.flatnonzero(self.tree.is_split)
        self.nodes = np.append(self._splits, np.flatnonzero(model.removed)[::-1])  # by step

    def __len__(self) -> int:
        return len(self.nodes)

    def unsplit(self, moment: int) -> Bools:
        return self.tree.marking(self._splits[moment:])

    def removed(self, moment: int) -> Bools:
        return self.tree.marking(self.nodes[len(self._splits) : moment])

    def caption(self, moment: int) -> str:
        if not len(self):
            return "Nothing was split, so the tree is a single leaf."
        if moment < len(self):
            return f"Step {moment:,} of {len(self):,}. Next: {self._step_in_words(moment)}."
        pruned = len(self) - len(self._splits)
        grown = f"Grew {counted(len(self._splits), 'split')}"
        grown += f" and pruned {pruned:,}" if pruned else ""
        return f"{grown}. Play shows each step."

    def _step_in_words(self, step: int) -> str:
        node = int(self.nodes[step])
        name = self.tree.schema.names[int(self.tree.column[node])]
        if step < len(self._splits):
            return f"split {counted(self.tree.sizes[node], 'row')} on {name}"
        return f"prune {name} ({self.evidence(node)})"

    def evidence(self, node: int) -> str:
        """Why a split was pruned, in a few characters."""
        if self.rows.test is None:
            return f"p = {self._chi_squared.p[node]:.2g}"
        return f"held out: {self._benefits[node]:+d}".replace("+0", "±0").replace("-", "−")

    def verdict(self, node: int) -> str:
        """What pruning made of a split, and why."""
        if self.settings.prune == "none" or not self.tree.is_split[node]:
            return ""
        facts = self._test_in_words(node) if self.rows.test is None else self._tally_in_words(node)
        if self._spared[node]:
            return f"{facts} It stays, since you forced it or a split beneath it."
        return f"{facts} So the split {'is pruned' if self.model.removed[node] else 'stays'}."

    def _test_in_words(self, node: int) -> str:
        test, level = self._chi_squared, self.settings.significance
        freedom = counted(test.freedom[node], "degree")
        words = f"χ² = {test.statistic[node]:.3f} with {freedom} of freedom: p = {test.p[node]:.3g}"
        if test.p[node] < level:
            return f"{words}, below {level:g}."
        is_saved = least_p_below(self.tree, test.p)[node] < level
        return f"{words}, not below {level:g}{', but a split beneath it is' * bool(is_saved)}."

    def _tally_in_words(self, node: int) -> str:
        reached, as_leaf = self._tally.reached[node], self._tally.right_as_leaf[node]
        words = (
            f"Of {counted(reached, 'held-out row')} here, a leaf gets {as_leaf:,} right and the "
            f"subtree {as_leaf + self._benefits[node]:,}."
        )
        goes_with_ancestor = self.model.removed[node] and self._benefits[node] > 0
        return words + " But a split above it does not help." * bool(goes_with_ancestor)

    @cached_property
    def _chi_squared(self) -> ChiSquared:
        return ChiSquared.of(self.tree)

    @cached_property
    def _tally(self) -> Tally:
        assert self.rows.test is not None
        return Tally.of(self.tree, self.rows.test)

    @cached_property
    def _spared(self) -> Bools:
        return forced_paths(self.tree, self.model.edits)

    @cached_property
    def _benefits(self) -> Ints:
        return subtree_benefits(self.tree, self._tally, self._spared)
