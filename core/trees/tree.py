"""The one Tree type, whether it was grown top-down or evolved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints, within
from core.dataset import NO_CLASS, Dataset, Schema
from core.errors import require

T = TypeVar("T", bound=np.generic)

NO_BRANCH = -1
AT_MOST, ABOVE, NO_NUMBER = range(3)  # the outcomes of a threshold test


class Kind(IntEnum):
    LEAF = 0
    BRANCH_PER_VALUE = 1
    VALUE_SET = 2  # the set takes the first branch, and the rest the second
    THRESHOLD = 3


@dataclass(frozen=True)
class NodeTest:
    """What a node asks of a row. `routes[outcome]` is the branch that the outcome takes.

    A number's outcome is AT_MOST, ABOVE or NO_NUMBER. A category's outcome is its code, and one
    more route at the end serves values that the schema lacks. NO_BRANCH stops a row at the node.
    """

    kind: Kind
    column: int = -1
    routes: tuple[int, ...] = ()
    threshold: float = 0.0


LEAF = NodeTest(Kind.LEAF)


def outcome_counts(schema: Schema) -> Ints:
    """How many routes a test on each column has."""
    return np.where(schema.is_numeric, 3, schema.value_counts + 1)


@dataclass(frozen=True, eq=False)
class Tree:
    """Flat arrays with an entry for each node, level by level, so siblings stand side by side."""

    schema: Schema
    parent: Ints  # -1 for the root, which is node 0
    kind: Ints
    column: Ints
    threshold: Floats
    routes: Ints  # every node's routes, end to end
    counts: Ints  # (nodes, classes): the training rows that reach the node
    prediction: Ints
    unseen_class: int = NO_CLASS  # for rows that stop at a split; NO_CLASS: that node's prediction

    @classmethod
    def from_tests(
        cls, schema: Schema, tests: Sequence[NodeTest], counts: Ints, prediction: Ints
    ) -> "Tree":
        """A tree from its nodes' tests, listed level by level."""
        branches = [max(test.routes, default=NO_BRANCH) + 1 for test in tests]
        return cls(
            schema,
            parent=np.append(-1, np.repeat(np.arange(len(tests)), branches)),
            kind=np.array([test.kind for test in tests], dtype=np.int64),
            column=np.array([test.column for test in tests], dtype=np.int64),
            threshold=np.array([test.threshold for test in tests], dtype=np.float64),
            routes=np.array([route for test in tests for route in test.routes], dtype=np.int64),
            counts=counts,
            prediction=prediction,
        )

    @classmethod
    def unsplit(cls, data: Dataset) -> "Tree":
        """The lone leaf from which every tree starts."""
        return cls.from_tests(
            data.schema, [LEAF], data.class_counts[None], np.array([data.majority])
        )

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def first_child(self) -> Ints:
        """A node's children run from its entry up to the next, so there is one entry extra."""
        return np.searchsorted(self.parent, np.arange(len(self) + 1))

    @cached_property
    def first_route(self) -> Ints:
        """Likewise for its routes."""
        outcomes = outcome_counts(self.schema)
        return np.append(0, np.cumsum(np.where(self.is_split, outcomes[self.column], 0)))

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        starts = [0, 1]
        while starts[-1] < len(self):
            starts.append(int(self.first_child[starts[-1]]))
        return [slice(*ends) for ends in pairwise(starts)]

    @cached_property
    def depths(self) -> Ints:
        sizes = [level.stop - level.start for level in self.levels]
        return np.repeat(np.arange(len(sizes)), sizes)

    @cached_property
    def is_split(self) -> Bools:
        return np.asarray(self.kind != Kind.LEAF)

    @cached_property
    def sizes(self) -> Ints:
        """How many training rows reach each node."""
        return np.asarray(self.counts.sum(axis=1))

    @property
    def splits(self) -> int:
        return int(self.is_split.sum())

    @property
    def leaves(self) -> int:
        return len(self) - self.splits

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    def can_read(self, schema: Schema) -> bool:
        """Whether rows of this schema use the tree's codes, perhaps with more after them."""
        ours, theirs = (
            [each.classes, *(feature.values or () for feature in each.features)]
            for each in (self.schema, schema)
        )
        return (
            schema.names == self.schema.names
            and np.array_equal(schema.is_numeric, self.schema.is_numeric)
            and all(more[: len(known)] == known for known, more in zip(ours, theirs, strict=True))
        )

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node + 1])

    def test(self, node: int) -> NodeTest:
        routes = self.routes[self.first_route[node] : self.first_route[node + 1]].tolist()
        column, threshold = int(self.column[node]), float(self.threshold[node])
        return NodeTest(Kind(self.kind[node]), column, tuple(routes), threshold)

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def marking(self, nodes: Sequence[int] | Ints) -> Bools:
        marked = np.zeros(len(self), dtype=bool)
        marked[np.asarray(nodes, dtype=np.int64)] = True
        return marked

    def below(self, marked: Bools) -> Bools:
        """Which nodes have a marked ancestor."""
        is_below = np.zeros(len(self), dtype=bool)
        for level in self.levels[1:]:
            parents = self.parent[level]
            is_below[level] = is_below[parents] | marked[parents]
        return is_below

    def gathered(self, values: NDArray[T], combine: np.ufunc = np.add) -> NDArray[T]:
        """Each node's value combined with those of all the nodes below it."""
        totals = values.copy()
        for level in self.levels[:0:-1]:
            combine.at(totals, self.parent[level], totals[level].copy())
        return totals

    def cut(self, ends: Bools) -> "Tree":
        """The tree in which the marked nodes are leaves."""
        kept, tests = ~self.below(ends), self.is_split & ~ends
        renumbered = np.append(np.cumsum(kept) - 1, -1)
        return replace(
            self,
            parent=renumbered[self.parent[kept]],
            kind=np.where(tests, self.kind, Kind.LEAF)[kept],
            column=np.where(tests, self.column, LEAF.column)[kept],
            threshold=np.where(tests, self.threshold, LEAF.threshold)[kept],
            routes=self.routes[np.repeat(kept & tests, np.diff(self.first_route))],
            counts=self.counts[kept],
            prediction=self.prediction[kept],
        )

    def final_nodes(self, cells: Floats) -> Ints:
        """The node at which each row stops. All the rows go down together, a level at a time."""
        reached = np.zeros(len(cells), dtype=np.int64)
        rows = np.arange(len(cells))
        while len(rows := rows[self.is_split[reached[rows]]]):
            nodes = reached[rows]
            branch = self._branches(nodes, cells[rows, self.column[nodes]])
            goes_on = branch != NO_BRANCH
            rows = rows[goes_on]
            reached[rows] = (self.first_child[nodes] + branch)[goes_on]
        return reached

    def subtrees(self, nodes: Sequence[int]) -> Bools:
        """These nodes, and all below them."""
        marked = self.marking(nodes)
        return marked | self.below(marked)

    def predict(self, data: Dataset) -> Ints:
        return self.verdicts[self.final_nodes(data.cells)]

    @cached_property
    def verdicts(self) -> Ints:
        """The class of a row that stops at each node."""
        if self.unseen_class == NO_CLASS:
            return self.prediction
        return np.where(self.is_split, self.unseen_class, self.prediction)

    def check(self) -> None:
        """Refuse arrays that are not a tree over the schema, as in a damaged file."""
        nodes, classes = self.parent.size, len(self.schema.classes)
        vectors = (self.parent, self.kind, self.column, self.threshold, self.prediction)
        require(
            nodes
            and all(vector.shape == (nodes,) for vector in vectors)
            and self.counts.shape == (nodes, classes),
            "its tree's arrays differ in length",
        )
        require(
            self.parent[0] == -1
            and within(self.parent[1:], 0, nodes)
            and (self.parent < np.arange(nodes)).all()
            and (np.diff(self.parent) >= 0).all(),
            "its tree's nodes are out of order",
        )
        require(
            within(self.prediction, 0, classes) and NO_CLASS <= self.unseen_class < classes,
            "its tree predicts an unknown class",
        )
        require(within(self.counts, 0, 2**31) and self.sizes[0], "its tree's row counts are wrong")
        self._check_tests()
        self._check_routes()

    def _check_tests(self) -> None:
        columns = len(self.schema.features)
        require(
            columns
            and within(self.kind, 0, len(Kind))
            and within(self.column, -1, columns)
            and within(self.column[self.is_split], 0, columns)
            and np.isfinite(self.threshold).all(),
            "its tree has an unknown test",
        )
        on_number = self.is_split & self.schema.is_numeric[self.column]
        require(
            (on_number == (self.kind == Kind.THRESHOLD)).all(), "a test does not suit its column"
        )

    def _check_routes(self) -> None:
        broken, branches = "its tree has a branch that leads nowhere", np.diff(self.first_child)
        require(self.routes.shape == (self.first_route[-1],), broken)
        require(((branches > 0) == self.is_split).all(), broken)
        owner = np.repeat(np.arange(len(self)), np.diff(self.first_route))
        require(((self.routes >= NO_BRANCH) & (self.routes < branches[owner])).all(), broken)
        on_number = np.flatnonzero(self.kind == Kind.THRESHOLD)
        for_number = self.routes[self.first_route[:-1][on_number, None] + np.arange(2)]
        require((np.sort(for_number, axis=1) == [0, 1]).all(), broken)
        reached = (self.first_child[owner] + self.routes)[self.routes != NO_BRANCH]
        require(
            len(np.unique(reached)) == len(self) - 1, "its tree has a node that no row can reach"
        )

    def _branches(self, nodes: Ints, cells: Floats) -> Ints:
        by_number = np.where(np.isnan(cells), NO_NUMBER, cells > self.threshold[nodes])
        by_value = np.minimum(cells, self.schema.value_counts[self.column[nodes]])
        outcome = np.where(self.kind[nodes] == Kind.THRESHOLD, by_number, by_value)
        return self.routes[self.first_route[nodes] + outcome.astype(np.int64)]
