"""How good a tree is: a measure of its predictions, less a penalty for its size."""

from collections.abc import Sequence
from math import cbrt, log2

import numpy as np

from core.evolution.genome import Node
from core.evolution.growth import grown
from core.evolution.settings import EvolutionSettings
from core.evolution.space import Region, Space


def difficulty(space: Space) -> float:
    """The cube root of the mistakes that a small top-down tree makes, and at least 1.

    The more mistakes there are, the more of them a useless split can mend by luck. The tree has
    three levels for each doubling of the classes.
    """
    levels = 3 * int(log2(len(space.bits.classes)))
    quick = grown(space.root, Region.best_question, levels, 0)
    return cbrt(max(1, quick.errors))


class Fitness:
    """Penalties are given in rows, so a penalty of 1 costs as much accuracy as one mistake."""

    def __init__(self, space: Space, settings: EvolutionSettings) -> None:
        self._space, self._settings = space, settings
        self._rows = len(space.data)
        scale = difficulty(space) if settings.scale_penalties else 1
        self.leaf_penalty = settings.leaf_penalty * scale
        self.test_penalty = settings.test_penalty * scale

    def of(self, trees: Sequence[Node], sample: int | None = None) -> list[float]:
        """Each tree's fitness on a set of rows, or on them all."""
        rows, per_leaf, per_test = self._rows, self.leaf_penalty, self.test_penalty
        if sample is None and self._settings.fitness == "accuracy":
            measures = [1 - tree.errors / rows for tree in trees]
        else:
            measured = {tree: self._measure(tree, sample) for tree in set(trees)}
            measures = [measured[tree] for tree in trees]
        return [
            measure - (per_leaf * (tree.leaves - 1) + per_test * tree.asks.bit_count()) / rows
            for tree, measure in zip(trees, measures, strict=True)
        ]

    def best_subtree(self, subtrees: Sequence[Node], asked_outside: int) -> Node:
        """Of subtrees for one place, the first that makes the tree's penalised accuracy highest."""
        per_leaf, per_test = self.leaf_penalty, self.test_penalty
        costs = [
            node.errors
            + per_leaf * node.leaves
            + per_test * (node.asks | asked_outside).bit_count()
            for node in subtrees
        ]
        return subtrees[costs.index(min(costs))]

    def draw_sample(self, rng: np.random.Generator) -> int | None:
        if (share := self._settings.fitness_sample) is None:
            return None
        return self._space.bits.of(rng.permutation(self._rows) < max(1, round(share * self._rows)))

    def _measure(self, tree: Node, sample: int | None) -> float:
        """Leaves predict the majority of all their training rows, even when judged on a sample."""
        count, root = self._space.bits.count, self._space.root
        actual = root.counts if sample is None else count(sample)
        right, predicted = [0] * len(actual), [0] * len(actual)
        for node, region, _ in self._space.walk(tree):
            if not node.children:
                counts = region.counts if sample is None else count(region.rows & sample)
                label = region.majority
                right[label] += counts[label]
                predicted[label] += sum(counts)
        return self._from_totals(right, predicted, actual)

    def _from_totals(self, right: list[int], predicted: list[int], actual: Sequence[int]) -> float:
        """From each class's totals. 0/0 counts as 0."""
        name = self._settings.fitness
        if name == "accuracy":
            return sum(right) / sum(actual)
        out_of: Sequence[float] = predicted if name == "precision" else actual
        if name == "f1":
            out_of = [(a + b) / 2 for a, b in zip(predicted, actual, strict=True)]
        scores = [hits / total if total else 0.0 for hits, total in zip(right, out_of, strict=True)]
        if len(scores) == 2 and name != "balanced-accuracy":
            return scores[self._settings.positive == "second"]
        return sum(scores) / len(scores)
