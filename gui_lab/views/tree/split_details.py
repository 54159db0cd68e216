"""The part of the inspector that weighs a node's possible splits, and offers other ones."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.trees.edits import NO_COLUMN
from core.trees.explanation import Candidate, figure
from core.trees.settings import Criterion
from core.trees.tree import Tree
from core.words import shortened
from gui_lab.views.controls import STRETCH, add_action, check_box, column, menu_button, row
from gui_lab.views.text import label, rich_label
from gui_lab.views.tree.accounts import tie_account, working_account
from gui_lab.views.tree.bars import SHORT_LIST, ScoreBars

SCORE_NAMES: dict[Criterion, str] = {
    "gain": "Gain",
    "gain-ratio": "Gain ratio",
    "gain-per-value": "Gain per value",
    "impurity": "Fall in impurity",
    "gini": "Fall in Gini",
}
LONGEST_MENU = 30


class SplitDetails(QWidget):
    edit_wanted = Signal(object)  # the column to split on, or NO_COLUMN to cut

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.bars = label(role="heading"), ScoreBars()
        self.every_column = check_box(
            "all", "Show every column that could split here.", self.bars.show_all
        )
        self.what_if = menu_button("What if", "Try another split here, or none.", self.fill_what_if)
        self.ties, self.working = rich_label(), rich_label()
        self._chosen, self._is_editable = NO_COLUMN, False
        self._names: Sequence[str] = ()
        top = row(self.heading, STRETCH, self.every_column, self.what_if)
        self.setLayout(column(top, self.bars, self.ties, self.working, spacing=4))
        self.bars.column_wanted.connect(self._force)
        self.hide()

    def show_split(self, tree: Tree, node: int, criterion: Criterion, is_editable: bool) -> None:
        self._chosen, self._is_editable = int(tree.column[node]), is_editable
        self._names = tree.schema.names
        self.heading.setText(SCORE_NAMES[criterion])
        self.working.setText(working_account(tree, node, criterion) if tree.is_split[node] else "")
        self.what_if.setVisible(is_editable)
        self.show_candidates(None)
        self.show()

    def show_candidates(self, found: Sequence[Candidate] | None) -> None:
        """None while they are not known."""
        self.bars.show_scores(found or (), self._names, self._chosen)
        self.every_column.setText(f"all {len(found or ()):,}")
        self.every_column.setVisible(len(found or ()) > SHORT_LIST)
        self.ties.setText("" if found is None else tie_account(found, self._names, self._chosen))
        self.ties.setVisible(bool(self.ties.text()))

    def fill_what_if(self, menu: QMenu) -> None:
        if self.isHidden() or not self._is_editable:
            return
        cut = partial(self.edit_wanted.emit, NO_COLUMN)
        add_action(menu, "Cut here, leaving a leaf", cut, self._chosen != NO_COLUMN)
        others = menu.addMenu("Split on")
        others.setEnabled(bool(self.bars.candidates))
        for name, each in zip(self.bars.names[:LONGEST_MENU], self.bars.candidates, strict=False):
            text = f"{shortened(name, 60)}\t{figure(each.score)}"
            add_action(others, text, partial(self._force, each.column))
        if len(self.bars.names) > LONGEST_MENU:
            show_all = partial(self.every_column.setChecked, True)
            add_action(others, "Double-click the bar of any other…", show_all)

    def _force(self, chosen: int) -> None:
        if self._is_editable:
            self.edit_wanted.emit(chosen)
