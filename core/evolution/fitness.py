"""How good a tree is: a measure of its predictions, less a penalty for its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cbrt, log2

import numpy as np

from core.evolution.genome import Node
from core.evolution.growth import grown
from core.evolution.settings import EvolutionSettings
from core.evolution.space import Region, Space


@dataclass(frozen=True)
class Penalties:
    """In training rows, so a penalty of 1 costs as much accuracy as one mistake."""

    per_leaf: float
    per_test: float

    @classmethod
    def of(cls, space: Space, settings: EvolutionSettings) -> "Penalties":
        scale = difficulty(space) if settings.scale_penalties else 1.0
        return cls(settings.leaf_penalty * scale, settings.test_penalty * scale)


def difficulty(space: Space) -> float:
    """The cube root of the mistakes that a small top-down tree makes, and at least 1.

    The more mistakes there are, the more of them a useless split can mend by luck. The tree has
    three levels for each doubling of the classes.
    """
    levels = 3 * int(log2(len(space.bits.classes)))
    quick = grown(space.root, Region.best_question, levels, 0)
    return cbrt(max(1, quick.errors))


class Fitness:
    def __init__(self, space: Space, settings: EvolutionSettings, penalties: Penalties) -> None:
        self.space, self.settings, self.penalties = space, settings, penalties
        self._rows = len(space.data)

    def of(self, trees: Sequence[Node], sample: int | None = None) -> list[float]:
        """Each tree's fitness on a set of rows, or on them all."""
        rows, per_leaf, per_test = self._rows, self.penalties.per_leaf, self.penalties.per_test
        if sample is None and self.settings.fitness == "accuracy":
            measures = [1 - tree.errors / rows for tree in trees]
        else:
            measured = {tree: self.measure(tree, sample) for tree in set(trees)}
            measures = [measured[tree] for tree in trees]
        return [
            measure - (per_leaf * (tree.leaves - 1) + per_test * tree.asks.bit_count()) / rows
            for tree, measure in zip(trees, measures, strict=True)
        ]

    def best_subtree(self, subtrees: Sequence[Node], asked_outside: int) -> Node:
        """Of subtrees for one place, the first that makes the tree's penalised accuracy highest."""
        per_leaf, per_test = self.penalties.per_leaf, self.penalties.per_test
        costs = [
            node.errors
            + per_leaf * node.leaves
            + per_test * (node.asks | asked_outside).bit_count()
            for node in subtrees
        ]
        return subtrees[costs.index(min(costs))]

    def draw_sample(self, rng: np.random.Generator) -> int | None:
        if (share := self.settings.fitness_sample) is None:
            return None
        return self.space.bits.of(rng.permutation(self._rows) < max(1, round(share * self._rows)))

    def measure(self, tree: Node, sample: int | None = None) -> float:
        """Leaves predict the majority of all their training rows, even when judged on a sample."""
        count, root = self.space.bits.count, self.space.root
        actual = root.counts if sample is None else count(sample)
        right, predicted = [0] * len(actual), [0] * len(actual)
        for node, region, _ in self.space.walk(tree):
            if not node.children:
                counts = region.counts if sample is None else count(region.rows & sample)
                label = region.majority
                right[label] += counts[label]
                predicted[label] += sum(counts)
        return self._from_totals(right, predicted, actual)

    def _from_totals(self, right: list[int], predicted: list[int], actual: Sequence[int]) -> float:
        """From each class's totals. 0/0 counts as 0."""
        name = self.settings.fitness
        if name == "accuracy":
            return sum(right) / sum(actual)
        out_of: Sequence[float] = predicted if name == "precision" else actual
        if name == "f1":
            out_of = [(a + b) / 2 for a, b in zip(predicted, actual, strict=True)]
        scores = [hits / total if total else 0.0 for hits, total in zip(right, out_of, strict=True)]
        if len(scores) == 2 and name != "balanced-accuracy":
            return scores[self.settings.positive == "second"]
        return sum(scores) / len(scores)
