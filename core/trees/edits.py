"""What-if edits. The tree is grown again with them, so undoing one is just leaving it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.arrays import Ints
from core.trees.tree import Tree

NO_COLUMN = -1


@dataclass(frozen=True)
class Edit:
    """Split a node on a given column or, with NO_COLUMN, make it a leaf."""

    branches: tuple[int, ...]  # the way to the node from the root
    column: int = NO_COLUMN

    @classmethod
    def at(cls, tree: Tree, node: int, column: int = NO_COLUMN) -> "Edit":
        steps = tree.path(node)[1:]
        return cls(tuple(int(step - tree.first_child[tree.parent[step]]) for step in steps), column)

    def node_in(self, tree: Tree) -> int | None:
        node = 0
        for branch in self.branches:
            if branch not in range(len(children := tree.children(node))):
                return None
            node = children[branch]
        return node


def in_force(edits: Sequence[Edit]) -> list[Edit]:
    """An edit replaces the earlier ones at its node and below."""
    kept: list[Edit] = []
    for edit in edits:
        depth = len(edit.branches)
        kept = [*(earlier for earlier in kept if earlier.branches[:depth] != edit.branches), edit]
    return kept


class EditTrail:
    """Follows each edit down a growing tree, a level at a time, until it meets its node."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._depth = 0
        self._node = dict.fromkeys(in_force(edits), 0)  # counted within the current level

    def here(self) -> list[tuple[int, int]]:
        """The edited nodes of this level, each with its column."""
        arrived = (edit for edit in self._node if len(edit.branches) == self._depth)
        return [(self._node[edit], edit.column) for edit in arrived]

    def descend(self, first_child: Ints, branches: Ints) -> None:
        depth, self._depth = self._depth, self._depth + 1
        self._node = {
            edit: first_child[node] + edit.branches[depth]
            for edit, node in self._node.items()
            if depth < len(edit.branches) and edit.branches[depth] < branches[node]
        }
