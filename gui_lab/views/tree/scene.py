"""Everything that decides a tree's drawing, apart from the camera."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.trees.outline import counterparts, first_differences
from core.trees.tree import Tree
from gui_lab.views.tree.drawing import Drawing, Look, Marked
from gui_lab.views.tree.folding import legible_folds
from gui_lab.views.tree.painting import USUAL_KEY, Emphasis

FOLDED, UNFOLDED, UNDECIDED = 1, -1, 0


class Scene:
    """Nodes are the tree's own numbers. Call `draw` after changing what is folded."""

    drawing: Drawing

    def __init__(self, marked: Marked, highlighted: Sequence[int] = ()) -> None:
        self.marked, self.tree = marked, marked.tree
        self.highlighted = highlighted
        self.found: Sequence[int] = ()
        self.parting: Sequence[int] = ()  # where the tree first differs from one beside it
        self.key = USUAL_KEY
        self.path_ends: Ints = np.empty(0, dtype=np.int64)
        self.selected: int | None = None
        self.depth: int | None = None  # None folds whatever would not be legible
        self.choices = np.full(len(self.tree), UNDECIDED)
        self._by_default: Bools | None = None

    def inherit(self, earlier: "Scene") -> None:
        """Keep the user's folds and selection, wherever the same branches still lead to a node."""
        matches = counterparts(self.tree, earlier.tree)
        self.depth = earlier.depth
        self.choices = np.where(matches >= 0, earlier.choices[matches], UNDECIDED)
        same = np.flatnonzero((matches == earlier.selected) & ~self.marked.is_hidden)
        self.selected = int(same[0]) if len(same) else None

    def light(self, cells: Floats | None) -> None:
        """Light the paths of these rows (rows, features), or of none."""
        self.path_ends = (
            self.path_ends[:0] if cells is None else np.unique(self.tree.final_nodes(cells))
        )
        self.fold_afresh()

    def compare_with(self, rival: Tree | None) -> None:
        """Ring where the two trees part, unless rings already mean something else."""
        self.parting, self.key = (), USUAL_KEY
        if rival and not self.highlighted and rival.schema == self.tree.schema:
            in_use = self.marked.in_use
            self.parting = counterparts(in_use, self.tree)[
                first_differences(in_use, rival)
            ].tolist()
            self.key = "ringed: where the trees part" if self.parting else "the trees are the same"
        self.fold_afresh()

    def fold_afresh(self) -> None:
        self._by_default = None

    def set_depth(self, depth: int | None) -> None:
        self.depth, self.choices[:] = depth, UNDECIDED
        self.fold_afresh()

    def toggle(self, node: int) -> None:
        self.choices[node] = UNFOLDED if self.folded[node] else FOLDED

    def reveal(self, node: int) -> None:
        self.choices[self.tree.path(node)[:-1]] = UNFOLDED

    def forget_folds_above(self, node: int) -> None:
        path = self.tree.path(node)[:-1]
        self.choices[path] = np.minimum(self.choices[path], UNDECIDED)

    def draw(self, look: Look, room: Floats) -> None:
        lit = self._on_paths()
        # One row's path is always open; many paths are merely opened first.
        opened = lit & self._leads_on(lit) & (len(self.path_ends) == 1)
        if self.depth is not None:
            self._by_default = self.tree.depths >= self.depth
        elif self._by_default is None:
            wanted = [*self.highlighted, *self.parting, *np.flatnonzero(lit).tolist()]
            self._by_default = legible_folds(self.marked, look, room, wanted, opened)
        self.folded: Bools = np.where(
            self.choices, self.choices == FOLDED, self._by_default & ~opened
        )
        self.drawing = Drawing(self.marked, self.folded, look, room)

    def emphasis(self) -> Emphasis:
        drawing = self.drawing
        ringed = self.tree.marking([*self.highlighted, *(self.found or self.parting)])
        if ringed.any():
            ringed |= self.folded & self.tree.gathered(ringed, np.logical_or)
        lit = self._on_paths()
        ringed |= lit & ~self._leads_on(lit)
        selected = None if self.selected is None else drawing.nearest_box(self.selected)
        return Emphasis(self._by_box(ringed), self._by_box(lit), selected)

    @property
    def last_lit(self) -> int:
        return int(np.flatnonzero(self._on_paths())[-1])

    def matching(self, text: str) -> list[int]:
        """The nodes that show this column or class or, failing that, a name that contains it."""
        wanted, titles = text.strip().casefold(), self.marked.titles
        for fits in (wanted.__eq__, lambda name: wanted in name) if wanted else ():
            found = np.array([fits(title.casefold()) for title in titles])
            if (found := found & ~self.marked.is_hidden & (self.tree.sizes > 0)).any():
                return [*np.flatnonzero(found).tolist()]
        return []

    @cached_property
    def _is_in_use(self) -> Bools:
        return ~self.marked.is_hidden & ~self.marked.is_grey

    def _on_paths(self) -> Bools:
        ends = self.tree.marking(self.path_ends)
        return self.tree.gathered(ends, np.logical_or) & self._is_in_use if ends.any() else ends

    def _leads_on(self, marked: Bools) -> Bools:
        """Which nodes have a marked child."""
        return np.bincount(self.tree.parent[1:][marked[1:]], minlength=len(self.tree)) > 0

    def _by_box(self, marked: Bools) -> Bools:
        box_of = self.drawing.box_of
        return np.bincount(box_of[marked & (box_of >= 0)], minlength=len(self.drawing)) > 0
