"""Build valid subtrees: every test divides the rows that reach it, and none lies too deep."""

from collections.abc import Callable, Sequence

from core.evolution.genome import Node, split
from core.evolution.space import Region

Chooser = Callable[[Region], int | None]
KEEP_ALL = -1.0  # a price that every split can pay


def fitted(
    question: int, children: Sequence[Node], region: Region, room: int, price: float
) -> Node:
    """A subtree moved onto a region, at most `room` deep.

    A test that sends every row one way gives way to that branch. A split that does not save more
    than `price` mistakes for each leaf that it adds becomes a leaf.
    """
    leaf = region.leaf
    if not children or not room or leaf.errors <= price:
        return leaf
    # Runs spend most of their time here, and it is quicker without `zip` and `split`.
    subtrees: list[Node] = []
    errors, leaves, splits, asks = 0, 0, 1, 1 << question
    for part in region[question]:
        child = children[len(subtrees)]
        if part is region:
            return fitted(child.question, child.children, region, room, price)
        subtree = part.leaf
        if child.children and subtree.errors > price:
            subtree = fitted(child.question, child.children, part, room - 1, price)
            splits += subtree.splits
            asks |= subtree.asks
        errors += subtree.errors
        leaves += subtree.leaves
        subtrees.append(subtree)
    if leaf.errors - errors > price * (leaves - 1):
        return Node(question, subtrees, errors, leaves, splits, asks)
    return leaf


def grown(region: Region, choose: Chooser, room: int, price: float) -> Node:
    """A subtree grown top-down with the tests that `choose` names, and pruned at `price`."""
    leaf = region.leaf
    if not room or leaf.errors <= price or (question := choose(region)) is None:
        return leaf
    subtrees = [grown(part, choose, room - 1, price) for part in region[question]]
    node = split(question, subtrees)
    return node if leaf.errors - node.errors > price * (node.leaves - 1) else leaf
