"""The scores panel: training and test side by side, the confusion matrix, and each class."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from core.evaluation.result import Result
from core.evaluation.scores import Scores
from core.export import scores as tables
from core.export.tables import Table
from gui_lab.theme import mixed, theme
from gui_lab.views.controls import STRETCH, column, combo_box, panel, row
from gui_lab.views.selection import Selection
from gui_lab.views.table import Role, TableView
from gui_lab.views.text import class_icon, label

NO_SCORES = "The scores appear here when training has ended."


class FractionTable(TableView):
    """Shows each fraction under its percentage, so that the columns fit a narrow panel."""

    def __init__(self, name: str, tip: str, names_classes: bool = False) -> None:
        super().__init__(name, tip, most_rows=12)
        self.lines_per_row = 2
        self._names_classes = names_classes

    def show_fractions(self, table: Table) -> None:
        self.show_table(table, self._decorate)

    def fit_cells(self) -> None:
        super().fit_cells()
        if self.table.headers:
            others = self.horizontalHeader().length() - self.columnWidth(0)
            self.setColumnWidth(0, max(round(84 * theme.text_scale), self.width() - others - 16))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_cells()

    def _decorate(self, line: int, place: int, role: int) -> Any:
        if role == Role.DisplayRole and place:
            fraction, _, share = str(self.table.rows[line][place]).partition(" = ")
            return f"{share}\n{fraction}" if share else fraction.replace(" to ", "\nto ")
        is_class = self._names_classes and not place and line < len(self.table.rows) - 1
        return class_icon(line) if role == Role.DecorationRole and is_class else None


class ScoresPanel(QScrollArea):
    def __init__(self, selection: Selection) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Scores")
        self._selection = selection
        self._result: Result[Any, Any] | None = None
        self._parts: dict[str, Scores] = {}
        self._is_built = False
        self._placeholder = label(NO_SCORES, "muted", wrap=True)
        self._layout = column(self._placeholder, STRETCH, margin=8)
        self.setWidget(panel(self._layout))

    def show_result(self, result: Result[Any, Any] | None) -> None:
        self._result = result
        self._parts = tables.scored_parts(result) if result else {}
        if self._parts and not self._is_built:
            self._build()
        self._placeholder.setVisible(not self._parts)
        if self._is_built:
            self._body.setVisible(bool(self._parts))
        if result is None or not self._parts:
            return
        classes = next(iter(self._parts.values())).classes
        if [self.positive.itemText(at) for at in range(self.positive.count())] != [*classes[:2]]:
            self.positive.clear()
            self.positive.addItems(classes[:2])
        self._positive_row.setVisible(len(classes) == 2)
        self.part.clear()
        self.part.addItems(list(self._parts))
        self.part.setCurrentIndex(len(self._parts) - 1)
        self.work.setText(tables.work_done(result))
        self._fill()

    def _build(self) -> None:
        """Not before the first result, so that the window opens sooner."""
        self._is_built = True
        self.overview = FractionTable("Scores", "Right-click to copy or save this table.")
        self.per_class = FractionTable(
            "Scores of each class", tables.MACRO_NOTE, names_classes=True
        )
        self.confusion = TableView("Confusion matrix", "Click a count to select its rows.", 12)
        self.confusion.setSelectionBehavior(TableView.SelectionBehavior.SelectItems)
        self.confusion.setAlternatingRowColors(False)
        self.confusion.clicked.connect(self._select_cell)
        self.confusion.activated.connect(self._select_cell)
        self.positive = combo_box("Positive class", "The class whose precision and recall count.")
        self.part = combo_box(
            "Rows scored", "Whether the tables below are for training or test rows."
        )
        self.positive.activated.connect(self._fill)
        self.part.activated.connect(self._fill)
        self._positive_row = panel(row(label("Positive class"), self.positive))
        self.work = label(role="muted", wrap=True)
        self._macro_note = label(tables.MACRO_NOTE, "muted", wrap=True)
        matrix_title = row(label("Confusion matrix", "heading"), self.part)
        parts = (self.overview, self._positive_row, matrix_title, self.confusion, self.per_class)
        self._body = panel(column(*parts, self._macro_note, self.work, spacing=8))
        self._layout.insertWidget(0, self._body)

    def _fill(self) -> None:
        scores = self._parts[self.part.currentText()]
        self.overview.show_fractions(tables.overview(self._parts, self.positive.currentIndex()))
        self.per_class.show_fractions(tables.class_table(scores))
        self._macro_note.setVisible(tables.has_undefined(scores))
        matrix = scores.confusion

        def decorate(actual: int, place: int, role: int) -> Any:
            if role == Role.DecorationRole and not place:
                return class_icon(actual)
            if role == Role.BackgroundRole and place and (count := matrix[actual, place - 1]):
                colour = theme.colours.good if actual == place - 1 else theme.colours.bad
                return mixed(theme.colours.paper, colour, 0.12 + 0.3 * count / matrix[actual].sum())
            return None

        self.confusion.show_table(tables.confusion_table(scores), decorate)

    def _select_cell(self, cell: QModelIndex) -> None:
        if self._result is None or self._result.train is None:
            return
        scores, actual, predicted = (
            self._parts[self.part.currentText()],
            cell.row(),
            cell.column() - 1,
        )
        chosen, title = scores.actual == actual, scores.classes[actual]
        if predicted >= 0:
            chosen &= scores.predicted == predicted
            title += f", predicted {scores.classes[predicted]}"
        first = len(self._result.train.actual) if scores is self._result.test else 0
        self._selection.select(first + np.flatnonzero(chosen), self, title)
