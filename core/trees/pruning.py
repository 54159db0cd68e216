"""Decide which splits of a grown tree to turn into leaves. Both ways work from the bottom up."""

from dataclasses import dataclass
from functools import lru_cache
from math import erfc, exp, lgamma, log, sqrt

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.dataset import Dataset
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class ChiSquared:
    """Pearson's test at each node: could its branches' class counts differ so much by chance?"""

    statistic: Floats
    freedom: Ints
    p: Floats  # 1 at a leaf

    @staticmethod
    @lru_cache(maxsize=1)  # one tree is pruned over and over while its level is dragged
    def of(tree: Tree) -> "ChiSquared":
        parent, observed, sizes = tree.parent[1:], tree.counts[1:], tree.sizes[1:]
        expected = tree.counts[parent] * (sizes / np.maximum(tree.sizes[parent], 1))[:, None]
        terms = (observed - expected) ** 2 / np.where(expected > 0, expected, 1)
        statistic = np.bincount(parent, terms.sum(axis=1), len(tree)).astype(np.float64)
        branches = np.bincount(parent[sizes > 0], minlength=len(tree))
        freedom = np.maximum(branches - 1, 0) * ((tree.counts > 0).sum(axis=1) - 1)
        p, tested = np.ones(len(tree)), (freedom > 0) & (statistic > 0)
        p[tested] = [*map(_upper_tail, statistic[tested].tolist(), freedom[tested].tolist())]
        return ChiSquared(statistic, freedom, p)


def least_p_below(tree: Tree, p: Floats) -> Floats:
    """A split goes only after all those beneath it, so it stays at any level above this."""
    return tree.gathered(p, np.minimum)


@dataclass(frozen=True, eq=False)
class Tally:
    """How the tree does on some rows with classes, node by node."""

    reached: Ints
    right_as_leaf: Ints  # of those rows, if the node were a leaf
    benefit: Ints  # how many more are right if it splits into leaves

    @classmethod
    def of(cls, tree: Tree, data: Dataset) -> "Tally":
        nodes, shape = np.arange(len(tree)), (len(tree), len(data.schema.classes))
        keys = tree.final_nodes(data.cells) * shape[1] + data.labels
        stopped = np.bincount(keys, minlength=shape[0] * shape[1]).reshape(shape)
        reached = tree.gathered(stopped)
        as_leaf, as_split = reached[nodes, tree.prediction], stopped[nodes, tree.verdicts]
        np.add.at(as_split, tree.parent[1:], as_leaf[1:])
        return cls(reached.sum(axis=1), as_leaf, as_split - as_leaf)


def subtree_benefits(tree: Tree, tally: Tally, spared: Bools) -> Ints:
    """How many more rows each subtree gets right than a leaf would, once it is pruned itself."""
    benefit = tally.benefit.copy()
    for level in tree.levels[:0:-1]:
        kept = (benefit[level] > 0) | spared[level]
        np.add.at(benefit, tree.parent[level], benefit[level] * kept)
    return benefit


def _upper_tail(statistic: float, freedom: int) -> float:
    """The chi-squared tail has this closed form for whole degrees of freedom."""
    half, is_odd = statistic / 2, freedom % 2
    powers = (step + is_odd / 2 for step in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + is_odd * erfc(sqrt(half)))
