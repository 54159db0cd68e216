"""Shows any Table, and lets it leave as a copy, as CSV or as LaTeX."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QTableView, QWidget

from core.export.tables import Table, as_csv, cell_text
from core.files import write_file
from gui_lab.theme import theme
from gui_lab.views.controls import add_action, add_context_menu, described
from gui_lab.views.dialogs import save_with_dialog
from gui_lab.views.text import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Decorator = Callable[[int, int, int], Any]  # (row, column, role): an icon, a colour, …, or None

KINDS = {".csv": "CSV table", ".tex": "LaTeX table"}
WIDEST_COLUMN = 220
COLUMNS_MEASURED = 40
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Qt asks for seven roles of every cell, and naming an enum member each time is slow.
_DISPLAY, _TOOLTIP = int(Role.DisplayRole), int(Role.ToolTipRole)
_ALIGNMENT, _ICON = int(Role.TextAlignmentRole), int(Role.DecorationRole)


class TableModel(QAbstractTableModel):
    """Only the visible rows are asked for, so `table.rows` may make them on demand."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = Table([], [])
        self.decorate: Decorator | None = None

    def show(self, table: Table, decorate: Decorator | None) -> None:
        self.beginResetModel()
        self.table, self.decorate = table, decorate
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.headers)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        row, column = index.row(), index.column()
        if self.decorate and (decoration := self.decorate(row, column, role)) is not None:
            return decoration
        if role == _DISPLAY:
            return cell_text(self.table.rows[row][column])
        if role == _TOOLTIP:
            return tooltip(cell_text(self.table.rows[row][column]))
        if role == _ALIGNMENT:
            return self._alignment(column)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP, _ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        if section >= len(self.table.headers):
            return None
        if role == _ALIGNMENT:
            return self._alignment(section)
        name = self.table.headers[section]
        return name if role == _DISPLAY else tooltip(name)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        """A decorator's choice for the first row holds for the column; icons stand to the left."""
        if not (self.decorate and self.table.rows):
            return _RIGHT if column else _LEFT
        usual = _LEFT if not column or self.decorate(0, column, _ICON) else _RIGHT
        return self.decorate(0, column, _ALIGNMENT) or usual


class TableView(QTableView):
    """With `most_rows`, it is just tall enough for its rows, so that several can be stacked."""

    def __init__(self, name: str, tip: str, most_rows: int | None = None) -> None:
        super().__init__()
        described(self, name, tip)
        self.lines_per_row = 1
        self._most_rows = most_rows
        self._model = TableModel(self)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        if most_rows:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        add_context_menu(self, self.fill_menu)
        theme.changed.connect(self.fit_cells)

    @property
    def table(self) -> Table:
        return self._model.table

    def show_table(self, table: Table, decorate: Decorator | None = None) -> None:
        self._model.show(table, decorate)
        self.fit_cells()

    def fit_cells(self) -> None:
        """Size the columns by their first rows: measuring every cell would take too long."""
        metrics, model = self.fontMetrics(), self._model
        self.verticalHeader().setDefaultSectionSize(metrics.height() * self.lines_per_row + 6)
        rows = range(min(model.rowCount(), 12))
        for column, header in enumerate(self.table.headers[:COLUMNS_MEASURED]):
            texts = [header, *(model.data(model.index(row, column)) for row in rows)]
            width = max(metrics.size(0, text).width() for text in texts) + 14
            has_icon = rows and model.data(model.index(0, column), Role.DecorationRole)
            limit = WIDEST_COLUMN * theme.text_scale
            self.setColumnWidth(column, round(min(width + (22 if has_icon else 0), limit)))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        if not self._most_rows:
            return super().sizeHint()
        rows = (
            min(self._model.rowCount(), self._most_rows)
            * self.verticalHeader().defaultSectionSize()
        )
        scrolls = self.horizontalHeader().length() > self.viewport().width()
        bar = self.horizontalScrollBar().sizeHint().height() if scrolls else 0
        return QSize(100, self.horizontalHeader().sizeHint().height() + rows + bar + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self._most_rows else QSize(60, 40)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self._most_rows:
            self.updateGeometry()  # a scroll bar may have come or gone

    def fill_menu(self, menu: QMenu) -> None:
        add_table_actions(menu, self, lambda: self.table, self.accessibleName())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            _copy(as_csv(self.table, "\t"))
        else:
            super().keyPressEvent(event)


def add_table_actions(menu: QMenu, parent: QWidget, table: Callable[[], Table], name: str) -> None:
    def write(path: Path) -> None:
        # The byte-order mark tells spreadsheets that the file is UTF-8.
        is_csv = path.suffix.lower() == ".csv"
        write_file(path, as_csv(table()).encode("utf-8-sig") if is_csv else _latex(table()))

    add_action(menu, "Copy table", lambda: _copy(as_csv(table(), "\t")))
    add_action(menu, "Copy as LaTeX", lambda: _copy(_latex(table())))
    add_action(menu, "Save table…", lambda: save_with_dialog(parent, name, KINDS, write))


def _latex(table: Table) -> str:
    from core.export.latex import as_latex

    return as_latex(table)


def _copy(text: str) -> None:
    QApplication.clipboard().setText(text)
