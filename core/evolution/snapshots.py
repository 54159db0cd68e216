"""What a run tells about itself."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.errors import require
from core.evolution.fitness import Penalties
from core.evolution.forest import Forest
from core.evolution.genome import Node
from core.evolution.operators import Edit, Operator

Birth = tuple[Operator, Node, Node | None, Edit]  # with the parent, and any mate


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
    penalties: Penalties

    @classmethod
    def of(
        cls, generation: int, tree: Node, fitness: float, penalties: Penalties,
        births: Sequence[Birth] = (),
    ) -> "Improvement":  # fmt: skip
        trees, steps, child = [tree], list[Step](), 0
        for operator, parent, mate, edit in reversed(births):
            place = len(trees)
            trees += [parent, mate] if mate else [parent]
            mate_place = place + 1 if mate else None
            step = Step(operator, place, child, (*edit.path,), mate_place, (*edit.mate_path,))
            steps, child = [step, *steps], place
        forest = Forest.of(trees)
        return cls(generation, fitness, tree.errors, tree.leaves, forest, tuple(steps), penalties)

    def check(self) -> None:
        places = [
            0,
            *(at for step in self.steps for at in (step.parent, step.child, step.mate or 0)),
        ]
        require(0 <= min(places) <= max(places) < len(self.forest), "a tree has lost its parents")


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
class Population:
    """A generation's trees as plain arrays, with an entry for each."""

    forest: Forest
    leaves: Ints
    errors: Ints
    fitness: Floats

    def check(self) -> None:
        shapes = {
            part.shape for part in (self.forest.roots, self.leaves, self.errors, self.fitness)
        }
        require(shapes == {(self.leaves.size,)} and self.leaves.size, "a population is cut short")


@dataclass(frozen=True, eq=False)
class Moment:
    """A generation as it is kept and saved. A run can go on from one that has its population."""

    census: Census
    champion: Improvement
    population: Population | None = None
    seconds: float = 0.0  # of evolving, so far

    @property
    def generation(self) -> int:
        return self.census.generation

    @property
    def is_improvement(self) -> bool:
        return self.champion.generation == self.generation


@dataclass(frozen=True, eq=False)
class Generation:
    """A snapshot. It shares its trees with the run, so it costs next to nothing."""

    census: Census
    champion: Improvement
    trees: tuple[Node, ...]
    fitness: tuple[float, ...]

    @classmethod
    def of(
        cls, number: int, trees: list[Node], fitness: list[float], scored: int, best: Improvement
    ) -> "Generation":
        size = len(trees)
        leaves = sum([tree.leaves for tree in trees]) / size
        diversity = len({(tree.errors, tree.leaves, tree.asks) for tree in trees}) / size
        mean = sum(fitness) / size
        census = Census(number, max(fitness), mean, min(fitness), leaves, diversity, scored)
        return cls(census, best, tuple(trees), tuple(fitness))

    def moment(self, seconds: float = 0.0) -> Moment:
        leaves = np.array([tree.leaves for tree in self.trees])
        errors = np.array([tree.errors for tree in self.trees])
        population = Population(Forest.of(self.trees), leaves, errors, np.array(self.fitness))
        return Moment(self.census, self.champion, population, seconds)
