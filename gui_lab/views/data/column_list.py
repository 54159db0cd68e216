"""The import dialog's list of columns, in which many can be given a role or a kind at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QItemSelection, Qt, Signal
from PySide6.QtWidgets import QWidget

from core.export.tables import Table
from core.readers.reading import ColumnUse
from gui_lab.theme import mixed, theme
from gui_lab.views.controls import STRETCH, button, column, row
from gui_lab.views.table import Role, TableView
from gui_lab.views.text import label

WORDS_ALIGNMENT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
ROLES = {
    "feature": ("Feature", "Learn from the selected columns."),
    "class": ("Class", "Predict the selected column."),
    "ignored": ("Leave out", "Do not use the selected columns."),
}
KINDS = {
    "numeric": (
        "Numeric",
        "Read the selected columns as numbers, and any text in them as missing.",
    ),
    "categorical": ("Categorical", "Treat each value in the selected columns as a category."),
}


class ColumnList(QWidget):
    role_chosen = Signal(object, object)  # names, and a Role or None for the guess
    kind_chosen = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.uses: Sequence[ColumnUse] = ()
        self.table = TableView(
            "Columns", "Select columns with Shift, Ctrl or Ctrl+A, and use the buttons."
        )
        self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.buttons = {
            name: button(*words, partial(self._choose, name))
            for name, words in (ROLES | KINDS).items()
        }
        self.guess = button(
            "Guess", "Let the rules decide on the selected columns.", self._let_guess
        )
        roles, kinds = ([self.buttons[name] for name in names] for names in (ROLES, KINDS))
        bar = row(
            label("Make selected:", "muted"),
            *roles,
            STRETCH,
            *kinds,
            STRETCH,
            self.guess,
            spacing=4,
        )
        self.setLayout(column(self.table, bar))
        self.table.selectionModel().selectionChanged.connect(self._enable_buttons)
        self._enable_buttons()

    def show_columns(self, uses: Sequence[ColumnUse]) -> None:
        """The same columns stay selected, at the same place in the list."""
        chosen, place = (
            self.table.selectionModel().selection(),
            self.table.verticalScrollBar().value(),
        )
        ranges = [(each.top(), each.bottom()) for each in chosen]  # type: ignore[attr-defined]
        is_same = [use.name for use in uses] == [use.name for use in self.uses]
        self.uses = uses
        rows = [[use.name, _kind_text(use), _role_text(use)] for use in uses]
        self.table.show_table(Table(["Column", "Kind", "Role"], rows), self._decorate)
        for section, least in enumerate((240, 120, 280)):
            self.table.setColumnWidth(section, max(self.table.columnWidth(section), least))
        for top, bottom in ranges if is_same else ():
            self.select(top, bottom)
        self.table.verticalScrollBar().setValue(place if is_same else 0)
        self._enable_buttons()

    def select(self, top: int, bottom: int) -> None:
        model, selection = self.table.model(), self.table.selectionModel()
        lines = QItemSelection(model.index(top, 0), model.index(bottom, model.columnCount() - 1))
        selection.select(lines, selection.SelectionFlag.Select)

    def _selected_names(self) -> list[str]:
        ranges = self.table.selectionModel().selection()
        places = {place for each in ranges for place in range(each.top(), each.bottom() + 1)}  # type: ignore[attr-defined]
        return [self.uses[place].name for place in sorted(places)]

    def _choose(self, name: str) -> None:
        (self.role_chosen if name in ROLES else self.kind_chosen).emit(self._selected_names(), name)

    def _let_guess(self) -> None:
        names = self._selected_names()
        self.role_chosen.emit(names, None)
        self.kind_chosen.emit(names, None)

    def _enable_buttons(self) -> None:
        count = len(self._selected_names())
        for each in (*self.buttons.values(), self.guess):
            each.setEnabled(count == 1 if each is self.buttons["class"] else count > 0)

    def _decorate(self, line: int, _: int, role: int) -> Any:
        return (
            WORDS_ALIGNMENT if role == Role.TextAlignmentRole else decoration(self.uses[line], role)
        )


def decoration(use: ColumnUse, role: int) -> Any:
    """The class is tinted, and what is left out is greyed."""
    if role == Role.ForegroundRole and use.role == "ignored":
        return mixed(theme.colours.muted, theme.colours.paper, 0.25)
    if role == Role.BackgroundRole and use.role == "class":
        return mixed(theme.colours.paper, theme.colours.accent, 0.18)
    return None


def _role_text(use: ColumnUse) -> str:
    return f"left out ({use.reason})" if use.role == "ignored" else use.role


def _kind_text(use: ColumnUse) -> str:
    return f"{use.length} letters" if use.kind == "sequence" else use.kind
