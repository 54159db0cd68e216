"""The genome is the tree. Nodes never change, so a child shares most of them with its parent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

NO_QUESTION = -1
MOST_DEPTH = 100
Path = Sequence[int]  # the branches that lead from the root to a node


@dataclass(slots=True, eq=False)
class Node:
    """A subtree, with its totals on the training rows that reach it."""

    question: int
    children: Sequence["Node"]
    errors: int
    leaves: int
    splits: int
    asks: int  # a bit for each test that is asked here or below


@lru_cache(maxsize=4096)
def leaf(errors: int) -> Node:
    return Node(NO_QUESTION, (), errors, 1, 0, 0)


def split(question: int, children: Sequence[Node]) -> Node:
    errors, leaves, splits, asks = 0, 0, 1, 1 << question
    for child in children:
        errors += child.errors
        leaves += child.leaves
        splits += child.splits
        asks |= child.asks
    return Node(question, children, errors, leaves, splits, asks)


@lru_cache(maxsize=4096)
def questions_in(asks: int) -> tuple[int, ...]:
    """The tests that a node's `asks` stands for."""
    questions = []
    while asks:
        questions.append(question := asks.bit_length() - 1)
        asks ^= 1 << question
    return tuple(questions)


def asked_outside(tree: Node, path: Path) -> int:
    """The tests that the tree asks outside the subtree at the end of the path."""
    asks = 0
    for branch in path:
        asks |= 1 << tree.question
        for other, child in enumerate(tree.children):
            if other != branch:
                asks |= child.asks
        tree = tree.children[branch]
    return asks


def with_subtree(tree: Node, path: Path, subtree: Node) -> Node:
    """The tree with another subtree at the end of the path, which must suit the rows there."""
    ancestors = []
    for branch in path:
        ancestors.append((tree, branch))
        tree = tree.children[branch]
    for ancestor, branch in reversed(ancestors):
        children = [*ancestor.children]
        children[branch] = subtree
        subtree = split(ancestor.question, children)
    return subtree
