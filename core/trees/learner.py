"""The top-down tree learner: grow, then prune."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from core.trees.pruning import ChiSquared, Tally, least_p_below, subtree_benefits
from core.trees.settings import TreeSettings
from core.trees.tree import Kind, Tree
from core.words import counted, listed


@dataclass(frozen=True, eq=False, kw_only=True)
class GrownModel(TreeModel):
    splits_scored: int
    edits: tuple[Edit, ...] = ()

    @property
    def work(self) -> dict[str, int]:
        return {"splits scored": self.splits_scored}

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"splits_scored": self.splits_scored, "edited": bool(self.edits)}


@dataclass(frozen=True, eq=False)
class Growth:
    """The whole tree as it grew, and which of its splits pruning removed."""

    tree: Tree
    removed: Bools
    splits_scored: int
    edits: tuple[Edit, ...]
    notices: tuple[str, ...]

    def model(self) -> GrownModel:
        return GrownModel(
            schema=self.tree.schema,
            notices=self.notices,
            tree=self.tree.cut(self.removed) if self.removed.any() else self.tree,
            splits_scored=self.splits_scored,
            edits=self.edits,
        )


def fit(data: Dataset, settings: TreeSettings) -> GrownModel:
    return grow_and_prune(data, settings).model()


def grow_and_prune(data: Dataset, settings: TreeSettings, edits: Sequence[Edit] = ()) -> Growth:
    rows = growing_split(data, settings)
    tree, splits_scored = grow(rows.train, settings, data.majority, edits)
    spared = forced_paths(tree, edits)
    if rows.test is not None:
        stays = subtree_benefits(tree, Tally.of(tree, rows.test), spared) > 0
    elif settings.prune == "chi2":
        stays = least_p_below(tree, ChiSquared.of(tree).p) < settings.significance
    else:
        stays = tree.is_split
    removed = tree.is_split & ~stays & ~spared
    if removed.any():
        removed |= tree.is_split & tree.below(removed)
    return Growth(tree, removed, splits_scored, tuple(edits), (*_notices(tree, rows, settings),))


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
