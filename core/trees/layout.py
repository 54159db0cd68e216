"""Tidy positions for the nodes of a tree: subtrees slide together until their outlines meet."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import sub

import numpy as np

from core.arrays import Floats


def tidy_centres(parents: Sequence[int], breadths: Sequence[float]) -> Floats:
    """Each node's centre across the tree, with the root at 0. Parents come before their children.

    No two nodes of a level overlap, siblings keep their order, and a parent stands midway between
    its first and last child. The time is linear in the number of nodes.
    """
    children: list[list[int]] = [[] for _ in parents]
    for node, parent in enumerate(parents[1:], 1):
        children[parent].append(node)
    # Packing from one side huddles small subtrees at that side; the mean of both spreads them.
    mirrored = [siblings[::-1] for siblings in children]
    return (_packed(children, breadths) - _packed(mirrored, breadths)) / 2


@dataclass(slots=True)
class _Side:
    """One side of a subtree: its edge at each level, deepest first, less `shift`."""

    edges: list[float]
    shift: float = 0.0

    def over(self, behind: "_Side") -> "_Side":
        """This side, continued by the other wherever that goes deeper."""
        if len(self.edges) >= len(behind.edges):
            return self
        change = self.shift - behind.shift
        behind.edges[-len(self.edges) :] = [edge + change for edge in self.edges]
        return behind

    def clearance(self, facing: "_Side") -> float:
        """How far the facing side must move to the right to clear this one."""
        overlap = max(map(sub, reversed(self.edges), reversed(facing.edges)))
        return float(overlap + self.shift - facing.shift)


def _packed(children: list[list[int]], breadths: Sequence[float]) -> Floats:
    offsets = [0.0] * len(children)  # from the parent's centre
    sides: dict[int, tuple[_Side, _Side]] = {}
    for node in reversed(range(len(children))):
        left, right = _joined(children[node], sides, offsets)
        left.edges.append(-breadths[node] / 2 - left.shift)
        right.edges.append(breadths[node] / 2 - right.shift)
        sides[node] = left, right
    for node, siblings in enumerate(children):
        for child in siblings:
            offsets[child] += offsets[node]
    return np.array(offsets)


def _joined(
    siblings: list[int], sides: dict[int, tuple[_Side, _Side]], offsets: list[float]
) -> tuple[_Side, _Side]:
    """Set the siblings' offsets, and give the two sides of their subtrees taken together."""
    if not siblings:
        return _Side([]), _Side([])
    left, right = sides.pop(siblings[0])
    for node in siblings[1:]:
        next_left, next_right = sides.pop(node)
        offsets[node] = right.clearance(next_left)
        next_left.shift += offsets[node]
        next_right.shift += offsets[node]
        left, right = left.over(next_left), next_right.over(right)
    middle = offsets[siblings[-1]] / 2
    for node in siblings:
        offsets[node] -= middle
    left.shift -= middle
    right.shift -= middle
    return left, right
