"""What the picture of a tree says, and where: the words and rectangle of every box and label."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.trees.layout import tidy_centres
from core.trees.outline import Tidying, outline
from core.trees.tree import Tree
from core.trees.wording import Condition, Range, abridged
from core.words import counted, shortened
from gui_lab.views.tree.lettering import Lettering, letterings

PADDING, BAR, NARROWEST = 5.0, 4.0, 36.0  # in a box
SIBLING_GAP, LEVEL_GAP, WIDEST_GAP, MOST_AIR = 7.0, 13.0, 70.0, 16.0
LONGEST_NAME, LONGEST_LINE, LONGEST_LABEL = 26, 10, 19  # characters


@dataclass(frozen=True, kw_only=True)
class Look(Tidying):
    sideways: bool = False
    whole_names: bool = False  # on one line, however long

    @property
    def along(self) -> int:
        """The axis in which the tree grows."""
        return 0 if self.sideways else 1

    def short(self, name: str) -> str:
        return name if self.whole_names else shortened(name, LONGEST_NAME)

    def label(self, condition: Condition | None) -> tuple[str, ...]:
        """The lines of words on an edge."""
        text = condition.label if condition else ""
        if self.whole_names:
            return (text,)
        return (abridged(text),) if isinstance(condition, Range) else _wrapped(text)


@dataclass(frozen=True, eq=False)
class Marked:
    """A tree at some moment of its growth and pruning."""

    tree: Tree
    ends: Bools | None = None  # splits shown as leaves, with nothing below them
    removed: Bools | None = None  # splits shown as leaves, with their subtrees in grey
    evidence: Callable[[int], str] = lambda node: ""  # against a removed split

    @cached_property
    def is_hidden(self) -> Bools:
        return self._below(self.ends)

    @cached_property
    def is_grey(self) -> Bools:
        return self._below(self.removed)

    @cached_property
    def has_branches(self) -> Bools:
        splits = self.tree.is_split & ~self.is_hidden
        return splits if self.ends is None else splits & ~self.ends

    @cached_property
    def shows_test(self) -> Bools:
        """False for leaves, and for the splits that pruning has made into leaves."""
        if self.removed is None:
            return self.has_branches
        return self.has_branches & (self.is_grey | ~self.removed)

    @cached_property
    def splits_within(self) -> Ints:
        return self.tree.gathered(self.has_branches.astype(np.int64))

    @cached_property
    def in_use(self) -> Tree:
        """The tree that would classify a row at this moment."""
        ends = self.tree.is_split & ~self.shows_test
        return self.tree.cut(ends) if ends.any() else self.tree

    @cached_property
    def titles(self) -> NDArray[np.object_]:
        """The column or the class that each node shows."""
        tree = self.tree
        names = np.array([*tree.schema.names, *tree.schema.classes], dtype=object)
        return names[
            np.where(self.shows_test, tree.column, len(tree.schema.names) + tree.prediction)
        ]

    def note(self, node: int) -> str:
        return self.evidence(node) if self.removed is not None and self.removed[node] else ""

    def _below(self, marked: Bools | None) -> Bools:
        return np.zeros(len(self.tree), dtype=bool) if marked is None else self.tree.below(marked)


class Drawing:
    """Rectangles are rows of (left, top, right, bottom). The root stands at the origin."""

    def __init__(
        self, marked: Marked, folded: Bools, look: Look, room: Floats | None = None
    ) -> None:
        """A drawing that falls short of the proportions of `room` spreads its levels out."""
        self.marked, self.look, tree = marked, look, marked.tree
        self.boxes = outline(tree, marked.has_branches, folded, look)
        self.node: Ints = np.array([box.nodes[0] for box in self.boxes])
        self.parent: Ints = np.array([box.parent for box in self.boxes])
        self.is_folded: Bools = (folded & marked.has_branches)[self.node]
        self.box_of = np.full(len(tree), -1)  # by node; -1 for one that is not drawn
        self.box_of[self.node] = np.arange(len(self.boxes))
        self.counts: Ints = tree.counts[self.node]
        for index, box in enumerate(self.boxes):
            if len(box.nodes) > 1:
                self.box_of[[*box.nodes]] = index
                self.counts[index] = tree.counts[[*box.nodes]].sum(axis=0)
        self.rows: Ints = self.counts.sum(axis=1)
        self.right: Ints = self.counts[np.arange(len(self)), tree.prediction[self.node]]
        self._write()
        self._place(room)

    def __len__(self) -> int:
        return len(self.boxes)

    @cached_property
    def bounds(self) -> Floats:
        rects = np.concatenate([self.rects, self.label_rects[1:]])
        return np.append(rects[:, :2].min(axis=0), rects[:, 2:].max(axis=0))

    @property
    def size(self) -> Floats:
        return self.bounds[2:] - self.bounds[:2]

    @cached_property
    def exits(self) -> Floats:
        """Where the edges to each box's children begin."""
        return self._side(self.rects, far=True)

    @cached_property
    def entries(self) -> Floats:
        """Where the edge to each box meets its label."""
        return self._side(self.label_rects, far=False)

    @cached_property
    def reach(self) -> Floats:
        """The rectangle around each box, its label and the edge that leads to it."""
        start = self.exits[np.maximum(self.parent, 0)]
        low = np.minimum(np.minimum(self.rects, self.label_rects)[:, :2], start)
        high = np.maximum(np.maximum(self.rects, self.label_rects)[:, 2:], start)
        return np.hstack([low, high])

    def centre(self, box: int) -> Floats:
        return np.asarray(self.rects[box, :2] + self.rects[box, 2:]) / 2

    def box_at(self, point: Floats, slack: Floats) -> int | None:
        inside = (self.rects[:, :2] - slack <= point) & (point <= self.rects[:, 2:] + slack)
        found = np.flatnonzero(inside.all(axis=1)).tolist()
        return min(found, key=lambda box: abs(self.centre(box) - point).sum(), default=None)

    def nearest_box(self, node: int) -> int:
        """The node's box, or else that of its nearest ancestor in the picture."""
        while self.box_of[node] < 0:
            node = self.marked.tree.parent[node]
        return int(self.box_of[node])

    def _write(self) -> None:
        marked, look, nodes = self.marked, self.look, self.node.tolist()
        self.titles = [*map(look.short, marked.titles[self.node])]
        wraps = not (look.sideways or look.whole_names)
        halves = [_halves(title) if wraps else (title, "") for title in self.titles]
        self.labels = [look.label(box.condition) for box in self.boxes]
        facts = self.right.tolist(), self.rows.tolist(), marked.shows_test[self.node].tolist()
        self.details = [
            f"{right}/{rows}" if rows and not is_test else counted(rows, "row")
            for right, rows, is_test in zip(*facts, strict=True)
        ]
        self.notes = [marked.note(node) for node in nodes]
        self.folds = [""] * len(nodes)
        for box in np.flatnonzero(self.is_folded).tolist():
            self.folds[box] = "+ " + counted(marked.splits_within[nodes[box]], "split")
        title, _, small = letterings()
        # The lines of all the boxes from the top down; an empty one takes no room.
        self.lines: list[tuple[Lettering, Sequence[str]]] = [
            *((title, half) for half in zip(*halves, strict=True)),
            *((small, each) for each in (self.details, self.notes, self.folds)),
        ]

    def _sizes(self) -> tuple[Floats, Floats]:
        """The (width, height) of each box, and of each label."""
        edge = letterings().edge
        widths = np.array([font.widths(texts) for font, texts in self.lines])
        height = np.array([font.height for font, _ in self.lines]) @ (widths > 0) + BAR + 4
        boxes = np.column_stack([np.maximum(widths.max(axis=0) + 2 * PADDING, NARROWEST), height])
        label_widths = [max(map(edge.width, lines)) for lines in self.labels]
        labels = np.column_stack(
            [label_widths, [len(lines) * edge.height for lines in self.labels]]
        )
        labels += (2 * PADDING, 4)
        labels[0] = 0
        return boxes, labels

    def _place(self, room: Floats | None) -> None:
        """A label and its box share one place in the layout, so labels cannot overlap either."""
        across, along = 1 - self.look.along, self.look.along
        boxes, labels = self._sizes()
        breadths = np.maximum(boxes, labels)[:, across] + SIBLING_GAP
        centres = tidy_centres(self.parent.tolist(), breadths.tolist())
        starts = self._starts(centres, boxes[:, along], labels[:, along], room)

        def rects(sizes: Floats, start: Floats) -> Floats:
            corners = np.empty(sizes.shape)
            corners[:, across], corners[:, along] = centres - sizes[:, across] / 2, start
            return np.hstack([corners, corners + sizes])

        self.rects = rects(boxes, starts)
        self.label_rects = rects(labels, starts - labels[:, along])

    def _starts(
        self, centres: Floats, boxes: Floats, labels: Floats, room: Floats | None
    ) -> Floats:
        """Where each box begins, from the lengths of the boxes and labels along the tree."""
        depths, along = self.marked.tree.depths[self.node], self.look.along
        most = partial(np.maximum.reduceat, indices=np.flatnonzero(np.diff(depths, prepend=-1)))
        # Edges that swing far get more room, so that they can be told apart.
        swing = most(abs(centres - centres[np.maximum(self.parent, 0)]))
        gap = np.minimum(LEVEL_GAP + 0.04 * swing, WIDEST_GAP) * (1 + self.look.sideways / 2)
        lead, extent = gap + most(labels), most(boxes)
        lead[0] = 0
        if room is not None and len(lead) > 1:
            wanted = room[along] * max(np.ptp(centres) / room[1 - along], 0.6)
            lead[1:] += np.clip((wanted - (lead + extent).sum()) / len(lead), 0, MOST_AIR)
        return np.asarray((np.cumsum(lead + extent) - extent)[depths])

    def _side(self, rects: Floats, far: bool) -> Floats:
        points, along = (rects[:, :2] + rects[:, 2:]) / 2, self.look.along
        points[:, along] = rects[:, along + 2 * far]
        return points


@lru_cache(maxsize=1000)
def _halves(title: str) -> tuple[str, str]:
    """A long title on two lines, if it can be broken: a screen runs out of width before height."""
    breaks = [match.end() for match in re.finditer(r"[ _-](?=.{3})", title)]
    if len(title) <= LONGEST_LINE or not breaks:
        return title, ""
    cut = min(breaks, key=lambda place: abs(2 * place - len(title)))
    return title[:cut].rstrip(), title[cut:]


@lru_cache(maxsize=1000)
def _wrapped(label: str) -> tuple[str, ...]:
    if len(label) <= LONGEST_LABEL:
        return (label,)
    lines = textwrap.wrap(label[: 5 * LONGEST_LABEL], LONGEST_LABEL) or [""]
    return (*lines[:2], shortened(" ".join(lines[2:]), LONGEST_LABEL))[: len(lines)]
