"""How a tree arose: its parents, the subtrees that changed, and the same in words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.evolution.genome import Path
from core.evolution.operators import Operator
from core.evolution.snapshots import Improvement, Step
from core.evolution.space import Space
from core.trees.tree import Tree
from core.trees.wording import class_name, rule_of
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
    """A tree, and its nodes that took part."""

    tree: Tree
    marked: list[int]

    @property
    def facts(self) -> str:
        tree = self.tree
        right = tree.counts[np.arange(len(tree)), tree.prediction][~tree.is_split].sum()
        return f"{counted(tree.leaves, 'leaf', 'leaves')}, {right}/{tree.sizes[0]} right"


class Lineage:
    """Trees are made only when they are asked for."""

    def __init__(self, improvement: Improvement, space: Space) -> None:
        self.improvement, self._space = improvement, space
        self._trees: dict[int, Tree] = {}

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
        before, after = self._tree(step.parent), self._tree(step.child)
        old, new = _node_at(before, step.path), _node_at(after, step.path)
        rule = " and ".join(map(str, rule_of(before, old)))
        place = f"Where {rule}" if rule else "At the root"
        return f"{place}: {_described(before, old)} became {_described(after, new)}."

    def _tree(self, place: int) -> Tree:
        if place not in self._trees:
            (genome,) = self.improvement.forest.trees(self._space, [place])
            self._trees[place] = self._space.as_tree(genome)
        return self._trees[place]

    def _relative(self, place: int, *paths: Path) -> Relative:
        tree = self._tree(place)
        tops = tree.marking([_node_at(tree, path) for path in paths])
        return Relative(tree, np.flatnonzero(tops | tree.below(tops)).tolist())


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
    return f"a split on {tree.schema.names[tree.column[node]]} with {leaves:,} leaves"
