"""What a run tells about itself."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.evolution.forest import Forest
from core.evolution.genome import Node
from core.evolution.operators import Operator


@dataclass(frozen=True)
class Step:
    """One operator's part in making a tree. Trees are places in the improvement's forest."""

    operator: Operator
    parent: int
    child: int
    path: tuple[int, ...]  # to the subtree that changed, in both
    mate: int | None = None
    mate_path: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Improvement:
    """A tree fitter than all before it, on all the training rows. It is the forest's first tree."""

    generation: int
    fitness: float
    errors: int
    leaves: int
    forest: Forest
    steps: tuple[Step, ...]  # none for a tree of the first population


@dataclass(frozen=True)
class Census:
    """A generation in figures. The first population is generation 0."""

    generation: int
    best: float
    mean: float
    worst: float
    mean_leaves: float
    diversity: float  # the share of trees that differ in size, mistakes or the tests that they ask
    trees_scored: int  # so far


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A generation as plain arrays, with an entry for each tree. A run can go on from it."""

    census: Census
    champion: Improvement
    forest: Forest
    leaves: Ints
    errors: Ints
    fitness: Floats


@dataclass(frozen=True, eq=False)
class Generation:
    """A snapshot. It shares its trees with the run, so it costs next to nothing."""

    census: Census
    champion: Improvement
    trees: tuple[Node, ...]
    fitness: tuple[float, ...]

    def checkpoint(self) -> Checkpoint:
        leaves = np.array([tree.leaves for tree in self.trees])
        errors = np.array([tree.errors for tree in self.trees])
        forest = Forest.of(self.trees)
        return Checkpoint(
            self.census, self.champion, forest, leaves, errors, np.array(self.fitness)
        )
