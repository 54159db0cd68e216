"""Genomes as flat arrays, to keep, to save and to send between processes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.errors import require
from core.evolution.genome import MOST_DEPTH, NO_QUESTION, Node, split
from core.evolution.space import Region, Space

MISFIT = "The saved trees do not fit these rows and settings. Start a new run."


@dataclass(frozen=True, eq=False)
class Forest:
    """A split is its test and then where each child starts in `genes`; a leaf is NO_QUESTION.

    Subtrees that the trees share are written once.
    """

    genes: Ints
    roots: Ints

    @classmethod
    def of(cls, trees: Iterable[Node]) -> "Forest":
        genes: list[int] = []
        starts: dict[Node, int] = {}
        roots = [_write(tree, genes, starts) for tree in trees]
        return cls(np.array(genes, dtype=np.int64), np.array(roots, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.roots)

    def check(self) -> None:
        require(self.genes.ndim == self.roots.ndim == 1, "its evolved trees are misshapen")

    def trees(self, space: Space, places: Sequence[int] | slice = slice(None)) -> list[Node]:
        """The trees at these places, scored afresh on the space's rows."""
        built: dict[tuple[int, int], Node] = {}

        def read(start: int, region: Region, room: int) -> Node:
            if start == NO_QUESTION:
                return region.leaf
            if (key := (start, region.rows)) not in built:
                require(room and 0 <= start < len(self.genes), MISFIT)
                question = int(self.genes[start])
                require(0 <= question < len(space.questions), MISFIT)
                parts = region[question]
                starts = self.genes[start + 1 : start + 1 + len(parts)].tolist()
                require(len(starts) == len(parts) and region.is_divided_by(question), MISFIT)
                children = [read(*child, room - 1) for child in zip(starts, parts, strict=True)]
                built[key] = split(question, children)
            return built[key]

        return [read(root, space.root, MOST_DEPTH) for root in self.roots[places].tolist()]


def _write(node: Node, genes: list[int], starts: dict[Node, int]) -> int:
    if not node.children:
        return NO_QUESTION
    if node not in starts:
        children = [_write(child, genes, starts) for child in node.children]
        starts[node] = len(genes)
        genes.extend((node.question, *children))
    return starts[node]
