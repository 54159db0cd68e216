"""How a tree arose: its parents, the subtrees that changed, and the same in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.evolution.fitness import Fitness
from core.evolution.genome import Node, Path
from core.evolution.operators import Operator
from core.evolution.snapshots import Improvement, Step
from core.trees.tree import Tree
from core.trees.wording import branches, class_name, rule_of
from core.words import counted

OPERATORS: dict[Operator, str] = {
    "crossover": "Crossover: a subtree from a second parent",
    "change": "Mutation: a test was changed",
    "grow": "Mutation: a leaf was split",
    "cut": "Mutation: a subtree was cut",
    "insert": "Mutation: a test was inserted above a subtree",
    "raise": "Mutation: a subtree was raised",
    "regrow": "Mutation: a subtree was grown again by gain",
}


@dataclass(frozen=True, eq=False)
class Relative:
    """A tree, the terms of its fitness on all the training rows, and its nodes that took part."""

    tree: Tree
    facts: str
    measure: float
    tests: int  # different ones
    fitness: float
    marked: Sequence[int] = ()

    @classmethod
    def of(cls, genome: Node, fitness: Fitness) -> "Relative":
        tree, rows = fitness.space.as_tree(genome), len(fitness.space.data)
        facts = f"{counted(genome.leaves, 'leaf', 'leaves')}, {rows - genome.errors}/{rows} right"
        tests = genome.asks.bit_count()
        return cls(tree, facts, fitness.measure(genome), tests, fitness.of([genome])[0])


class Lineage:
    """Trees are made only when they are asked for."""

    def __init__(self, improvement: Improvement, fitness: Fitness) -> None:
        self.improvement, self.fitness = improvement, fitness
        self._unmarked: dict[int, Relative] = {}

    @cached_property
    def child(self) -> Relative:
        return self._relative(0, *(step.path for step in self.improvement.steps))

    @cached_property
    def parent(self) -> Relative | None:
        steps = self.improvement.steps
        return self._relative(steps[0].parent, steps[0].path) if steps else None

    @cached_property
    def mate(self) -> Relative | None:
        for step in self.improvement.steps:
            if step.mate is not None:
                return self._relative(step.mate, step.mate_path)
        return None

    def story(self) -> list[tuple[str, str]]:
        """For each step, the operator and what it did where."""
        return [(OPERATORS[step.operator], self._change(step)) for step in self.improvement.steps]

    def _change(self, step: Step) -> str:
        before, after = self._at(step.parent).tree, self._at(step.child).tree
        old, new = _node_at(before, step.path), _node_at(after, step.path)
        rule = " and ".join(map(str, rule_of(before, old)))
        place = f"Where {rule}" if rule else "At the root"
        change = f"{place}: {_described(before, old)} became {_described(after, new)}."
        shrank = step.operator == "insert" and after.leaves <= before.leaves
        return change + " The new test made some splits below it needless." * shrank

    def _at(self, place: int) -> Relative:
        if place not in self._unmarked:
            (genome,) = self.improvement.forest.trees(self.fitness.space, [place])
            self._unmarked[place] = Relative.of(genome, self.fitness)
        return self._unmarked[place]

    def _relative(self, place: int, *paths: Path) -> Relative:
        tree = self._at(place).tree
        tops = tree.marking([_node_at(tree, path) for path in paths])
        return replace(self._at(place), marked=np.flatnonzero(tops | tree.below(tops)).tolist())


def _node_at(tree: Tree, path: Path) -> int:
    """The node at the end of the path, or as far along it as a later step has left the tree."""
    node = 0
    for branch in path:
        if branch not in range(len(children := tree.children(node))):
            break
        node = children[branch]
    return node


def _described(tree: Tree, node: int) -> str:
    if not tree.is_split[node]:
        return f"a leaf for class {class_name(tree, node)}"
    leaves = tree.gathered((~tree.is_split).astype(np.int64))[node]
    first, *others = branches(tree, node).values()
    return f"a split on {first.name if len(others) > 1 else first} ({leaves:,} leaves)"
