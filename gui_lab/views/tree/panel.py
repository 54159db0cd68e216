"""A tab's trees, tied to its inspector, its selected rows and the pinned tree."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import Signal

from core.arrays import Floats, Ints
from core.dataset import NO_CLASS, Dataset
from core.trees.explanation import Candidate, candidates_at
from core.trees.pinned import Pinned
from core.trees.settings import TreeSettings
from core.trees.tree import Tree
from core.words import counted
from gui_lab.theme import theme
from gui_lab.views.controls import button, panel, row
from gui_lab.views.panels import Inspector
from gui_lab.views.selection import Selection
from gui_lab.views.text import class_tag, escape, paragraphs
from gui_lab.views.tree import accounts
from gui_lab.views.tree.drawing import Marked
from gui_lab.views.tree.pair import TreePair
from gui_lab.views.tree.split_details import SplitDetails
from gui_lab.views.tree.view import TreeView
from gui_lab.workspace import Workspace

QUICK_CELLS = 400_000  # a table up to this size is scored within a frame or two
StartJob = Callable[[str, Callable[[], Any], Callable[[Any], object]], None]


class TreePanel(TreePair):
    """Call `show_data`, and then `show_tree` as often as the tree changes."""

    edit_wanted = Signal(object, object)  # a node; the column to split it on, or NO_COLUMN

    def __init__(
        self, workspace: Workspace, inspector: Inspector, selection: Selection, start_job: StartJob
    ) -> None:
        super().__init__()
        self.settings = TreeSettings()  # by which the columns are scored
        self.grown_on: Dataset | None = None  # if not on all the training rows
        self.is_editable = False
        self.shows_test_rows = True  # False while the tree is still being trained
        self.remark: Callable[[int], str] = lambda node: ""  # more to say of a node, as plain text
        self.details = SplitDetails()
        self.pin = button(
            "Pin tree", "Keep this tree, to set another beside it, in either tab.", self._pin
        )
        self.unpin = button("Unpin", "Take the pinned tree away.", lambda: workspace.pin(None))
        self.pin_buttons = panel(row(self.pin, self.unpin))  # for the tab to place
        self._workspace, self._inspector, self._selection = workspace, inspector, selection
        self._start_job = start_job
        self._rows: Dataset | None = None
        self._training_count = 0
        self._pinnable: Pinned | None = None
        self._guest: Pinned | None = None
        self._guest_highlights: Sequence[int] = ()
        self._case: Floats | None = None
        self._stops = lru_cache(maxsize=2)(self._find_stops)
        self._explained: tuple[TreeView, int] | None = None
        inspector.add(self.details)
        self._connect()
        self._follow_pin()

    @property
    def is_idle(self) -> bool:
        """Whether nothing is selected, so that the inspector is free."""
        nodes = (self.main.selected, self.other.selected)
        return nodes == (None, None) and self._case is None and not len(self._selection.rows)

    @property
    def explains_quickly(self) -> bool:
        return self._rows is None or self._rows.cells.size <= QUICK_CELLS

    def show_data(self, rows: Dataset, training_count: int) -> None:
        """The training rows, and then the test rows."""
        self._rows, self._training_count = rows, training_count
        self.grown_on = self._case = None
        self._stops.cache_clear()
        self.other.clear_selection()
        self.show_tree(None)
        self.offer_pin(None)

    def show_tree(
        self, tree: Tree | Marked | None, highlighted: Sequence[int] = (), keep_view: bool = False
    ) -> None:
        had_selection = self.main.selected is not None
        self.main.show_tree(tree, highlighted, keep_view, self._lit_cells())
        if had_selection:
            self._select_rows_of(self.main, self.main.selected)
        if self._explained or not self.is_idle:
            self.explain()

    def offer_pin(self, pinnable: Pinned | None) -> None:
        """What Pin would keep. Its title also captions the main tree while another is beside it."""
        self._pinnable = pinnable
        self._follow_pin()

    def show_guest(self, guest: Pinned | None, highlighted: Sequence[int] = ()) -> None:
        """Set a tree beside the main one in place of the pinned tree. None brings that back."""
        self._guest, self._guest_highlights = guest, highlighted if guest else ()
        self._follow_pin()

    def show_case(self, cells: Floats | None) -> None:
        """Light the path of a case that is not among the rows."""
        if cells is None and self._case is None:
            return
        self._case = cells
        if cells is not None:
            self._selection.select([], self)
        self._follow_selection()

    def explain(self) -> None:
        """Fill the inspector with whatever is selected."""
        for view in (self.main, self.other):
            if view.selected is not None:
                self.explain_node(view.selected, view)
                return
        self.release_inspector()
        if self._rows and self.main.marked and self._case is not None:
            path = accounts.path_account(self.main.marked.in_use, self._case, self._rows.schema)
            self._inspector.explain("New case", path)
        elif self._rows and self.main.marked and len(self._selection.rows):
            self._explain_rows(self._rows, self.main.marked.in_use)
        else:
            self._inspector.clear()

    def release_inspector(self) -> None:
        """Call this before writing something else there."""
        self._explained = None
        self.details.hide()

    def explain_node(self, node: int, view: TreeView | None = None) -> None:
        view = view or self.main
        if not (marked := view.marked):
            return
        self._explained = view, node
        tree, nodes, is_main = marked.tree, view.nodes_with(node), view is self.main
        html = paragraphs(
            accounts.rule_account(marked, nodes),
            accounts.training_account(tree, nodes),
            self._test_rows_account(marked, nodes),
            accounts.empty_branches(tree, node) if marked.has_branches[node] else "",
            escape(self.remark(node)) if is_main else "",
        )
        self._inspector.explain(accounts.node_title(marked, node), html)
        classes = np.count_nonzero(tree.counts[node])
        if len(nodes) == 1 and classes >= (1 if tree.is_split[node] else 2):
            self._weigh_columns(tree, node, is_main)
        else:
            self.details.hide()

    @property
    def _beside(self) -> Pinned | None:
        return self._guest or self._workspace.pinned

    def _connect(self) -> None:
        for view in (self.main, self.other):
            view.node_selected.connect(partial(self._follow_click, view))
        self.main.add_node_actions = self.details.fill_what_if
        self.details.edit_wanted.connect(self._ask_for_edit)
        self._selection.changed.connect(self._follow_rows)
        self._workspace.pin_changed.connect(self._follow_pin)
        theme.changed.connect(self._follow_theme)

    def _weigh_columns(self, tree: Tree, node: int, is_main: bool) -> None:
        pinned = self._beside
        settings = (
            self.settings if is_main or not pinned else TreeSettings(criterion=pinned.criterion)
        )
        self.details.show_split(tree, node, settings.criterion, is_main and self.is_editable)
        if not self._rows or not self._suits(tree):
            return
        data = (is_main and self.grown_on) or self._rows.take(slice(self._training_count))
        work, asked = partial(candidates_at, tree, node, data, settings), self._explained

        def show(found: list[Candidate] | None) -> None:
            if self._explained is asked:
                self.details.show_candidates(found)

        if self.explains_quickly:
            show(work())
        else:
            self._start_job("candidates", work, show)

    def _test_rows_account(self, marked: Marked, nodes: Sequence[int]) -> str:
        if not (self._rows and self.shows_test_rows and self._suits(marked.tree)):
            return ""
        if len(self._rows) == self._training_count:
            return ""
        rows = self._rows_at(marked.tree, nodes)
        here = self._rows.take(rows[rows >= self._training_count])
        return accounts.held_out_account(
            here.schema.classes, here.labels, marked.in_use.predict(here)
        )

    def _rows_at(self, tree: Tree, nodes: Sequence[int]) -> Ints:
        return np.flatnonzero(tree.subtrees(nodes)[self._stops(tree)])

    def _find_stops(self, tree: Tree) -> Ints:
        assert self._rows is not None
        return tree.final_nodes(self._rows.cells)

    def _explain_rows(self, rows: Dataset, tree: Tree) -> None:
        selection = self._selection
        if (index := selection.row) is None:
            ends = len(np.unique(tree.final_nodes(rows.cells[selection.rows])))
            words = f"{counted(len(selection.rows), 'row')} on {counted(ends, 'lit path')}."
            self._inspector.explain(selection.title or "Selected rows", words)
            return
        path = accounts.path_account(tree, rows.cells[index], rows.schema)
        actual, truth = int(rows.labels[index]), ""
        if actual != NO_CLASS:
            is_right = tree.predict(rows.take(selection.rows))[0] == actual
            tag = class_tag(actual, rows.schema.classes[actual])
            truth = f"Its class is {tag}: {'right' if is_right else '<b>wrong</b>'}."
        part = "Training" if index < self._training_count else "Test"
        self._inspector.explain(f"{part} row {rows.row_numbers[index]}", paragraphs(path, truth))

    def _suits(self, tree: Tree) -> bool:
        """Whether the rows are in this tree's terms, as they may not be for a pinned one."""
        return bool(self._rows and tree.can_read(self._rows.schema))

    def _lit_cells(self) -> Floats | None:
        if self._case is not None:
            return self._case[None]
        if self._rows and len(self._selection.rows) and self._selection.origin is not self:
            return self._rows.cells[self._selection.rows]
        return None

    def _follow_click(self, view: TreeView, node: int | None) -> None:
        self._case = None
        self._select_rows_of(view, node)
        self._follow_selection()
        self._inspector.verticalScrollBar().setValue(0)

    def _select_rows_of(self, view: TreeView, node: int | None) -> None:
        if node is None or not (self._rows and view.marked and self._suits(view.marked.tree)):
            self._selection.select([], self)
            return
        self._selection.select(
            self._rows_at(view.marked.tree, view.nodes_with(node)), self, "At this node"
        )

    def _follow_rows(self) -> None:
        if self._selection.origin is not self:
            self._case = None
            self._follow_selection()

    def _follow_selection(self) -> None:
        cells = self._lit_cells()
        for view in (self.main, self.other):
            if cells is not None or self._selection.origin is not self:
                view.clear_selection()
            view.light_rows(cells if view.marked and self._suits(view.marked.tree) else None)
        self.explain()

    def _follow_pin(self) -> None:
        beside, was_selected = self._beside, self.other.selected is not None
        self.pin.setEnabled(self._pinnable is not None)
        self.unpin.setEnabled(self._workspace.pinned is not None)
        self.main.show_caption(_caption(self._pinnable) if beside else "")
        caption = _caption(beside) if self._guest else f"Pinned: {_caption(beside)}"
        self.show_other(beside.tree if beside else None, caption, self._guest_highlights)
        if self.compares:
            self.main.compare_with(beside.tree if beside else None)
            self.other.compare_with(self._pinnable.tree if self._pinnable else None)
        if was_selected:
            self._select_rows_of(self.other, self.other.selected)
            self.explain()

    def _follow_theme(self) -> None:
        if self._explained:
            self.explain_node(self._explained[1], self._explained[0])
        elif not self.is_idle:
            self.explain()

    def _pin(self) -> None:
        self._workspace.pin(self._pinnable)

    def _ask_for_edit(self, column: int) -> None:
        if self._explained:
            self.edit_wanted.emit(self._explained[1], column)


def _caption(pinned: Pinned | None) -> str:
    """Always two lines, so that the picture does not move when it changes."""
    return f"{pinned.title}\n{pinned.facts}" if pinned else "\n"
