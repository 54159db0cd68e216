"""Remove the splits that a finished tree can do without."""

from collections.abc import Iterator

from core.evolution.fitness import Fitness
from core.evolution.genome import MOST_DEPTH, Node, split, with_subtree
from core.evolution.growth import KEEP_ALL, fitted
from core.evolution.space import Region
from core.progress import report


def cleaned(tree: Node, fitness: Fitness) -> Node:
    """The tree once no split can become a leaf, or give way to a branch, at no loss of fitness."""
    best = fitness.of([tree])[0]

    def tidy(node: Node, region: Region, path: tuple[int, ...]) -> Node:
        """Bottom up. A change below leaves the rows of every other node as they were."""
        nonlocal tree, best
        report(1, "Cleaning up")
        if not node.children:
            return node
        parts = enumerate(zip(node.children, region[node.question], strict=True))
        node = split(node.question, [tidy(*part, (*path, branch)) for branch, part in parts])
        for smaller in _smaller(node, region):
            candidate = with_subtree(tree, path, smaller)
            if (score := fitness.of([candidate])[0]) >= best:
                tree, best = candidate, score
                return smaller
        return node

    before = None
    while tree is not before:
        tidy(before := tree, fitness.space.root, ())
    return tree


def _smaller(node: Node, region: Region) -> Iterator[Node]:
    yield region.leaf
    for child in node.children:
        if child.children:
            yield fitted(child.question, child.children, region, MOST_DEPTH, KEEP_ALL)
