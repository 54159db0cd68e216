"""Accuracy against size as the significance level varies, from the training rows alone.

Each tree is grown once. A split stays above a certain level and adds a fixed number of right rows,
so the figures at every level are running sums.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import Dataset
from core.evaluation.splits import fold_of_each_row
from core.progress import stage
from core.trees.growth import grow
from core.trees.pruning import ChiSquared, Tally, least_p_below
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

FOLDS = 5
DOING = "Cross-validating the pruning levels"


@dataclass(frozen=True, eq=False)
class PruningCurve:
    """A point for each tree that some level gives, from a lone leaf up."""

    levels: Floats
    splits: Ints
    training: Floats
    cross_validated: Floats
    folds: int
    steps: Floats  # the levels just above which the next point begins

    def point_at(self, level: float) -> int:
        return int(np.searchsorted(self.steps, level))


def pruning_curve(data: Dataset, settings: TreeSettings) -> PruningCurve:
    folds = min(FOLDS, len(data))
    fold = fold_of_each_row(data.labels, folds, settings.seed)
    with stage(0, 1 + folds, DOING):
        tree, p = _grown(data, settings)
    steps = np.unique(p[tree.is_split & (p < 1)])
    levels = _levels_between(steps)
    right = np.zeros(len(levels))
    for held_out in range(folds):
        with stage(1 + held_out, 1 + folds, DOING):
            fold_tree, fold_p = _grown(data.take(fold != held_out), settings)
        right += _right(fold_tree, fold_p, data.take(fold == held_out), levels)
    splits = _total_where_kept(tree, p, np.ones(len(tree), dtype=np.int64), levels)
    training = _right(tree, p, data, levels)
    return PruningCurve(levels, splits, training / len(data), right / len(data), folds, steps)


def _grown(data: Dataset, settings: TreeSettings) -> tuple[Tree, Floats]:
    tree = grow(data, settings, data.majority).tree
    return tree, least_p_below(tree, ChiSquared.of(tree).p)


def _levels_between(steps: Floats) -> Floats:
    """0, and a level amid each range that gives one tree."""
    return np.append(0, np.sqrt(np.maximum(steps, 1e-300)) * np.sqrt(np.append(steps, 1)[1:]))


def _right(tree: Tree, p: Floats, data: Dataset, levels: Floats) -> Ints:
    tally = Tally.of(tree, data)
    return np.asarray(tally.right_as_leaf[0] + _total_where_kept(tree, p, tally.benefit, levels))


def _total_where_kept(tree: Tree, p: Floats, values: Ints, levels: Floats) -> Ints:
    """At each level, the sum of the values of the splits that stay."""
    splits = np.flatnonzero(tree.is_split)
    splits = splits[np.argsort(p[splits])]
    return np.cumsum(np.append(0, values[splits]))[np.searchsorted(p[splits], levels)]
