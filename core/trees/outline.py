"""Which boxes a picture of a tree has, once subtrees are folded and like leaves merged."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Ints
from core.trees.tree import Tree
from core.trees.wording import Condition, branches, either


@dataclass(frozen=True)
class Tidying:
    merge_leaves: bool = True
    hide_empty: bool = True


class Box(NamedTuple):
    nodes: tuple[int, ...]  # several for merged leaves
    parent: int  # a box, or -1
    condition: Condition | None


def outline(tree: Tree, is_split: Bools, folded: Bools, tidying: Tidying) -> list[Box]:
    """The boxes level by level. A split that is not marked in `is_split` counts as a leaf."""
    boxes = [Box((0,), -1, None)]
    for parent, box in enumerate(boxes):
        node = box.nodes[0]
        if is_split[node] and not folded[node]:
            ways = branches(tree, node)
            for nodes in _grouped(tree, is_split, ways, tidying):
                boxes.append(Box(tuple(nodes), parent, either([ways[child] for child in nodes])))
    return boxes


def unfolding_order(tree: Tree, is_split: Bools, wanted: Iterable[int] = ()) -> Ints:
    """The splits, parents first: those above wanted nodes, and then those with the most rows."""
    leads_there = tree.marking([tree.parent[node] for node in wanted if node])
    leads_there = tree.gathered(leads_there, np.logical_or) if leads_there.any() else leads_there
    splits = np.flatnonzero(is_split)
    return splits[np.lexsort((-tree.sizes[splits], ~leads_there[splits]))]


def counterparts(tree: Tree, other: Tree) -> Ints:
    """For each node, the other tree's node at the end of the same branches, or -1."""
    matches = np.zeros(len(tree), dtype=np.int64)
    branch = np.arange(len(tree)) - tree.first_child[tree.parent]
    branch_counts = np.append(np.diff(other.first_child), 0)  # the last serves -1
    for level in tree.levels[1:]:
        parents = matches[tree.parent[level]]
        exists = branch[level] < branch_counts[parents]
        matches[level] = np.where(exists, other.first_child[parents] + branch[level], -1)
    return matches


def first_differences(tree: Tree, other: Tree) -> Ints:
    """The highest nodes whose test or class is not their counterpart's. The schemas are equal."""
    twin = counterparts(tree, other)
    is_same = (tree.column == other.column[twin]) & (tree.threshold == other.threshold[twin])
    is_same &= (twin >= 0) & (tree.is_split | (tree.prediction == other.prediction[twin]))
    owner = np.repeat(np.arange(len(tree)), np.diff(tree.first_route))  # of each route
    routes = np.flatnonzero(is_same[owner])
    twin_routes = routes + (other.first_route[twin] - tree.first_route[:-1])[owner[routes]]
    is_same[owner[routes[tree.routes[routes] != other.routes[twin_routes]]]] = False
    return np.flatnonzero(~is_same & ~tree.below(~is_same))


def _grouped(
    tree: Tree, is_split: Bools, ways: dict[int, Condition], tidying: Tidying
) -> Iterable[list[int]]:
    shown = [child for child in ways if tree.sizes[child] or not tidying.hide_empty] or [*ways]
    if not tidying.merge_leaves or len(shown) <= 2:
        return [[child] for child in shown]
    groups: dict[object, list[int]] = {}
    for child in shown:
        looks = int(tree.prediction[child]), bool(tree.sizes[child])
        groups.setdefault(child if is_split[child] else looks, []).append(child)
    return groups.values()
