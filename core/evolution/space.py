"""The training rows as trees see them: regions, which tests divide into smaller regions."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from operator import sub

import numpy as np

from core.dataset import Dataset
from core.evolution.gains import Gains
from core.evolution.genome import Node, Path, leaf
from core.evolution.questions import list_questions
from core.evolution.rows import RowBits
from core.evolution.settings import EvolutionSettings
from core.trees.tree import LEAF, Tree

MEMORY_BYTES = 160 * 2**20
MOST_REGIONS = 60_000


class Region(dict[int, list["Region"]]):
    """A set of rows. `region[question]` is the region of each branch, worked out on first use.

    Related trees ask the same tests of the same rows again and again, so most are looked up.
    A branch that takes every row is the region itself.
    """

    __slots__ = ("_shortlist", "_space", "counts", "leaf", "rows")

    def __init__(self, space: "Space", rows: int, counts: tuple[int, ...]) -> None:
        self._space, self.rows, self.counts = space, rows, counts
        self.leaf = leaf(sum(counts) - max(counts))
        self._shortlist: list[int] | None = None

    def __missing__(self, question: int) -> list["Region"]:
        parts = self[question] = self._space.divide(self, question)
        return parts

    @property
    def majority(self) -> int:
        """A place in `counts`. The earlier class wins a tie."""
        return self.counts.index(max(self.counts))

    def is_divided_by(self, question: int) -> bool:
        return id(self) not in map(id, self[question])

    def best_question(self, luck: float = 0.0) -> int | None:
        """The test with the most gain or, as `luck` nears 1, one of the next best."""
        if self._shortlist is None:
            space = self._space
            can_gain = self.leaf.errors and space.questions
            self._shortlist = space.gains.shortlist(self.rows, self.counts) if can_gain else []
        if not self._shortlist:
            return None
        question = self._shortlist[int(luck**2 * len(self._shortlist))]
        return question if self.is_divided_by(question) else None


class Space:
    """The tests and a bounded memory of regions. What it remembers changes speed, never results."""

    def __init__(self, data: Dataset, settings: EvolutionSettings) -> None:
        self.data = data
        self.bits = RowBits(data.labels)
        self.questions = list_questions(data, self.bits, settings)
        self.root = Region(self, self.bits.everything, self.bits.count(self.bits.everything))
        self._regions: dict[int, Region] = {}
        self._divided: list[Region] = []
        self._room = min(MOST_REGIONS, MEMORY_BYTES // (9 * self.bits.words))
        self._parts_made = 0

    @cached_property
    def gains(self) -> Gains:
        return Gains(self.questions, self.bits)

    def divide(self, whole: Region, question: int) -> list[Region]:
        if self._parts_made > self._room:
            self.forget()
        self._divided.append(whole)
        parts: list[Region] = []
        for rows in (row_sets := self.questions[question].divide(whole.rows)):
            region = whole if rows == whole.rows else self._regions.get(rows)
            if region is None:
                if len(parts) == 1 == len(row_sets) - 1:  # the second of two has the rest
                    counts = tuple(map(sub, whole.counts, parts[0].counts))
                else:
                    counts = self.bits.count(rows)
                region = self._regions[rows] = Region(self, rows, counts)
            parts.append(region)
        self._parts_made += len(parts)
        return parts

    def forget(self) -> None:
        for region in self._divided:
            region.clear()
        self._divided.clear()
        self._regions.clear()
        self._parts_made = 0

    def walk(self, tree: Node) -> Iterator[tuple[Node, Region, Path]]:
        """Every node, level by level."""
        queue: list[tuple[Node, Region, Path]] = [(tree, self.root, ())]
        for node, region, path in queue:
            yield node, region, path
            for branch, child in enumerate(node.children):
                queue.append((child, region[node.question][branch], (*path, branch)))

    def as_tree(self, genome: Node) -> Tree:
        """The genome as the lab's Tree. A branch without rows predicts what its parent does."""
        schema = self.data.schema
        tests, regions = [], []
        for node, region, _ in self.walk(genome):
            sizes = [sum(part.counts) for part in region[node.question]] if node.children else []
            tests.append(self.questions[node.question].node_test(sizes, schema) if sizes else LEAF)
            regions.append(region)
        counts = np.zeros((len(tests), len(schema.classes)), dtype=np.int64)
        counts[:, self.bits.classes] = [region.counts for region in regions]
        tree = Tree.from_tests(schema, tests, counts, majority := counts.argmax(axis=1))
        prediction = np.where(counts.any(axis=1), majority, majority[tree.parent])
        return replace(tree, prediction=prediction)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Searching nodes and regions for cycles is wasted time: `Space.forget` breaks them all."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
