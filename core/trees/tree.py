"""The one Tree type, whether it was grown top-down or evolved."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import NO_CLASS, Dataset, Schema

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

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def first_child(self) -> Ints:
        """A node's children run from its entry up to the next, so there is one entry extra."""
        return np.searchsorted(self.parent, np.arange(len(self) + 1))

    @cached_property
    def first_route(self) -> Ints:
        """Likewise for its routes."""
        outcomes = np.where(self.schema.is_numeric, 3, self.schema.value_counts + 1)
        return np.append(0, np.cumsum(np.where(self.kind == Kind.LEAF, 0, outcomes[self.column])))

    @cached_property
    def depths(self) -> Ints:
        depths = [0]
        for parent in self.parent[1:].tolist():
            depths.append(depths[parent] + 1)
        return np.array(depths)

    @property
    def splits(self) -> int:
        return int((self.kind != Kind.LEAF).sum())

    @property
    def leaves(self) -> int:
        return len(self) - self.splits

    @property
    def depth(self) -> int:
        return int(self.depths[-1])

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node + 1])

    def test(self, node: int) -> NodeTest:
        routes = self.routes[self.first_route[node] : self.first_route[node + 1]].tolist()
        column, threshold = int(self.column[node]), float(self.threshold[node])
        return NodeTest(Kind(self.kind[node]), column, tuple(routes), threshold)

    def final_nodes(self, cells: Floats) -> Ints:
        """The node at which each row stops. All the rows go down together, a level at a time."""
        reached = np.zeros(len(cells), dtype=np.int64)
        rows = np.arange(len(cells))
        while len(rows := rows[self.kind[reached[rows]] != Kind.LEAF]):
            nodes = reached[rows]
            branch = self._branches(nodes, cells[rows, self.column[nodes]])
            goes_on = branch != NO_BRANCH
            rows = rows[goes_on]
            reached[rows] = (self.first_child[nodes] + branch)[goes_on]
        return reached

    def predict(self, data: Dataset) -> Ints:
        nodes = self.final_nodes(data.cells)
        if self.unseen_class == NO_CLASS:
            return self.prediction[nodes]
        return np.where(self.kind[nodes] == Kind.LEAF, self.prediction[nodes], self.unseen_class)

    def _branches(self, nodes: Ints, cells: Floats) -> Ints:
        by_number = np.where(np.isnan(cells), NO_NUMBER, cells > self.threshold[nodes])
        by_value = np.minimum(cells, self.schema.value_counts[self.column[nodes]])
        outcome = np.where(self.kind[nodes] == Kind.THRESHOLD, by_number, by_value)
        return self.routes[self.first_route[nodes] + outcome.astype(np.int64)]
