"""The top-down tree learner: grow, then prune."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Bools
from core.dataset import Dataset
from core.errors import require
from core.evaluation.splits import Holdout, Split
from core.learners import Learner
from core.trees.edits import NO_COLUMN, Edit, in_force
from core.trees.growth import grow
from core.trees.model import TreeModel
from core.trees.outline import counterparts
from core.trees.pruning import ChiSquared, Tally, least_p_below, subtree_benefits
from core.trees.settings import TreeSettings
from core.trees.tree import Kind, Tree
from core.words import counted, listed


@dataclass(frozen=True, eq=False, kw_only=True)
class GrownModel(TreeModel):
    splits_scored: int
    unpruned: Tree | None = None  # None if pruning removed nothing
    edits: tuple[Edit, ...] = ()

    @property
    def grown(self) -> Tree:
        return self.unpruned or self.tree

    @property
    def is_edited(self) -> bool:
        return bool(self.edits)

    @cached_property
    def removed(self) -> Bools:
        """Which splits of the grown tree were pruned."""
        stays = np.append(self.tree.is_split, False)[counterparts(self.grown, self.tree)]
        return np.asarray(self.grown.is_split & ~stays)

    @property
    def work(self) -> dict[str, int]:
        return {"splits scored": self.splits_scored}

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"splits_scored": self.splits_scored, "edited": self.is_edited}

    def check(self) -> None:
        super().check()
        self.grown.check()
        require(self.grown.schema == self.schema, "its unpruned tree is about other columns")
        columns = range(NO_COLUMN, len(self.schema.features))
        require(
            all(
                edit.column in columns and min(edit.branches, default=0) >= 0 for edit in self.edits
            ),
            "its tree has an impossible edit",
        )


def fit(data: Dataset, settings: TreeSettings, edits: Sequence[Edit] = ()) -> GrownModel:
    rows = growing_split(data, settings)
    tree, splits_scored = grow(rows.train, settings, data.majority, edits)
    model = GrownModel(
        schema=data.schema,
        notices=tuple(_notices(tree, rows, settings)),
        tree=tree,
        splits_scored=splits_scored,
        edits=tuple(edits),
    )
    if rows.test is not None:
        spared = forced_paths(tree, edits)
        return _keeping(
            model, spared | (subtree_benefits(tree, Tally.of(tree, rows.test), spared) > 0)
        )
    return at_significance(model, settings.significance) if settings.prune == "chi2" else model


def at_significance(model: GrownModel, level: float) -> GrownModel:
    """The grown tree, pruned afresh with the chi-squared test."""
    tree = model.grown
    is_significant = least_p_below(tree, ChiSquared.of(tree).p) < level
    return _keeping(model, is_significant | forced_paths(tree, model.edits))


def growing_split(data: Dataset, settings: TreeSettings) -> Split:
    """The rows that grow the tree, and any that are held out to prune it."""
    if settings.prune != "reduced-error":
        return Split(data)
    require(
        len(data) >= 3,
        "Reduced-error pruning holds out a third of the training rows, so it needs at least 3. "
        "Choose another kind of pruning.",
    )
    return Holdout(2 / 3, seed=settings.seed).split(data)


def forced_paths(tree: Tree, edits: Sequence[Edit]) -> Bools:
    """Pruning spares a forced split and those above it, or the edit would have no effect."""
    spared = np.zeros(len(tree), dtype=bool)
    for edit in in_force(edits):
        if edit.column != NO_COLUMN and (node := edit.node_in(tree)) is not None:
            spared[tree.path(node)] = True
    return spared


def _keeping(model: GrownModel, stays: Bools) -> GrownModel:
    tree = model.grown
    if stays[tree.is_split].all():
        return replace(model, tree=tree, unpruned=None)
    return replace(model, tree=tree.cut(~stays), unpruned=tree)


def _notices(tree: Tree, rows: Split, settings: TreeSettings) -> Iterator[str]:
    classes = int(np.count_nonzero(tree.counts[0]))
    if settings.criterion == "impurity" and classes > 2:
        yield (
            f"With {classes} classes the product impurity is 0 as soon as one class is absent, so "
            "it cannot tell good splits from bad ones there. Gini or gain can."
        )
    if rows.test is not None:
        yield (
            f"The tree grew on {counted(len(rows.train), 'training row')}, which its nodes count, "
            f"and was pruned on the other {len(rows.test):,}."
        )
    tested = sorted(set(tree.column[tree.kind == Kind.THRESHOLD].tolist()))
    with_gaps = (column for column in tested if np.isnan(rows.train.cells[:, column]).any())
    if names := [tree.schema.names[column] for column in with_gaps]:
        yield f"Missing numbers in {listed(names)} follow the larger branch."


LEARNER = Learner(
    "tree",
    "Decision tree",
    TreeSettings,
    GrownModel,
    fit,
    is_random=lambda settings: settings.prune == "reduced-error",
)
