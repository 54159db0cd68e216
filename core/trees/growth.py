"""ID3: split each impure node on its best column, and do the same to its children.

The book recurses into one node at a time. Here all the nodes of a level are split together, which
gives the same tree from a few large array operations.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.dataset import NO_CLASS, Dataset
from core.errors import LabError, require
from core.progress import report
from core.trees.edits import NO_COLUMN, Edit, EditTrail
from core.trees.level import Level
from core.trees.search import Search
from core.trees.settings import TreeSettings
from core.trees.tree import NO_BRANCH, NO_NUMBER, Kind, Tree, outcome_counts

MOST_NODES = 2_000_000
MOST_COUNTS = 50_000_000  # nodes × classes


class Grown(NamedTuple):
    tree: Tree
    splits_scored: int


@dataclass(frozen=True, eq=False)
class _Nodes:
    """The nodes at one depth. Their tests are filled in when they are split."""

    parent: Ints
    counts: Ints
    prediction: Ints
    column: Ints
    threshold: Floats
    missing_branch: Ints


def grow(data: Dataset, settings: TreeSettings, baseline: int, edits: Sequence[Edit] = ()) -> Grown:
    """The unpruned tree. `baseline` is the class for empty branches, if the settings ask for it."""
    return _Grower(data, settings, baseline, edits).grow()


class _Grower:
    def __init__(
        self, data: Dataset, settings: TreeSettings, baseline: int, edits: Sequence[Edit]
    ) -> None:
        self.data, self.settings = data, settings
        self.search, self.trail = Search(data, settings), EditTrail(edits)
        self.empty_class = baseline if settings.empty_branch == "baseline" else NO_CLASS
        # Of tied classes, the one whose rows hold the most luck wins. Luck belongs to the rows, so
        # a node is decided the same way whatever the rest of the tree is like.
        self.luck = np.random.default_rng(settings.seed).random(len(data))
        self.routes, self.first_route = self._routes_by_column()
        self.levels: list[_Nodes] = []
        self.node_count = self.splits_scored = 0

    def grow(self) -> Grown:
        rows, node = np.arange(len(self.data)), np.zeros(len(self.data), dtype=np.int64)
        nodes = self._add_level(np.array([-1]), rows, node, inherited=np.array([0]))
        while (is_open := self._is_open(nodes)).any():
            report(1 - len(rows) / len(self.data), "Growing the tree")
            rows, node = _within(is_open, rows, node)
            level = Level(rows, node, self.data.labels[rows], nodes.counts[is_open])
            columns, branch = self._split(level, nodes, is_open)
            parent, first_child = self._children(nodes)
            goes_on = columns[node] != NO_COLUMN
            rows, node = rows[goes_on], (first_child[is_open][node] + branch)[goes_on]
            earlier_nodes = self.node_count - len(is_open)
            nodes = self._add_level(earlier_nodes + parent, rows, node, nodes.prediction[parent])
        return Grown(self._tree(), self.splits_scored)

    def _children(self, nodes: _Nodes) -> tuple[Ints, Ints]:
        """Each child's parent, and each parent's first child, counted within their levels."""
        branches = np.where(nodes.column == NO_COLUMN, 0, self.search.value_counts[nodes.column])
        self._refuse_if_huge(branches, nodes.column)
        first_child = np.cumsum(branches) - branches
        self.trail.descend(first_child, branches)
        return np.repeat(np.arange(len(branches)), branches), first_child

    def _add_level(self, parent: Ints, rows: Ints, node: Ints, inherited: Ints) -> _Nodes:
        size, classes = len(parent), len(self.data.schema.classes)
        keys = node * classes + self.data.labels[rows]
        counts, luck = (
            np.bincount(keys, weights, size * classes).reshape(size, classes)
            for weights in (None, self.luck[rows])
        )
        most = counts.max(axis=1)
        majority = np.where(counts == most[:, None], luck, -1).argmax(axis=1)
        fallback = inherited if self.empty_class == NO_CLASS else self.empty_class
        prediction = np.where(most > 0, majority, fallback)
        no_tests = np.full(size, NO_COLUMN), np.zeros(size), np.zeros(size, dtype=np.int64)
        self.levels.append(_Nodes(parent, counts, prediction, *no_tests))
        self.node_count += size
        return self.levels[-1]

    def _is_open(self, nodes: _Nodes) -> Bools:
        limit = self.settings.max_depth
        may_grow = np.full(len(nodes.parent), limit is None or len(self.levels) <= limit)
        for node, column in self.trail.here():
            may_grow[node] = column != NO_COLUMN
        is_mixed = (nodes.counts > 0).sum(axis=1) > 1
        return np.asarray(may_grow & is_mixed)

    def _choose(self, level: Level, is_open: Bools) -> tuple[Ints, Ints]:
        """Each node's column and, for a number, the rank at which to cut it."""
        candidates = self.search.candidates(level)
        self.splits_scored += candidates.tried
        columns = candidates.winners
        for node, column in self.trail.here():
            if is_open[node]:
                place = np.count_nonzero(is_open[:node])
                require(
                    np.isfinite(candidates.scores[column, place]),
                    f"{self.data.schema.names[column]} cannot split the rows of that node. "
                    "Choose another column.",
                )
                columns[place] = column
        return columns, candidates.cuts[columns, np.arange(len(level))]

    def _split(self, level: Level, nodes: _Nodes, is_open: Bools) -> tuple[Ints, Ints]:
        """Give the open nodes their tests. Returns their columns, and each row's branch."""
        columns, cuts = self._choose(level, is_open)
        column = columns[level.node]
        cells = self.data.cells[level.rows, column]
        thresholds = self.search.thresholds(level, columns, cuts, cells)
        nodes.column[is_open], nodes.threshold[is_open] = columns, thresholds
        is_above, is_missing = cells > thresholds[level.node], np.isnan(cells)
        above, missing = (
            np.bincount(level.node[rows], minlength=len(level)) for rows in (is_above, is_missing)
        )
        nodes.missing_branch[is_open] = larger = 2 * above > level.sizes - missing
        outcome = np.where(self.data.schema.is_numeric[column], is_above, cells).astype(np.int64)
        branch = self.routes[self.first_route[column] + outcome]
        branch[is_missing] = larger[level.node[is_missing]]
        return columns, branch

    def _routes_by_column(self) -> tuple[Ints, Ints]:
        """The routes of a test on each column, end to end, and where each column's begin."""
        schema = self.data.schema
        first = np.append(0, np.cumsum(outcome_counts(schema)))
        routes = np.full(first[-1], NO_BRANCH)
        for column, values in enumerate(self.search.distinct):
            outcomes = np.arange(2) if schema.is_numeric[column] else values.astype(np.int64)
            routes[first[column] + outcomes] = np.arange(len(outcomes))
        return routes, first[:-1]

    def _refuse_if_huge(self, branches: Ints, columns: Ints) -> None:
        most = min(MOST_NODES, MOST_COUNTS // len(self.data.schema.classes))
        if self.node_count + branches.sum() > most:
            name, widest = self.data.schema.names[columns[branches.argmax()]], branches.max()
            raise LabError(
                f"The tree would have over {most:,} nodes; a split on {name} has {widest:,} "
                "branches. Leave out columns with many values, or set a depth limit."
            )

    def _tree(self) -> Tree:
        schema = self.data.schema
        by_field = zip(*(vars(level).values() for level in self.levels), strict=True)
        nodes = _Nodes(*map(np.concatenate, by_field))
        kind = np.where(schema.is_numeric[nodes.column], Kind.THRESHOLD, Kind.BRANCH_PER_VALUE)
        kind[nodes.column == NO_COLUMN] = Kind.LEAF
        lengths = np.where(kind == Kind.LEAF, 0, outcome_counts(schema)[nodes.column])
        starts = np.cumsum(lengths) - lengths
        shift = np.repeat(self.first_route[nodes.column] - starts, lengths)
        routes = self.routes[np.arange(len(shift)) + shift]
        on_number = kind == Kind.THRESHOLD
        routes[starts[on_number] + NO_NUMBER] = nodes.missing_branch[on_number]
        tests = kind, nodes.column, nodes.threshold, routes
        return Tree(schema, nodes.parent, *tests, nodes.counts, nodes.prediction, self.empty_class)


def _within(is_kept: Bools, rows: Ints, node: Ints) -> tuple[Ints, Ints]:
    """The rows of the kept nodes, and their nodes numbered afresh."""
    stays = is_kept[node]
    return rows[stays], (np.cumsum(is_kept) - 1)[node[stays]]
